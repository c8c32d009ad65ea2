// The battle: plays back each turn, then lets the captain plan the next.

import { announce, fill, h, onKeys, redraw, t } from "../../../kit.js";
import { iconButton } from "../../../widgets/controls.js";
import { reducedMotion } from "../../../widgets/dom.js";
import { icon } from "../../../widgets/icons.js";
import { Chart } from "../chart.js";
import { enemyOf, SEATS, stepsOf } from "../rules.js";
import { describe, plate } from "./captains.js";
import { captainsClock } from "./clocks.js";
import { Danger } from "./danger.js";
import { Helm } from "./helm.js";
import { Log } from "./log.js";
import { Offers } from "./offers.js";

/** @typedef {import("../rules.js").Ship} Ship */
/** @typedef {import("../rules.js").Turn} Turn */
/** @typedef {import("../rules.js").View} View */

/** The last ten turns of each ship are counted down. */
const QUIET_WARNING = 20;
const LINES = { path: "M5 6h.1M5 12h.1M5 18h.1M9 6h11M9 12h11M9 18h11" };
const LENS = "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M15 15l6 6";

/** @param {Ship} ship @param {import("../rules.js").Pose} pose */
const posed = (ship, pose) => ({ ...ship, ...pose, disabled: pose.armour === 1 && ship.build.armour > 1 });

