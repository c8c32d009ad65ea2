// Follows a tournament from any page, and takes this tab to each of its player's games.

import { call, meetServer, roomPage, tournamentPage } from "../api.js";
import { Link } from "../room/connection.js";
import { savedInTab } from "../saved.js";
import { t } from "../text.js";
import { stayAwake } from "../widgets/awake.js";
import { attempt, toast } from "../widgets/controls.js";
import { pause } from "../widgets/dom.js";
import { play, wakeSound } from "../widgets/sound.js";
import { loaded } from "./texts.js";

/** Long enough for the bell, which the next page would cut off. */
const RINGING = 1000;
const ASK_EVERY = 1000;
/** Seconds between games: time to read the result, and to pause before being paired again. */
const REST = 10;

/** @type {Map<string, Feed>} */
const feeds = new Map();

/** One socket for a tournament, however many parts of the page ask. @param {string} code */
export function follow(code) {
  const feed = feeds.get(code) ?? new Feed(code);
  feeds.set(code, feed);
  return feed;
}

/** Has a `change` event after each message, and when the link goes or ends. */
export class Feed extends EventTarget {
  /** Null until the first message. @type {wire.tournaments.Tournament} */
  state = /** @type {any} */ (null);
  /** When an arena ends, by `performance.now()`. @type {number | null} */
  deadline = null;
  /** Why the server will show no more. @type {import("../types.js").Problem | null} */
  problem = null;
  /** Awaited before leaving for a game. @type {() => unknown} */
  beforeLeaving = () => {};
  #leaving = false;
  #departures = 0;

  /** @param {string} code */
  constructor(code) {
    super();
    wakeSound();
    const changed = () => loaded.then(() => this.dispatchEvent(new Event("change")));
    /** @type {import("../room/connection.js").Listener} */
    const listener = {
      message: (message) => {
        if (message.type === "notice") toast(message.text);
        if (message.type !== "tournament") return;
        this.#receive(message);
        changed();
      },
      link: changed,
      ended: (problem) => {
        this.problem = problem;
        if (savedInTab.get("tournament") === code) savedInTab.set("tournament", null);
        changed();
      },
    };
    this.link = new Link(code, listener, `api/tournaments/${encodeURIComponent(code)}/ws`);
  }

  /** @param {wire.tournaments.Tournament["can"][number]} action */
  can(action) {
    return this.state.can.includes(action);
  }

  /** @param {"POST" | "DELETE"} method @param {string} path */
  async ask(method, path) {
    const answer = await call(method, `api/tournaments/${this.state.code}/${path}`);
    // The socket may be seconds behind in a crowd. It alone tells of games, since an answer may be overtaken.
    const { can, you, missed, standings, status } = answer;
    if (status === this.state.status) this.state = { ...this.state, can, you, missed, standings };
    this.dispatchEvent(new Event("change"));
  }

  /** Or comes back from a pause. */
  enter() {
    return this.ask("POST", `players?rest=${REST}`);
  }

  /** Back leads to the tournament's page, and the history does not grow with each game. */
  async goToGame() {
    if (!(await this.#mayLeave()) || !this.state.your_game) return;
    this.#seen = this.state.your_game;
    const page = roomPage(this.state.your_game);
    if (history.state?.replaceable) location.replace(page);
    else location.assign(page);
  }

  async goBack() {
    if (!(await this.#mayLeave())) return;
    savedInTab.set("from-game", true);
    location.replace(tournamentPage(this.state.code));
  }

  /**
   * Waits until the server answers: from the browser's own error page nobody is called to a game.
   * False if another page has been asked for meanwhile.
   */
  async #mayLeave() {
    const departure = ++this.#departures;
    while (departure === this.#departures && !(await attempt(meetServer, () => {}))) await pause(ASK_EVERY);
    return departure === this.#departures;
  }

  /** @param {wire.tournaments.Tournament} state */
  #receive(state) {
    this.state = state;
    this.deadline = state.remaining === null ? null : performance.now() + 1000 * state.remaining;
    stayAwake(state.status !== "over");
    // Other pages of this tab follow it too, for as long as a game may come.
    if (state.you && state.status !== "over") savedInTab.set("tournament", state.code);
    else if (savedInTab.get("tournament") === state.code) savedInTab.set("tournament", null);
    if (state.your_game && location.href === roomPage(state.your_game)) this.#seen = state.your_game;
    if (this.#called) this.#leave();
  }

  set #seen(/** @type {string | null} */ room) {
    savedInTab.set(`tournament.seen.${this.state.code}`, room);
  }

  /** Whoever has been to their game and left it, as by Back or with a sunk ship, is not sent there again. */
  get #called() {
    const { your_game, code } = this.state;
    return Boolean(your_game) && your_game !== savedInTab.get(`tournament.seen.${code}`);
  }

  async #leave() {
    if (this.#leaving) return;
    this.#leaving = true;
    await loaded;
    await this.beforeLeaving();
    if (this.#called) {
      document.title = `● ${t("tournament.begins")}`;
      toast(t("tournament.begins"));
      play("bell");
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(300);
      await pause(RINGING);
      await this.goToGame();
    }
    this.#leaving = false;
  }
}

/** Marks this page as one that the next game replaces in the history. */
export const markAsReplaceable = () => history.replaceState({ replaceable: true }, "");
