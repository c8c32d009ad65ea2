// Life on a small board, for watchers. A state has no cells, so this draws the population over time.

import { h, set, svg } from "../../kit.js";
import { census } from "./parts.js";

/** @returns {import("../../types.js").SmallBoard} */
export function smallBoard() {
  const [line, words] = [svg("polyline", { fill: "none", stroke: "currentColor" }), h("p")];
  const graph = svg("svg", { viewBox: "-2 -2 104 54", width: "100%", "aria-hidden": true }, line);
  const still = h("img", { src: new URL("gliders.svg", import.meta.url).href, alt: "", width: 90 });
  return {
    element: h("div", { class: "watched-plain" }, still, graph, words),
    /** @param {import("../../types.js").State<wire.life.View>} state */
    draw({ view }) {
      const [last, most] = [0, 1].map((axis) => Math.max(1, ...view.chart.map((point) => point[axis])));
      const points = view.chart.map(([generation, count]) => [
        (100 * generation) / last,
        50 - (50 * count) / most,
      ]);
      still.hidden = view.chart.length > 1;
      graph.style.display = still.hidden ? "" : "none";
      set(line, { points: points.join(" ") });
      words.textContent = census(view);
    },
  };
}
