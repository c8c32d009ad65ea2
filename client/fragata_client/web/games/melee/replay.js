// A finished game, played again or stepped through beat by beat.

import { fill, h, onKeys, set, t } from "../../kit.js";
import { iconButton } from "../../widgets/controls.js";
import { Scene } from "./battle/scene.js";
import { momentsOf } from "./rules.js";

const BETWEEN_ROUNDS = 500;

export class Replay extends HTMLElement {
  /** How many steps have been shown. */
  #at = 0;
  /** Whether it goes on by itself. */
  #running = false;
  /** The animation under way. Whatever is drawn next waits for it. */
  #playback = Promise.resolve();
  #toggle = h("button", { class: "primary", onclick: () => this.#toggleRunning() });
  #slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("melee.web.replay"),
    oninput: ({ target }) => this.#go(Number(target.value)),
  });

  /** @param {import("../../kit.js").Room} room @param {import("./rules.js").Round[]} rounds @param {() => void} onLeave */
  constructor(room, rounds, onLeave) {
    super();
    this.className = "melee-table";
    this.moments = rounds.flatMap(momentsOf);
    this.scene = new Scene(
      room,
      () => this.#toggleRunning(),
      () => {},
    );
    const { fleet, chart, title, caption } = this.scene;
    const leave = () => {
      this.#go(this.#at);
      onLeave();
    };
    const buttons = h(
      "div",
      { class: "steps", "data-repeats": true },
      iconButton("back", t("melee.web.back"), () => this.#go(this.#at - 1)),
      this.#toggle,
      iconButton("on", t("melee.web.on"), () => this.#go(this.#at + 1)),
    );
    const keys = h("small", { class: "for-keyboard" }, t("melee.web.replay_keys"));
    this.append(
      fleet,
      chart.element,
      h("div", { class: "round-bar" }, title, h("button", { onclick: leave }, t("frigates.web.result"))),
      h(
        "div",
        { class: "controls" },
        caption,
        set(this.#slider, { max: this.moments.length }),
        buttons,
        keys,
      ),
    );
    const press = (/** @type {string} */ key) => {
      const goal = { ArrowLeft: this.#at - 1, ArrowRight: this.#at + 1, Home: 0, End: this.moments.length }[
        key
      ];
      if (key === " ") this.#toggleRunning();
      else if (goal === undefined) return false;
      else this.#go(goal);
      return true;
    };
    onKeys(this, press, ["ArrowLeft", "ArrowRight"]);
  }

  connectedCallback() {
    this.#at = 0;
    this.#draw();
    this.#toggleRunning();
  }

  /** Nothing that the room sends changes a finished game. */
  show() {}

  #toggleRunning() {
    if (this.#running) return this.#go(this.#at);
    if (this.#at === this.moments.length) this.#at = 0;
    this.#running = true;
    this.#showControls();
    this.#playback = this.#playback.then(() => this.#run());
  }

  async #run() {
    const { chart, caption } = this.scene;
    chart.hurried = false;
    caption.ariaLive = "off";
    while (this.#running && !chart.hurried && this.#at < this.moments.length) {
      const moment = this.moments[this.#at];
      if (moment.beat === 1) await chart.rest(BETWEEN_ROUNDS);
      if (chart.hurried) return;
      this.#at++;
      this.#showControls();
      await this.scene.play(moment);
    }
    if (!chart.hurried) this.#go(this.#at);
  }

  /** @param {number} step */
  #go(step) {
    this.#running = false;
    this.#at = Math.min(Math.max(step, 0), this.moments.length);
    this.scene.chart.hurry();
    this.scene.caption.ariaLive = "polite";
    this.#showControls();
    this.#playback = this.#playback.then(() => this.#draw());
  }

  #draw() {
    if (this.#at) return this.scene.still(this.moments[this.#at - 1]);
    this.scene.draw(this.moments[0].before, [0], { round: this.moments[0].round });
    this.scene.head(1, t("melee.web.start"));
    this.scene.say("");
  }

  #showControls() {
    this.#slider.value = `${this.#at}`;
    fill(this.#toggle, t(this.#running ? "melee.web.pause" : "melee.web.play"));
  }
}

customElements.define("melee-replay", Replay);
