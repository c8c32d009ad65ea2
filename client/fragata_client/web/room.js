// A room's page: the link, the seats and the menu around whichever game it runs.

import { forgetToken, meetServer, root, signIn, token } from "./api.js";
import { fill, h, redraw } from "./dom.js";
import { GAMES, loadGame, showHelp } from "./games.js";
import { header } from "./header.js";
import { icon } from "./icons.js";
import { Link } from "./link.js";
import { showProblem } from "./lobby.js";
import { savedInTab } from "./saved.js";
import { askToSit, seatActions, showInvitation, waitingRoom } from "./seating.js";
import { play } from "./sound.js";
import { explain, nameOf, t } from "./text.js";
import { announce, attempt, iconButton, toast } from "./widgets.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").Board} Board */

export class Room {
  /** Set before any board is made. @type {State} */
  state = /** @type {any} */ (null);
  /** @type {import("./types.js").Presence} */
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
  #facts = h("div", { class: "facts" });
  #linkState = h("span", { class: "link-state", role: "status" }, t("link.connecting"));
  #banner = h("div", { class: "banner" });
  #stage = h("div", { class: "stage" });
  #title = h("h1", { class: "visually-hidden" }, "Fragata");

  /** @param {string} code */
  constructor(code) {
    const help = iconButton("help", t("web.how"), () => this.state && showHelp(this.state.game));
    document.body.className = "in-room";
    document.body.prepend(
      header(() => this.#actions(), this.#linkState, this.#facts, help),
      h("main", {}, this.#title, this.#banner, this.#stage),
    );
    this.link = new Link(code, {
      message: (message) => this.#receive(message),
      link: (up) => this.#linkChanged(up),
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
  ending(verdict = this.#verdict(), reason = t(`reason.${this.state.result?.reason}`)) {
    const { result, you } = this.state;
    announce(`${verdict} ${reason}`);
    if (you && result?.winner) play(result.winner === you ? "win" : "lose");
    const home = h("a", { class: "button primary", href: root.href }, t("web.home"));
    const record = h("button", { onclick: () => this.#downloadRecord() }, icon("download"), t("web.record"));
    return h(
      "section",
      { class: "ending" },
      h("h2", {}, verdict),
      h("p", {}, reason),
      h("div", { class: "row" }, home, record),
    );
  }

  #verdict() {
    const { result, you } = this.state;
    if (!result?.winner) return t(result?.reason === "abandoned" ? "web.called_off" : "result.draw");
    if (you) return t(result.winner === you ? "result.won" : "result.lost");
    return t("result.winner", { name: this.nameAt(result.winner) });
  }

  #downloadRecord() {
    const { code, game } = this.state;
    h("a", { href: new URL(`api/rooms/${code}/record`, root).href, download: `${game}-${code}.txt` }).click();
  }

  /** @returns {import("./header.js").Action[]} */
  #actions() {
    if (!this.state) return [];
    const own = this.#board?.actions?.() ?? [];
    /** @type {import("./header.js").Action[]} */
    const usual = [
      ...seatActions(this),
      { id: "record", label: t("web.record"), picture: "download", run: () => this.#downloadRecord() },
    ];
    return [
      { label: t("web.invite"), picture: "share", run: () => showInvitation(this) },
      ...own,
      ...usual.filter(({ id }) => !id || !own.some((action) => action.id === id)),
    ];
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "state") {
      const first = !this.state;
      this.state = message;
      this.deadline = message.remaining == null ? null : performance.now() + 1000 * message.remaining;
      if (first) this.#enter();
    } else if (message.type === "presence") {
      this.presence = message;
    } else {
      if (message.type === "error") toast(explain(message));
      if (message.type === "frame" && !this.#board) this.#earlyFrames.push(message.data);
      else if (message.type === "frame") this.#board?.frame?.(message.data);
      return;
    }
    this.#show();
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
      this.#board = (await loadGame(game)).board(this);
    } catch (error) {
      showProblem(t("web.unreachable"));
      throw error;
    }
    for (const data of this.#earlyFrames.splice(0)) this.#board.frame?.(data);
    this.#show();
  }

  #show() {
    const { state, presence } = this;
    redraw(this.#facts, presence.watchers, () => [
      presence.watchers > 0 && watcherCount(presence.watchers),
      h(
        "button",
        { class: "bare code", title: t("web.invite"), onclick: () => showInvitation(this) },
        state.code,
      ),
    ]);
    // A party's host has chosen to stand, and may be on a projector: their offer is in the menu.
    const canSit = state.status === "playing" && state.open.length > 0 && !(this.party && state.owner);
    redraw(this.#banner, canSit, () => [
      canSit && h("button", { onclick: () => askToSit(this) }, icon("seat"), t("web.take_free_seat")),
    ]);
    if (state.status === "waiting") this.#waiting ??= waitingRoom(this);
    const screen = state.status === "waiting" ? this.#waiting : this.#board;
    if (screen && !screen.isConnected) fill(this.#stage, screen);
    screen?.show();
  }

  /** @param {boolean} up */
  #linkChanged(up) {
    this.#linkState.dataset.link = up ? "up" : "down";
    redraw(this.#linkState, up, () => [h("span", {}, t(up ? "link.up" : "link.down"))]);
    if (up && this.state) attempt(meetServer, () => {});
  }

  /** @param {import("./types.js").Problem} problem */
  async #ended(problem) {
    if (problem.cause !== "wrong_token") return showProblem(explain(problem));
    await attempt(() => forgetToken(token()));
    this.link.reconnect();
  }
}

/** @param {number} count */
function watcherCount(count) {
  const label = t("room.watchers", { count });
  return h(
    "span",
    { class: "watchers", role: "img", "aria-label": label, title: label },
    icon("eye"),
    String(count),
  );
}
