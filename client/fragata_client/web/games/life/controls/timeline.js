// The population over the generations and how the run ends, with a slider across it for whoever drives.

import { h, redraw, set, svg, t } from "../../../kit.js";
import { exact, figure, rough } from "../parts.js";

/** @type {Record<string, string>} */
const ARROWS = { n: "↑", ne: "↗", e: "→", se: "↘", s: "↓", sw: "↙", w: "←", nw: "↖" };
/** Or a phone draws an arrow as an emoji. */
const AS_TEXT = "\uFE0E";

/** @param {wire.life.View} view */
function fateOf({ fate, exact }) {
  if (!fate || (fate.kind === "extinct" && fate.since === 0)) return null;
  const [since, period] = [figure(BigInt(exact.since ?? fate.since)), figure(fate.period)];
  if (!fate.direction) return t(`fate.${fate.kind}`, { since, period });
  return t("life.web.spaceship", { speed: fate.speed, period, arrow: ARROWS[fate.direction] + AS_TEXT });
}

export class Timeline {
  #plot = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" });
  #now = h("div", { class: "now" });
  #slider = h("input", { type: "range", min: 0, "aria-label": t("life.web.timeline") });
  #peak = h("span", { "aria-hidden": true });
  #fate = h("span", { class: "life-fate", role: "status" });
  #end = h("span", { "aria-hidden": true });
  #held = false;
  #seeks = 0;
  #last = 0n;
  element = h(
    "div",
    { class: "life-timeline" },
    h("div", { class: "plot" }, this.#plot, this.#now, this.#slider),
    h("small", {}, h("span", { "aria-hidden": true }, "0"), this.#fate, this.#peak, this.#end),
  );

  /** @param {(generation: bigint) => Promise<unknown>} seek */
  constructor(seek) {
    const oninput = async () => {
      this.#place();
      this.#seeks++;
      // Past 2⁵³ the slider rounds, even at its end.
      const at = Math.round(this.#slider.valueAsNumber);
      const atEnd = at >= Number(this.#last) * (1 - 2 ** -48);
      await seek(atEnd ? this.#last : BigInt(at));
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

  /** @param {wire.life.View} view @param {bigint} generation @param {boolean} driving */
  show(view, generation, driving) {
    const { chart, reached, population, fate } = view;
    redraw(this.#fate, fate, () => [fateOf(view)]);
    this.#slider.hidden = !driving;
    if (!this.#held && !this.#seeks) {
      this.#last = exact(view, "reached");
      if (generation > this.#last) this.#last = generation;
      this.#slider.max = String(this.#last);
      this.#slider.value = String(generation);
      this.#place();
    }
    this.#end.textContent = rough(Number(this.#last));
    redraw(this.#plot, [chart, reached, population], () => {
      const samples = chart.length ? chart : [[0, population]];
      const peak = Math.max(...samples.map(([, count]) => count));
      const y = (/** @type {number} */ count) => 98 - (88 * count) / (peak || 1);
      const points = samples.map(([at, count]) => `${(100 * at) / (reached || 1)} ${y(count)}`);
      const line = `M0 ${y(samples[0][1])}L${points.join(" ")}H100`;
      this.#peak.textContent = t("life.web.chart", {
        peak: rough(peak),
      });
      set(this.#plot, { "aria-label": this.#peak.textContent });
      return [
        reached > 0 && svg("path", { class: "area", d: `${line}V100H0z` }),
        svg("path", { class: "line", d: line }),
      ];
    });
  }
}
