// A room's page: the link, the seats and the menu around whichever game it runs.

import {
  download,
  forgetToken,
  keepPassword,
  meetServer,
  passwordOf,
  roomPage,
  signIn,
  token,
} from "../api.js";
import { GAMES, loadGame, showHelp } from "../games.js";
import { savedInTab } from "../saved.js";
import { explain, nameOf, t } from "../text.js";
import { attempt, iconButton, toast } from "../widgets/controls.js";
import { fill, h, redraw } from "../widgets/dom.js";
import { header } from "../widgets/header.js";
import { showAlone, showProblem } from "../widgets/message-page.js";
import { play } from "../widgets/sound.js";
import { banner, facts } from "./banner.js";
import { Chat } from "./chat.js";
import { Link } from "./connection.js";
import { endings, verdictOf } from "./ending.js";
import { roomActions } from "./menu.js";
import { waitingRoom } from "./seating.js";

/** @typedef {import("../types.js").State} State */
/** @typedef {import("../types.js").Board} Board */

const ASKED_AT_DOOR = ["password_needed", "wrong_password", "name_needed"];

/** Has a `change` event after each state and each presence. */
export class Room extends EventTarget {
  /** Set before any board is made. @type {State} */
  state = /** @type {any} */ (null);
  /** @type {import("../types.js").Presence} */
  presence = { type: "presence", watchers: 0, away: [] };
  /** When the game's time runs out, by `performance.now()`. @type {number | null} */
  deadline = null;
  /** @type {Board | undefined} */
  #board;
  /** @type {Board | undefined} */
  #waiting;
  /** Frames that came before the board had loaded. @type {ArrayBuffer[]} */
  #earlyFrames = [];
  #yourTurn = false;
  #leaving = false;
  #facts = facts(this);
  #chat = new Chat(this);
  #endings = endings(this);
  #linkState = h("span", { class: "link-state", role: "status" }, t("link.connecting"));
  #banner = banner(this);
  #stage = h("div", { class: "stage" });
  #title = h("h1", { class: "visually-hidden" }, "Fragata");

  /** @param {string} code */
  constructor(code) {
    super();
    const help = iconButton("help", t("web.how"), () => this.state && showHelp(this.state.game));
    const actions = () => (this.state ? roomActions(this, this.#board?.actions?.() ?? []) : []);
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

  /** @param {object} move */
  move(move) {
    return this.send("move", { move });
  }

  /** @param {string} [name] */
  async sit(name) {
    await signIn(name);
    await this.link.command("sit");
  }

  /** Whether this is a room for many, who come and go and whose owner starts the game. */
  get party() {
    return Object.keys(this.state.seats).length > 2;
  }

  get duel() {
    return Object.keys(this.state.seats).length === 2;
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
   * @param {string} [verdict] @param {string} [reason]
   */
  ending(verdict = verdictOf(this.state), reason = t(`reason.${this.state.result?.reason}`)) {
    return this.#endings.draw(verdict, reason);
  }

  downloadRecord() {
    const { code, game } = this.state;
    return attempt(() => download(`api/rooms/${code}/record`, `${game}-${code}.txt`));
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "state") {
      const first = !this.state;
      if (!first && message.next && !this.state.next) this.#follow(message.next);
      this.state = message;
      this.deadline = message.remaining == null ? null : performance.now() + 1000 * message.remaining;
      if (first) this.#enter();
    } else if (message.type === "presence") {
      this.presence = message;
    } else if (message.type === "chat") {
      this.#chat.lines = message.lines;
      if (this.state) this.#chat.show();
      return;
    } else {
      if (message.type === "notice") this.#banner.notify(message.text);
      if (message.type === "error") toast(explain(message));
      if (message.type === "frame" && !this.#board) this.#earlyFrames.push(message.data);
      else if (message.type === "frame") this.#board?.frame?.(message.data);
      return;
    }
    this.#show();
  }

  /** A rematch keeps the door, and so the password. @param {string} next */
  #follow(next) {
    keepPassword(next, passwordOf(this.state.code));
    this.leave(() => location.assign(roomPage(next)));
  }

  /** Whether this player waits here for a quick match. */
  get #searching() {
    const { rated, you, status } = this.state;
    return Boolean(rated && you) && status === "waiting";
  }

  async #enter() {
    const { game, code } = this.state;
    if (!(game in GAMES)) return showProblem(t("web.unknown_game", { game }));
    this.setTurn(false);
    if (savedInTab.get("sit") === code) {
      savedInTab.set("sit", null);
      this.send("sit");
    }
    try {
      if (this.#searching) {
        this.#waiting = (await import("../lobby/quick-match.js")).quickWait(this);
        this.#show();
      }
      this.#board = (await loadGame(game)).board(this);
    } catch (error) {
      showProblem(t("web.unreachable"));
      throw error;
    }
    for (const data of this.#earlyFrames.splice(0)) this.#board.frame?.(data);
    this.#show();
  }

  #show() {
    const { state } = this;
    if (this.#leaving) return;
    for (const part of [this.#facts, this.#chat, this.#banner, this.#endings]) part.show();
    if (state.status === "waiting" && !this.#searching) this.#waiting ??= waitingRoom(this);
    const screen = state.status === "waiting" ? this.#waiting : this.#board;
    if (screen && !screen.isConnected) fill(this.#stage, screen);
    screen?.show();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {boolean} up */
  #linkChanged(up, full = false) {
    const text = t(up ? "link.up" : full ? "web.full" : "link.down");
    this.#linkState.dataset.link = up ? "up" : "down";
    redraw(this.#linkState, text, () => [h("span", {}, text)]);
    if (up && this.state) attempt(meetServer, () => {});
  }

  /** @param {import("../types.js").Problem} problem */
  async #ended(problem) {
    if (problem.cause === "wrong_token") {
      await attempt(() => forgetToken(token()));
      this.link.reconnect();
    } else if (ASKED_AT_DOOR.includes(problem.cause ?? "")) {
      (await import("./access.js")).askAtDoor(this.link.code, problem);
    } else if (problem.code === "forbidden") {
      showAlone(t("web.door.shut"), h("p", {}, explain(problem)));
    } else {
      showProblem(explain(problem), problem.code === "not_found");
    }
  }
}
