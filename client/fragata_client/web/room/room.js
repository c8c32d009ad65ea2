// A room's page: the link, the seats and the menu around whichever game it runs.

import {
  call,
  download,
  forgetToken,
  keepPassword,
  meetServer,
  passwordOf,
  roomPage,
  signIn,
  token,
} from "../api.js";
import { cardOf, loadGame, logFailure, showHelp } from "../games.js";
import { savedInTab } from "../saved.js";
import { capital, explain, nameOf, preferTexts, t, textOr } from "../text.js";
import { attempt, iconButton, quietly } from "../widgets/controls.js";
import { fill, h, pause, redraw } from "../widgets/dom.js";
import { header } from "../widgets/header.js";
import { showKeptOut, showProblem } from "../widgets/message-page.js";
import { play } from "../widgets/sound.js";
import { banner, facts } from "./banner.js";
import { Chat } from "./chat.js";
import { Link } from "./connection.js";
import { endings, verdictOf } from "./ending.js";
import { roomActions } from "./menu.js";
import { ensurePlayer } from "./naming.js";
import { waitingRoom } from "./seating.js";

/** @typedef {import("../types.js").State} State */
/** @typedef {import("../types.js").Board} Board */

const ASKED_ON_ENTRY = ["password_needed", "wrong_password", "name_needed"];
const INSTALLED_EVERY = 5000;
const RESULT_FOR = 3000;

/** @param {string} code */
async function reloadOnceInstalled(code) {
  const ask = () => call("GET", `api/rooms/${encodeURIComponent(code)}`);
  do await pause(INSTALLED_EVERY);
  while (!(await quietly(ask)));
  location.reload();
}

/** Has a `change` event after each state and each presence. */
export class Room extends EventTarget {
  /** Set before any board is made. @type {State} */
  state = /** @type {any} */ (null);
  /** @type {wire.messages.Presence} */
  presence = { type: "presence", watchers: 0, away: [] };
  /** When the game's time runs out, by `performance.now()`. @type {number | null} */
  deadline = null;
  /** From losing the link until the next state. The time left is unknown: it runs unless the server is down too. */
  cutOff = false;
  /** @type {{actions(): import("../widgets/header.js").Action[]} | undefined} */
  tournament;
  /** @type {Board | undefined} */
  #board;
  /** @type {Board | undefined} */
  #waiting;
  /** Frames that came before the board had loaded. @type {ArrayBuffer[]} */
  #earlyFrames = [];
  /** Whether the game's texts have loaded. */
  #ready = false;
  /** @type {string[]} */
  #terms = [];
  #plain = false;
  #yourTurn = false;
  #leaving = false;
  /** The code of a rematch that waits until this watcher has seen the result. */
  #heldRematch = "";
  #facts = facts(this);
  #chat = new Chat(this);
  #endings = endings(this);
  #linkState = h("span", { class: "link-state", role: "status" }, t("link.connecting"));
  #banner = banner(this);
  #stage = h("div", { class: "stage" });
  #title = h("h1", { class: "visually-hidden" }, "Fragata");

  /** @param {string} code */
  static async open(code) {
    await ensurePlayer();
    return new Room(code);
  }

