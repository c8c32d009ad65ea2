// One puzzle: plan a turn, watch it and the answer, and then go on or try again.

import { call, signIn, token } from "../../../api.js";
import { announce, fill, h, onKeys, play, set, t } from "../../../kit.js";
import { attempt } from "../../../widgets/controls.js";
import { inWords, plate } from "../battle/captains.js";
import { Danger } from "../battle/danger.js";
import { Helm } from "../battle/helm.js";
import { hintButton } from "../battle/offers.js";
import { Chart } from "../chart.js";
import { enemyOf, SEATS, stepsOf } from "../rules.js";
import { fetchProgress, nextAfter, PUZZLES, streakOf, titleOf } from "./progress.js";

/** @typedef {Record<string, wire.frigates.Ship>} Ships */
/** @typedef {{orders: string[], view: wire.frigates.PuzzleView}} Turn */

const [YOU, ENEMY] = SEATS;
/** All that a plate reads of a room. @type {any} */
const CAPTAINS = {
  state: {},
  presence: { away: [] },
  nameAt: (/** @type {string} */ seat) => t(seat === YOU ? "puzzle.you" : "puzzle.her"),
};

/** @param {string[]} orders */
const answerInWords = (orders) =>
  orders.length ? t("puzzle.defence", { orders: inWords(orders) }) : t("puzzle.stays");

