// The population over the generations and how the run ends, with a slider across it for whoever drives.

import { h, redraw, set, svg, t } from "../../../kit.js";
import { figure } from "../parts.js";

export class Timeline {
  #plot = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" });
  #now = h("div", { class: "now" });
  #slider = h("input", { type: "range", min: 0, "aria-label": t("life.web.timeline") });
  #peak = h("span", { "aria-hidden": true });
  #fate = h("span", { class: "life-fate", role: "status" });
  #end = h("span", { "aria-hidden": true });
  #held = false;
  #seeks = 0;
  element = h(
    "div",
    { class: "life-timeline" },
    h("div", { class: "plot" }, this.#plot, this.#now, this.#slider),
    h("small", {}, h("span", { "aria-hidden": true }, "0"), this.#fate, this.#peak, this.#end),
  );

  /** @param {(generation: number) => Promise<unknown>} seek */
  constructor(seek) {
    const oninput = async () => {
      this.#place();
      this.#seeks++;
      await seek(this.#slider.valueAsNumber);
      this.#seeks--;
    };
    const hold = (/** @type {boolean} */ held) => () => {
      this.#held = held;
    };
    set(this.#slider, { oninput, onpointerdown: hold(true) });
    set(document.documentElement, { onpointerup: hold(false), onpointercancel: hold(false) });
  }

  #place() {
    this.#now.style.left = `${(100 * this.#slider.valueAsNumber) / (Number(this.#slider.max) || 1)}%`;
  }

  /** @param {import("../types.js").View} view @param {number} generation @param {boolean} driving */
  show({ chart, reached, population, fate }, generation, driving) {
    const blank = fate?.kind === "extinct" && fate.since === 0;
    redraw(this.#fate, fate, () => [
      fate && !blank && t(`fate.${fate.kind}`, { since: figure(fate.since), period: figure(fate.period) }),
    ]);
    this.#slider.hidden = !driving;
    if (!this.#held && !this.#seeks) {
      this.#slider.max = String(Math.max(reached, generation));
      this.#slider.valueAsNumber = generation;
      this.#place();
    }
    this.#end.textContent = figure(Number(this.#slider.max));
    redraw(this.#plot, [chart, reached, population], () => {
      const samples = chart.length ? chart : [[0, population]];
      const peak = Math.max(...samples.map(([, count]) => count));
      const y = (/** @type {number} */ count) => 98 - (88 * count) / (peak || 1);
      const points = samples.map(([at, count]) => `${(100 * at) / (reached || 1)} ${y(count)}`);
      const line = `M0 ${y(samples[0][1])}L${points.join(" ")}H100`;
      this.#peak.textContent = t("life.web.chart", { peak: figure(peak) });
      set(this.#plot, { "aria-label": this.#peak.textContent });
      return [
        reached > 0 && svg("path", { class: "area", d: `${line}V100H0z` }),
        svg("path", { class: "line", d: line }),
      ];
    });
  }
}
