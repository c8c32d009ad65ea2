// The battle: plays back each turn, then lets the captain plan the next.

import { call } from "../../../api.js";
import { announce, fill, h, onKeys, redraw, t } from "../../../kit.js";
import { SHORTEST_TURN, TurnQueue } from "../../../watch/turn-queue.js";
import { iconButton } from "../../../widgets/controls.js";
import { pause, reducedMotion } from "../../../widgets/dom.js";
import { icon } from "../../../widgets/icons.js";
import { Chart } from "../chart.js";
import { enemyOf, SEATS } from "../rules.js";
import { lastTurns, stepsOfTurn } from "../turns.js";
import { describe, plate } from "./captains.js";
import { captainsClock } from "./clocks.js";
import { Danger } from "./danger.js";
import { Helm } from "./helm.js";
import { Log } from "./log.js";
import { Offers } from "./offers.js";

/** @typedef {import("../../../widgets/header.js").Action} Action */

/** The last ten turns of each ship are counted down. */
const QUIET_WARNING = 20;
const LENS = "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M15 15l6 6";

export class Battle extends HTMLElement {
  #danger = new Danger();
  #chart = new Chart(
    (square) => (this.#playing ? this.#catchUp() : this.#helm.touch(square)),
    this.#danger.layer,
  );
  #helm = new Helm(
    () => this.#drawPlan(),
    (orders) => this.#send(orders),
  );
  #plates = h("div", { class: "plates" });
  #status = h("p", { class: "status", role: "status" });
  #controls = h("div", { class: "controls" });
  /** @type {TurnQueue<import("../turns.js").Played>} */
  #turns = new TurnQueue(
    async () => (await call("GET", `api/rooms/${this.room.state.code}/ask/log`)).turns,
    (turn) => turn.turn,
  );
  #skip = h("button", { class: "catch-up", hidden: true, onclick: () => this.#catchUp() });
  #playing = false;
  #plannedTurn = 0;
  #sentTurn = 0;

  /**
   * @param {import("../../../kit.js").Room} room @param {() => void} onReview
   * @param {boolean} early Whether the viewer was here before the battle.
   */
  constructor(room, onReview, early) {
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
      describe(room, seat, turn, stepsOfTurn(this.#view, { ...turn, seat })[turn.orders.length]),
    );
    const openLog = iconButton("list", t("frigates.log"), () => this.log.open());
    openLog.classList.add("open-log");
    const bar = h(
      "div",
      { class: "turn-bar" },
      this.#status,
      this.#skip,
      this.#danger.button,
      this.offers.button,
      openLog,
      this.offers.offer,
    );
    this.append(this.#plates, this.#chart.element, bar, this.#controls, this.log.element);
    onKeys(this, (key) => {
      if (key === "e") this.#danger.toggle();
      if (this.#playing && !["Tab", "Shift"].includes(key)) this.#catchUp();
      else if (key === "p") this.#playAgain();
      else if (key === "g") this.offers.hint();
      return this.#helm.press(key);
    });
    this.#draw(this.#view.ships, null);
    if (early && !room.state.you) return;
    // A latecomer sees the present at once.
    this.#turns.add(lastTurns(this.#view));
    this.#turns.skip();
    for (const turn of lastTurns(this.#view)) this.log.write(turn.seat, turn);
  }

  /** Whether turns are still being played back. */
  get behind() {
    return this.#playing;
  }

  /** @returns {wire.frigates.BattleView} */
  get #view() {
    return this.room.state.view;
  }

  show() {
    this.#turns.add(lastTurns(this.#view));
    // A captain's time is not spent on old turns.
    if (this.room.state.you) this.#turns.keep(2);
    this.#offerSkip();
    if (!this.#playing && this.#turns.behind) this.#playBack();
    else if (!this.#playing) this.#showPresent();
    for (const clock of this.clocks) clock.show();
    this.offers.show();
  }

  /** @returns {Action[]} */
  actions() {
    /** @type {Action} */
    const log = { label: t("frigates.log"), picture: "list", run: () => this.log.open() };
    if (reducedMotion() || !lastTurns(this.#view).length) return [log];
    return [log, { label: t("frigates.web.play_again"), picture: "back", run: () => this.#playAgain() }];
  }

  #catchUp() {
    this.#turns.keep(1);
    this.#chart.hurry();
  }

  #offerSkip() {
    const count = this.#turns.behind;
    this.#skip.hidden = count < 2 || Boolean(this.room.state.you);
    redraw(this.#skip, count, () => [t("watch.catch_up", { count })]);
  }

  #playAgain() {
    if (this.#playing) return;
    this.#turns.rewind(1);
    this.show();
  }

  async #playBack() {
    this.#playing = true;
    this.#chart.hurried = false;
    if (this.#plannedTurn !== this.#view.turn) this.#helm.orders = [];
    this.#offerHelm(false);
    this.#danger.show(null);
    while (this.#turns.behind) {
      const turn = await this.#turns.next();
      if (!turn) break;
      const { seat } = turn;
      this.#chart.speed = this.#turns.speed;
      this.#offerSkip();
      this.#tell(t("frigates.sailing", { name: this.room.nameAt(seat) }), false);
      const paced = !this.room.state.you && !this.#chart.hurried;
      await Promise.all([
        this.#chart.playBack(seat, turn.orders, stepsOfTurn(this.#view, turn), (ships) =>
          this.#draw(ships, seat),
        ),
        paced && pause(SHORTEST_TURN / this.#chart.speed),
      ]);
      const words = this.log.write(seat, turn);
      if (words) announce(words);
      // A watcher who has caught up is shown the next turn at its own pace.
      if (!paced && !this.room.state.you) this.#chart.hurried = false;
    }
    this.#playing = false;
    this.#showPresent();
  }

  #showPresent() {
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

  /** @param {Record<string, wire.frigates.Ship>} ships @param {string | null} moving */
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
    this.#showPresent();
    if (await this.room.move({ turn: this.#sentTurn, orders })) return;
    this.#sentTurn = 0;
    this.show();
  }
}

customElements.define("frigates-battle", Battle);