export class Battle extends HTMLElement {
  #danger = new Danger();
  #chart = new Chart(
    (square) => (this.#playing ? this.#chart.hurry() : this.#helm.touch(square)),
    this.#danger.layer,
  );
  #helm = new Helm(
    () => this.#drawPlan(),
    (orders) => this.#send(orders),
  );
  #plates = h("div", { class: "plates" });
  #status = h("p", { class: "status", role: "status" });
  #controls = h("div", { class: "controls" });
  /** Turns still to play back. @type {[string, Turn][]} */
  #unseen = [];
  #newestTurn = 0;
  #playing = false;
  #plannedTurn = 0;
  #sentTurn = 0;

  /** @param {import("../../../kit.js").Room} room @param {() => void} onReview */
  constructor(room, onReview) {
    super();
    this.room = room;
    this.className = "duel";
    this.review = h(
      "button",
      { class: "review", onclick: onReview },
      icon({ path: LENS }),
      t("frigates.web.review"),
    );
    this.clocks = SEATS.map((seat) => captainsClock(room, seat));
    this.offers = new Offers(room, this.#helm);
    // A hint needs the helm, which comes back when the playback ends.
    this.offers.button.addEventListener("click", () => this.#chart.hurry());
    this.log = new Log(room, (seat, turn) =>
      describe(room, seat, turn, this.#steps(seat, turn)[turn.orders.length]),
    );
    const openLog = iconButton(LINES, t("frigates.log"), () => this.log.open());
    openLog.classList.add("open-log");
    const bar = h(
      "div",
      { class: "turn-bar" },
      this.#status,
      this.#danger.button,
      this.offers.button,
      openLog,
      this.offers.offer,
    );
    this.append(this.#plates, this.#chart.element, bar, this.#controls, this.log.element);
    onKeys(this, (key) => {
      if (key === "e") this.#danger.toggle();
      if (this.#playing) this.#chart.hurry();
      else if (key === "p") this.#playAgain();
      return this.#helm.press(key);
    });
    this.#draw(this.#view.ships, null);
    // A latecomer sees the present at once.
    this.#collectTurns();
    for (const [seat, turn] of this.#unseen.splice(0)) this.log.write(seat, turn);
  }

  /** @returns {View} */
  get #view() {
    return this.room.state.view;
  }

  show() {
    this.#collectTurns();
    if (!this.#playing && this.#unseen.length) this.#playBack();
    else if (!this.#playing) this.#settle();
    for (const clock of this.clocks) clock.show();
    this.offers.show();
  }

  /** @returns {import("../../../widgets/header.js").Action[]} */
  actions() {
    const log = { label: t("frigates.log"), picture: LINES, run: () => this.log.open() };
    if (reducedMotion() || !this.#lastTurns.length) return [log];
    return [log, { label: t("frigates.web.play_again"), picture: "back", run: () => this.#playAgain() }];
  }

  /** Each seat's latest turn, the older first. @returns {[string, Turn][]} */
  get #lastTurns() {
    const turns = /** @type {[string, Turn][]} */ (
      Object.entries(this.#view.last).filter(([, turn]) => turn)
    );
    return turns.sort((a, b) => a[1].turn - b[1].turn);
  }

  #collectTurns() {
    this.#unseen.push(...this.#lastTurns.filter(([, { turn }]) => turn > this.#newestTurn));
    this.#newestTurn = this.#view.turn - 1;
  }

  #playAgain() {
    if (this.#playing) return;
    this.#unseen.push(...this.#lastTurns.slice(-1));
    this.show();
  }

  /** @param {string} seat @param {Turn} turn */
  #steps(seat, turn) {
    const { ships, rules } = this.#view;
    const sides = { ship: posed(ships[seat], turn.ship), enemy: posed(ships[enemyOf(seat)], turn.enemy) };
    return stepsOf(sides, turn.orders, rules);
  }

  async #playBack() {
    this.#playing = true;
    this.#chart.hurried = false;
    if (this.#plannedTurn !== this.#view.turn) this.#helm.orders = [];
    this.#offerHelm(false);
    this.#danger.show(null);
    for (let next = this.#unseen.shift(); next; next = this.#unseen.shift()) {
      const [seat, turn] = next;
      this.#tell(t("frigates.sailing", { name: this.room.nameAt(seat) }), false);
      await this.#chart.playBack(seat, turn.orders, this.#steps(seat, turn), (ships) =>
        this.#draw(ships, seat),
      );
      const words = this.log.write(seat, turn);
      if (words) announce(words);
    }
    this.#playing = false;
    this.#settle();
  }

  #settle() {
    const { you, result } = this.room.state;
    const { ships, turn, to_move, quiet_left } = this.#view;
    if (this.#plannedTurn !== turn) this.#helm.orders = [];
    this.#plannedTurn = turn;
    this.#draw(ships, to_move);
    const yours = to_move !== null && to_move === you;
    this.#offerHelm(yours && this.#sentTurn !== turn);
    this.#drawPlan();
    this.#status.hidden = Boolean(result);
    redraw(this.#controls, [result, you], () =>
      result ? [this.room.ending(), this.review] : [you && this.#helm.element],
    );
    let words = to_move ? t("frigates.waiting_for", { name: this.room.nameAt(to_move) }) : "";
    if (yours) words = t(this.#sentTurn === turn ? "web.sending" : "frigates.your_turn");
    const countdown =
      quiet_left <= QUIET_WARNING && t("frigates.quiet", { count: Math.ceil(quiet_left / 2) });
    this.#tell(words, yours && this.#sentTurn !== turn, countdown);
  }

  /** @param {string} words @param {boolean} yours @param {string | false} [note] */
  #tell(words, yours, note) {
    this.#status.classList.toggle("yours", yours);
    this.classList.toggle("your-turn", yours);
    redraw(this.#status, [words, note], () => [words, note && h("span", {}, note)]);
    this.room.setTurn(yours);
  }

  /** @param {Record<string, Ship>} ships @param {string | null} moving */
  #draw(ships, moving) {
    this.#chart.draw(ships, this.room.state.you);
    fill(
      this.#plates,
      ...SEATS.map((seat, n) => plate(this.room, seat, ships[seat], seat === moving, this.clocks[n])),
    );
  }

  /** @param {boolean} yours */
  #offerHelm(yours) {
    const { you } = this.room.state;
    const { ships, rules } = this.#view;
    const sides = you && yours ? { ship: ships[you], enemy: ships[enemyOf(you)] } : null;
    this.#helm.take(sides, you ? ships[you].build.actions : 0, rules);
  }

  #drawPlan() {
    const { you } = this.room.state;
    const { steps } = this.#helm;
    if (you && steps.length) this.#chart.plan(you, steps, this.#helm.routes.keys());
    // Planned shots count: an enemy that they sink or disable threatens nothing.
    const offered = you && this.#view.threats && !this.room.state.result;
    this.#danger.button.hidden = !offered;
    if (!this.#playing)
      this.#danger.show(offered ? (steps.at(-1)?.enemy ?? this.#view.ships[enemyOf(you)]) : null);
  }

  /** @param {string[]} orders */
  async #send(orders) {
    this.#sentTurn = this.#view.turn;
    this.#settle();
    if (await this.room.move({ turn: this.#sentTurn, orders })) return;
    this.#sentTurn = 0;
    this.show();
  }
}

customElements.define("frigates-battle", Battle);