export class Puzzle extends HTMLElement {
  #danger = new Danger();
  #chart = new Chart(
    (square) => (this.#busy ? this.#chart.hurry() : this.#helm.touch(square)),
    this.#danger.layer,
  );
  #helm = new Helm(
    () => this.#drawPlan(),
    (orders) => this.#send(orders),
  );
  #plates = h("div", { class: "plates" });
  #status = h("p", { class: "status", role: "status" });
  #hint = hintButton(() => this.#askHint());
  #controls = h("div", { class: "controls" });
  /** Your turns so far, each with the view after the enemy's answer. @type {Turn[]} */
  #turns = [];
  /** The turn whose square has been given away. */
  #hinted = -1;
  #busy = false;

  /** @param {string} name @param {wire.frigates.PuzzleView} opening @param {wire.puzzles.Progress} progress */
  constructor(name, opening, progress) {
    super();
    this.name = name;
    this.opening = opening;
    this.progress = progress;
    this.className = "duel";
    this.inCourse = progress.course.includes(name);
    this.heading = h("h1", { tabindex: -1 }, titleOf(progress, name));
    const lesson = t(this.inCourse ? `puzzle.lesson.${name}` : "puzzle.daily.lesson");
    // A click leaves the focus alone, so that Enter still sends.
    const ask = h("div", { class: "ask", onmousedown: (event) => event.preventDefault() }, this.#hint);
    this.append(
      h("div", { class: "lesson" }, this.heading, " ", h("p", {}, lesson)),
      this.#plates,
      this.#chart.element,
      h("div", { class: "turn-bar" }, this.#status, ask, this.#danger.button),
      this.#controls,
    );
    onKeys(this, (key) => {
      if (this.#busy) this.#chart.hurry();
      else if (key === "g") this.#askHint();
      else if (key === "e") this.#danger.toggle();
      else if (key === "r") this.#backTo(0);
      else if (key === "p") this.#playAgain();
      return this.#helm.press(key);
    });
    this.#showPresent();
  }

  get #view() {
    return this.#turns.at(-1)?.view ?? this.opening;
  }

  get #moves() {
    return this.#turns.map(({ orders }) => ({ orders }));
  }

  /** @returns {import("../../../widgets/header.js").Action[]} */
  actions() {
    if (this.#busy || !this.#turns.length) return [];
    return [
      { label: t("frigates.web.play_again"), picture: "back", run: () => this.#playAgain() },
      { label: t("puzzle.restart"), picture: "undo", run: () => this.#backTo(0) },
    ];
  }

  /** @param {string[]} orders */
  async #send(orders) {
    const sinks = this.#helm.steps.at(-1)?.enemy.armour === 0;
    this.#wait();
    const sent = await attempt(async () => {
      if (sinks && !token()) await signIn(); // only now is there something to keep
      const { view } = await call("POST", `${PUZZLES}/${this.name}`, { moves: [...this.#moves, { orders }] });
      if (sinks) this.progress = await fetchProgress();
      this.#turns.push({ orders, view });
    });
    if (sent) {
      this.#helm.orders = [];
      await this.#playBack();
      const { outcome, defence } = this.#view;
      play(sinks ? "win" : outcome === "open" ? "right" : "wrong");
      if (defence) announce(answerInWords(defence));
    }
    this.#showPresent();
  }

  async #playAgain() {
    if (!this.#turns.length) return;
    this.#wait();
    await this.#playBack();
    this.#showPresent();
  }

  /** Your last turn, and the answer. */
  async #playBack() {
    const { orders, view } = this.#turns[this.#turns.length - 1];
    let { ships } = this.#turns.at(-2)?.view ?? this.opening;
    for (const [seat, given] of Object.entries({ [YOU]: orders, [ENEMY]: view.defence ?? [] })) {
      const steps = stepsOf({ ship: ships[seat], enemy: ships[enemyOf(seat)] }, given, view.rules);
      await this.#chart.playBack(seat, given, steps, (shown) => this.#draw(shown, seat));
      const { ship, enemy } = steps[steps.length - 1];
      ships = { [seat]: ship, [enemyOf(seat)]: enemy };
    }
  }

  /** @param {number} turns */
  #backTo(turns) {
    this.#turns.length = turns;
    this.#helm.orders = [];
    this.#showPresent();
    this.heading.focus({ preventScroll: true }); // the button that was pressed has gone
  }

  async #askHint() {
    if (!this.#helm.active) return;
    const [view, turn] = [this.#view, this.#turns.length];
    await attempt(async () => {
      const { square, orders } = await call("POST", `${PUZZLES}/${this.name}/hint`, { moves: this.#moves });
      if (view !== this.#view) return;
      if (this.#hinted === turn) this.#helm.suggest(orders, t("puzzle.hint.orders"));
      else this.#helm.suggest([], t("puzzle.hint.square", { square }));
      this.#hinted = turn;
    });
  }

  #wait() {
    this.#busy = true;
    this.#danger.show(null);
    this.#chart.hurried = false;
    this.#helm.take(null, this.opening.ships[YOU].build.actions, this.opening.rules);
  }

  #showPresent() {
    const { ships, rules, turns, outcome } = this.#view;
    const open = outcome === "open";
    this.#busy = false;
    this.#draw(ships, open ? YOU : null);
    this.#helm.take(open ? { ship: ships[YOU], enemy: ships[ENEMY] } : null, ships[YOU].build.actions, rules);
    this.#drawPlan();
    const count = turns - this.#turns.length;
    const words = open
      ? t(this.#turns.length ? "puzzle.right" : "puzzle.goal", { count })
      : t(outcome === "solved" ? "puzzle.solved" : "puzzle.wrong");
    const firing = open && h("span", {}, t(`puzzle.firing.${rules}`));
    fill(set(this.#status, { class: `status ${open ? "yours" : outcome}` }), words, firing);
    this.#hint.hidden = !open;
    this.#danger.button.hidden = !open;
    if (!open) fill(this.#controls, this.#ending()).querySelector("button")?.focus({ preventScroll: true });
    else if (!this.#helm.element.parentNode) fill(this.#controls, this.#helm.element);
  }

  #ending() {
    const { ships, outcome, defence } = this.#view;
    /** @param {string} words @param {string} label @param {() => unknown} onclick */
    const panel = (words, label, onclick) =>
      h("div", { class: "ending" }, h("p", {}, words), h("button", { class: "primary", onclick }, t(label)));
    if (outcome !== "solved") {
      const fate = ships[YOU].armour === 0 ? "sunk" : ships[YOU].disabled ? "disabled" : outcome;
      const words = `${answerInWords(defence ?? [])} ${t(`puzzle.outcome.${fate}`)}`;
      return panel(words, "puzzle.retry", () => this.#backTo(this.#turns.length - 1));
    }
    const { course, solved } = this.progress;
    const next = nextAfter(this.progress, this.name);
    const count = course.filter((name) => solved.includes(name)).length;
    const tally = this.inCourse
      ? t("puzzle.count", { count, total: course.length })
      : streakOf(this.progress);
    const go = () => location.assign(`#${next ?? ""}`);
    return next ? panel(tally, "puzzle.next", go) : panel(`${tally}. ${t("puzzle.done")}`, "puzzle.all", go);
  }

  /** @param {Ships} ships @param {string | null} moving */
  #draw(ships, moving) {
    this.#chart.draw(ships, YOU);
    fill(this.#plates, ...SEATS.map((seat) => plate(CAPTAINS, seat, ships[seat], seat === moving)));
  }

  #drawPlan() {
    const { steps } = this.#helm;
    if (steps.length) this.#chart.plan(YOU, steps, this.#helm.routes.keys());
    this.#danger.show(steps.at(-1)?.enemy ?? null);
  }
}

customElements.define("frigates-puzzle", Puzzle);