  /** @param {string} code */
  constructor(code) {
    super();
    const help = iconButton("help", t("web.how"), () => this.state && showHelp(this.state.game));
    const actions = () =>
      this.state
        ? roomActions(
            this,
            this.#askBoard((board) => board.actions?.()) ?? [],
            this.#askBoard((board) => board.sidelined?.()),
          )
        : [];
    document.body.className = "in-room";
    document.body.prepend(
      header(actions, this.#linkState, this.#facts, this.#chat.button, help),
      h("main", {}, this.#title, this.#banner, this.#stage),
    );
    this.link = new Link(code, {
      message: (message) => this.#receive(message),
      link: (up, full) => this.#linkChanged(up, full),
      ended: (problem) => this.#ended(problem),
    });
  }

  /**
   * Sends a command, shows why if it is refused, and says whether it was done.
   * @param {string} type @param {object} [fields]
   */
  send(type, fields) {
    return attempt(() => this.link.command(type, fields));
  }

  /** @param {unknown} move */
  move(move) {
    return this.send("move", { move });
  }

  /** @param {string} [name] */
  async sit(name) {
    await signIn(name);
    await this.link.command("sit");
  }

  /** @param {"move" | "sit" | "stand" | "resign" | "claim" | "start" | "skip" | "end" | "rematch" | "share"} action */
  can(action) {
    return Boolean(this.state.can?.includes(action));
  }

  /** Whether the players are rivals in fixed seats. */
  get rivals() {
    return this.state.kind === "duel" || this.state.kind === "table";
  }

  /** Whether this is a room for many, who come and go. A kind that is unknown here counts as one. */
  get party() {
    return !this.rivals && this.state.kind !== "solo" && this.state.kind !== "shared";
  }

  /** Goes to another page, keeping this one as it is meanwhile. @param {() => unknown} go */
  async leave(go) {
    if (this.#leaving) return;
    this.#leaving = true;
    this.#leaving = await attempt(go);
    this.#show();
  }

  /** @param {string} seat */
  nameAt(seat) {
    return nameOf(this.state.seats[seat]);
  }

  /** Whether the game waits for this player: told in the tab's title, and by a bell. @param {boolean} yours */
  setTurn(yours) {
    if (yours && !this.#yourTurn) play("bell");
    this.#yourTurn = yours;
    this.#title.textContent = t("room.title", this.state);
    document.title = `${yours ? `● ${t("web.your_turn")} · ` : ""}${this.#title.textContent}`;
  }

  /**
   * The result and what to do next, for a board to show when it is ready to.
   * @param {string} [verdict] @param {string} [reason] @param {Element} [places] Instead of the list of ranks.
   */
  ending(verdict = verdictOf(this.state), reason = this.#reason, places = undefined) {
    if (this.#heldRematch) pause(RESULT_FOR).then(() => this.#follow(this.#heldRematch));
    return this.#endings.draw(verdict, reason, places);
  }

  get #reason() {
    const reason = this.state.result?.reason ?? "";
    return capital(textOr(`reason.${reason}`, reason.replaceAll("_", " ")));
  }

  downloadRecord() {
    const { code, game } = this.state;
    return attempt(() => download(`api/rooms/${code}/record`, `${game}-${code}.txt`));
  }

  /** @param {State | wire.messages.Presence | wire.messages.Chat | wire.messages.Notice | wire.messages.WindowFrame | {type: "frame", data: ArrayBuffer}} message */
  #receive(message) {
    if (message.type === "state") {
      const first = !this.state;
      if (!first && message.next && !this.state.next) {
        if (!message.you && this.#askBoard((board) => board.behind?.())) this.#heldRematch = message.next;
        else this.#follow(message.next);
      }
      this.state = message;
      this.deadline = message.remaining == null ? null : performance.now() + 1000 * message.remaining;
      this.cutOff = false;
      if (first) this.#enter();
    } else if (message.type === "presence") {
      this.presence = message;
    } else if (message.type === "chat") {
      this.#chat.lines = message.lines;
      if (this.state) this.#chat.show();
      return;
    } else {
      if (message.type === "notice") this.#banner.notify(message.text);
      if (message.type === "window") this.#askBoard((board) => board.window?.(message));
      if (message.type === "frame" && !this.#board) this.#earlyFrames.push(message.data);
      else if (message.type === "frame") this.#askBoard((board) => board.frame?.(message.data));
      return;
    }
    this.#show();
  }

  /** A rematch keeps the password. @param {string} next */
  #follow(next) {
    keepPassword(next, passwordOf(this.state.code));
    this.leave(() => location.assign(roomPage(next)));
  }

  /** Whether this player waits here for a quick match, or nobody does any more. */
  get #searching() {
    const { rated, you, status, seats } = this.state;
    return Boolean(rated && (you || !Object.values(seats).some(Boolean))) && status === "waiting";
  }

  async #enter() {
    const { game, code } = this.state;
    preferTexts(game);
    if (this.state.tournament) this.#followTournament();
    if (savedInTab.get("sit") === code) {
      savedInTab.set("sit", null);
      this.send("sit");
    }
    if (savedInTab.get("host") === code) {
      savedInTab.set("host", null);
      // Among rivals a seat is kept for the owner, who here has said that they only host.
      if (this.rivals && this.can("sit") && !this.state.offered.length)
        this.send("open_seat", { seat: null });
    }
    try {
      const card = await cardOf(game);
      if (this.state.status === "waiting") this.#terms = card.terms?.(this.state.view) ?? [];
      if (this.#searching) this.#waiting = (await import("../lobby/quick-match.js")).quickWait(this, card);
      this.#ready = true;
      this.setTurn(false);
      this.#show();
      this.#board = (await loadGame(game))?.board(this);
    } catch (error) {
      logFailure(game, error);
    }
    if (!(this.#board instanceof Element)) return this.#usePlainBoard();
    for (const data of this.#earlyFrames.splice(0)) this.#askBoard((board) => board.frame?.(data));
    this.#show();
  }

  async #followTournament() {
    const { followInRoom } = await import("../tournament/in-room.js");
    this.tournament = await followInRoom(this, this.#endings.onward);
  }

  async #usePlainBoard() {
    if (this.#plain) return;
    this.#plain = this.#ready = true;
    this.#board = undefined;
    try {
      const { board, styled } = await import("../plain/board.js");
      await styled;
      this.#board = board(this);
    } catch (error) {
      showProblem(t("web.unreachable"));
      throw error;
    }
    this.#show();
  }

  /**
   * A board that throws, now or in a promise, gives way to the plain one.
   * @template Answer @param {(board: Board) => Answer} ask
   */
  #askBoard(ask) {
    const failed = (/** @type {unknown} */ error) => {
      logFailure(this.state.game, error);
      this.#usePlainBoard();
    };
    try {
      const answer = this.#board && ask(this.#board);
      Promise.resolve(answer).catch(failed);
      return answer;
    } catch (error) {
      failed(error);
    }
  }

  #show() {
    if (this.#leaving || !this.#ready) return;
    const waiting = this.state.status === "waiting";
    for (const part of [this.#facts, this.#chat, this.#banner, this.#endings]) part.show();
    if (waiting) this.#waiting ??= waitingRoom(this, this.#terms);
    const screen = waiting ? this.#waiting : this.#board;
    if (screen && !screen.isConnected) fill(this.#stage, screen);
    if (waiting) screen?.show();
    else this.#askBoard((board) => board.show());
    this.dispatchEvent(new Event("change"));
  }

  /** @param {boolean} up */
  #linkChanged(up, full = false) {
    const down = this.deadline === null ? "link.down" : "link.down_timed";
    const text = t(up ? "link.up" : full ? "web.full" : down);
    this.#linkState.dataset.link = up ? "up" : "down";
    redraw(this.#linkState, text, () => [h("span", {}, text)]);
    if (up && this.state) quietly(meetServer);
    if (up || this.cutOff) return;
    this.cutOff = true;
    this.#show();
  }

  /** @param {import("../types.js").Problem} problem */
  async #ended(problem) {
    if (problem.cause === "wrong_token" || problem.cause === "members_only") {
      await attempt(() => forgetToken(token()));
      await ensurePlayer();
      this.link.reconnect();
    } else if (ASKED_ON_ENTRY.includes(problem.cause ?? "")) {
      (await import("./access.js")).askToEnter(this.link.code, problem);
    } else if (problem.code === "forbidden") {
      showKeptOut(explain(problem));
    } else {
      showProblem(explain(problem), problem.code === "not_found");
      if (problem.cause === "game_not_installed") reloadOnceInstalled(this.link.code);
    }
  }
}
