// A room's socket that comes back by itself and never loses or repeats a command.

import { GivenUp, PATIENCE, passwordOf, Refusal, root, sending, token } from "../api.js";
import { savedInTab } from "../saved.js";

// Together these notice a dead link within 10 seconds.
const CHECK_EVERY = 2000;
const SILENCE = 5500;
/** A cluster's node may take 8 seconds to find a room's owner, and answers nothing meanwhile. */
const GREETING = 12_000;
/** A socket that lasted this long was a good one, so the next failure is retried at once. */
const STEADY = 5000;
const RETRY_WHEN_FULL = 10_000;
/** A page that was hidden for this long may have been frozen, as on a locked phone. */
const MAY_HAVE_SLEPT = 5000;
const ASK_AGAIN_AFTER = 2000;
const TOO_BIG = 1009;

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} message
 * @property {(up: boolean, full?: boolean) => void} link
 * @property {(problem: import("../types.js").Problem) => void} ended
 */

/** `randomUUID` does not exist on a plain-HTTP LAN address. */
const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** Kept across a reload, until answered. @type {Record<string, object>} */
  #unanswered;
  /** @type {Map<string, {resolve: () => void, reject: (refusal: Refusal) => void}>} */
  #callers = new Map();
  /** When each command that found the room unavailable is to be called failed. @type {Map<string, number>} */
  #giveUpAt = new Map();
  /** @type {import("../types.js").Problem | null} */
  #lastError = null;
  /** When an answer is due, while we wait for one. @type {number | null} */
  #dueAt = null;
  #openedAt = 0;
  #hiddenAt = Date.now();
  #failures = 0;
  #retry = 0;
  #ended = false;
  /** @type {string | null} */
  #token = null;
  /** @type {object | undefined} */
  #look;
  #closed = new AbortController();

  /** @param {string} code @param {Listener} listener @param {string} path Of any socket that is like a room's. */
  constructor(code, listener, path = `api/rooms/${encodeURIComponent(code)}/ws`) {
    this.code = code;
    this.path = path;
    this.listener = listener;
    this.up = false;
    // Whoever left the room and has come back no longer expects what they sent before.
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    if (arrival && arrival.type !== "reload") savedInTab.set(`unanswered.${code}`, null);
    this.#unanswered = savedInTab.get(`unanswered.${code}`) ?? {};
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) for (const id of Object.keys(this.#unanswered)) this.#settle(id, new GivenUp());
    });
    this.reconnect();
    const [checks, { signal }] = [setInterval(() => this.#check(), CHECK_EVERY), this.#closed];
    signal.onabort = () => clearInterval(checks);
    document.addEventListener("visibilitychange", () => this.#visibilityChanged(), { signal });
    addEventListener("online", () => this.#wake(), { signal });
  }

  /** Closes the socket and opens no other. */
  close() {
    this.#closed.abort();
    this.#drop();
  }

  /** The commands that are on their way. */
  get pending() {
    return Object.values(this.#unanswered);
  }

  /**
   * Resolves once the command is on the server's disk, however many reconnects that takes.
   * One that has been refused, or whose dialog has been dismissed, is never sent again.
   * @param {string} type
   * @param {object} fields
   * @returns {Promise<void>}
   */
  command(type, fields = {}) {
    const id = newId();
    const { signal } = sending;
    if (signal?.aborted) return Promise.reject(new GivenUp());
    signal?.addEventListener("abort", () => this.#settle(id, new GivenUp()));
    if (this.#token !== token()) this.reconnect();
    this.#unanswered[id] = { ...fields, type, id };
    savedInTab.set(`unanswered.${this.code}`, this.#unanswered);
    this.#send(this.#unanswered[id]);
    return new Promise((resolve, reject) => this.#callers.set(id, { resolve, reject }));
  }

  /** Asks for a window on a stream, here and on every later socket. @param {object} fields */
  look(fields) {
    this.#look = { ...fields, type: "look" };
    this.#send(this.#look);
  }

  reconnect() {
    this.#drop();
    this.#ended = false;
    this.#lastError = null;
    this.#token = token();
    const url = new URL(this.path, root);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"), "fragata.v1.json");
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.#dueAt = Date.now() + GREETING;
      this.#send({ type: "hello", token: this.#token, password: passwordOf(this.code) });
      for (const message of [this.#look, ...this.pending]) this.#send(message);
    };
    socket.onmessage = (event) => this.#receive(event.data);
    socket.onclose = (event) => this.#lost(event.code);
    this.#socket = socket;
    this.#openedAt = Date.now();
    this.#dueAt = this.#openedAt + SILENCE;
  }

  /** @param {object | undefined} message */
  #send(message) {
    if (message && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #drop() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #visibilityChanged() {
    if (document.hidden) this.#hiddenAt = Date.now();
    // States that waited while the page slept would tell of time that has since run out. A new socket brings the present.
    if (!this.#ended && Date.now() - this.#hiddenAt > MAY_HAVE_SLEPT) this.reconnect();
    else this.#wake();
  }

  #wake() {
    if (this.#socket || this.#ended) this.#check();
    else this.reconnect();
  }

  #check() {
    if (!this.#socket) return;
    if (this.#token !== token()) {
      this.reconnect(); // another tab has signed in
    } else if (this.#dueAt === null) {
      // Counted from the question, not the last answer: a hidden tab's timers may sleep for a minute.
      this.#dueAt = Date.now() + SILENCE;
      this.#send({ type: "ping" });
    } else if (Date.now() > this.#dueAt) {
      this.#lost(1006);
    }
  }

  /** @param {number} code */
  #lost(code) {
    this.#drop();
    if (this.up && Date.now() - this.#openedAt > STEADY) this.#failures = 0;
    this.up = false;
    const full = this.#lastError?.cause === "over_limit";
    this.listener.link(false, full);
    if (code === TOO_BIG) {
      const problem = { code: "bad_message", cause: "oversize", message: "" };
      for (const id of Object.keys(this.#unanswered)) this.#settle(id, new Refusal(problem));
    }
    if (code >= 4000 && code < 5000) {
      this.#ended = true;
      this.listener.ended(this.#lastError ?? { code: "closed", cause: "closed", message: "" });
    } else {
      const wait = full ? RETRY_WHEN_FULL : Math.min(4000, 200 * 2 ** this.#failures++);
      this.#retry = setTimeout(() => this.reconnect(), wait * (0.5 + Math.random() / 2));
    }
  }

  /** @param {string | ArrayBuffer} data */
  #receive(data) {
    this.#dueAt = null;
    const message = typeof data === "string" ? JSON.parse(data) : { type: "frame", data };
    if (["state", "tournament"].includes(message.type) && !this.up) {
      this.up = true;
      this.listener.link(true);
    }
    if (message.type !== "error") this.#lastError = null;
    if (message.type === "ok") {
      this.#settle(message.id, null);
    } else if (message.type !== "error") {
      this.listener.message(message);
    } else if (!message.id) {
      this.#lastError = message;
    } else if (message.cause === "unavailable" && this.#patientWith(message.id)) {
      setTimeout(() => this.#send(this.#unanswered[message.id]), ASK_AGAIN_AFTER);
    } else if (!this.#lastError) {
      this.#settle(message.id, new Refusal(message)); // after a refused hello, the next socket has the last word
    }
  }

  /** @param {string} id */
  #patientWith(id) {
    const limit = this.#giveUpAt.get(id) ?? Date.now() + PATIENCE;
    this.#giveUpAt.set(id, limit);
    return Date.now() < limit;
  }

  /** @param {string} id @param {Refusal | null} refusal */
  #settle(id, refusal) {
    this.#giveUpAt.delete(id);
    delete this.#unanswered[id];
    savedInTab.set(`unanswered.${this.code}`, this.#unanswered);
    const caller = this.#callers.get(id);
    this.#callers.delete(id);
    if (refusal) caller?.reject(refusal);
    else caller?.resolve();
  }
}
