// Run, pause, step, jump and the speed.

import { h, redraw, set, t } from "../../../kit.js";
import { attempt, iconButton } from "../../../widgets/controls.js";
import { pause } from "../../../widgets/dom.js";
import { icon } from "../../../widgets/icons.js";
import { doubling, figure, ICONS, repeating } from "../parts.js";
import { askFirst, discards } from "./undo.js";

const SPEEDS = [0.5, 1, 2, 5, 10, 15, 30, 60, 100, 300, 1000, 10_000, 100_000, 1_000_000];
const PLANE_SPEEDS = Array.from({ length: 52 }, (_, notch) => 2 ** (notch - 1));

export class Playback {
  #speed = 0;
  #speeds = SPEEDS;
  /** In a run that waits for a key at each turn: its last turn, and the latest that was asked for. */
  #byHand = /** @type {{goal: number, turn: number} | null} */ (null);
  /** Set by the first `show`. @type {wire.life.View} */
  #view = /** @type {any} */ (null);
  /** @type {{step?: number, goto?: string, run?: number, until?: number} | null} */
  #next = null;
  /** @type {Promise<void> | null} */
  #sending = null;
  #run = h("button", { class: "primary", onclick: () => this.#press() });
  #back = repeating(iconButton("back", t("life.back"), () => this.step(-1)));
  #slider = h("input", { type: "range", min: 0, "aria-label": t("life.speed") });
  /** On the plane, the slider's notches are too close for a finger. */
  #notches = [
    repeating(iconButton("minus", t("life.web.slower"), () => this.changeSpeed(-1))),
    repeating(iconButton("plus", t("life.web.faster"), () => this.changeSpeed(1))),
  ];
  #speedText = h("small", { "aria-hidden": true });

  /**
   * @param {import("../types.js").Send} send
   * @param {(generation: number) => Promise<import("../types.js").Picture>} pictureOf
   */
  constructor(send, pictureOf) {
    this.send = send;
    const byHand = (/** @type {number} */ goal) => {
      this.#byHand = { goal, turn: 0 };
      this.#showAction();
    };
    const askTurns = async () =>
      (await import("./turns.js")).askTurns({ ...this.#view, speed: this.#speed }, send, pictureOf, byHand);
    const reset = iconButton(ICONS.reset, t("life.reset"), () => this.reset());
    const step = repeating(iconButton("on", t("life.step"), () => this.step(1)));
    const turns = iconButton(ICONS.turns, t("life.web.run_for"), askTurns);
    const jump = iconButton(ICONS.jump, t("life.goto"), () => this.askGeneration());
    turns.classList.add("turns");
    turns.append(h("span", {}, t("life.web.run_for")));
    jump.append(h("span", {}, t("life.goto")));
    set(this.#slider, { oninput: () => this.changeSpeed(0) });
    this.element = h(
      "div",
      { class: "life-playback" },
      h("div", {}, reset, this.#back, this.#run, step),
      h(
        "div",
        {},
        h("div", { class: "speed" }, this.#speedText, this.#notches[0], this.#slider, this.#notches[1]),
        turns,
        jump,
      ),
    );
  }

  /** @param {wire.life.View} view */
  show(view) {
    this.#speeds = view.edges === "none" ? PLANE_SPEEDS : SPEEDS;
    this.#slider.max = String(this.#speeds.length - 1);
    for (const button of this.#notches) button.hidden = view.edges !== "none";
    const changed = view.speed !== this.#view?.speed && !this.#sending;
    if (changed || view.edges !== this.#view.edges) this.#showSpeed(view.speed);
    const newGoal = view.goal !== this.#view?.goal && view.goal !== this.#byHand?.goal;
    if (view.running || newGoal) this.#byHand = null;
    this.#view = view;
    this.#showAction();
    set(this.#back, { "aria-disabled": view.generation === 0 && !view.running });
  }

  get #finished() {
    return this.#byHand?.goal === this.#view.generation;
  }

  #showAction() {
    const action = this.#view.running ? "pause" : "run";
    const label = this.#byHand ? `life.web.${this.#finished ? "finish" : "next"}` : `life.${action}`;
    set(this.#run, { "data-repeats": label === "life.web.next" });
    redraw(this.#run, label, () => [!this.#finished && icon(this.#byHand ? "on" : ICONS[action]), t(label)]);
  }

  #press() {
    if (!this.#finished) return this.toggle();
    this.#byHand = null;
    this.#showAction();
  }

  /** A run of some turns goes on to its goal, after a pause or at another speed. */
  #runOn() {
    const { goal, generation } = this.#view;
    return { run: this.#speed, until: goal !== null && generation < goal ? goal : undefined };
  }

  /** @param {number} speed */
  #showSpeed(speed) {
    this.#speed = speed;
    this.#slider.valueAsNumber = this.#speeds.findIndex((each) => each >= speed);
    this.#speedText.textContent = `${t("life.speed")}: ${doubling(speed)}/s`;
    set(this.#slider, { "aria-valuetext": t("life.per_second", { speed: figure(speed) }) });
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    const notch = this.#slider.valueAsNumber;
    // A speed between two notches is shown at the upper one.
    const below = notches > 0 && this.#speed < this.#speeds[notch];
    this.#showSpeed(this.#speeds[notch + (below ? 0 : notches)] ?? this.#speed);
    if (this.#view.running) this.#sendLatest(this.#runOn());
  }

  toggle() {
    const byHand = this.#byHand;
    if (byHand) {
      byHand.turn = Math.min(byHand.goal, 1 + (this.#sending ? byHand.turn : this.#view.generation));
      this.seek(byHand.turn);
    } else {
      attempt(() => this.send(this.#view.running ? { pause: true } : this.#runOn()));
    }
  }

  async askGeneration() {
    (await import("./dialogs.js")).askGeneration(this.#view, this.send);
  }

  reset() {
    const [reset, loss] = [() => this.send({ reset: true }), discards(this.#view, 0)];
    if (loss) askFirst(t("life.reset"), t("life.reset"), reset, h("p", {}, loss));
    else attempt(reset);
  }

  /** @param {number} count */
  step(count) {
    this.#sendLatest({ step: count + (this.#next?.step ?? 0) });
  }

  /** @param {number | bigint} generation */
  seek(generation) {
    return this.#sendLatest({ goto: String(generation) });
  }

  /**
   * A held key or a dragged slider has one move on its way and one waiting, however slow the server is.
   * @param {{step?: number, goto?: string, run?: number, until?: number}} move
   */
  #sendLatest(move) {
    this.#next = move;
    this.#sending ??= this.#drain();
    return this.#sending;
  }

  async #drain() {
    while (this.#next) {
      const move = this.#next;
      this.#next = null;
      await Promise.all([attempt(() => this.send(move)), pause(100)]);
    }
    this.#sending = null;
  }
}
