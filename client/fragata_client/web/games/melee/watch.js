// A melee on a small board, for watchers.

import { fill, h, t } from "../../kit.js";
import { badge } from "./art.js";
import { Chart } from "./chart.js";
import { momentsOf } from "./rules.js";

export const styles = ["../frigates/chart.css", "chart.css"].map(
  (name) => new URL(name, import.meta.url).href,
);

/** @returns {import("../../types.js").SmallBoard} */
export function smallBoard() {
  const element = h("div");
  /** @type {Chart | undefined} */
  let chart;

  /** The sea depends on how many ships are launched. @param {import("./rules.js").Waters} waters */
  function chartOf({ size, islands }) {
    if (!chart || JSON.stringify(chart.waters) !== JSON.stringify({ size, islands })) {
      chart = new Chart({ size, islands });
      fill(element, chart.element);
    }
    return chart;
  }

  return {
    element,
    mark: badge,
    draw({ view }) {
      const sea = chartOf(view);
      if (view.phase !== "battle") return sea.drawStarts(view.starts ?? []);
      sea.draw(view.ships, null);
      sea.drawStorm(view.storm, view.storm);
      sea.describe([`${t("melee.round", view)}.`]);
    },
    turns: {
      question: "replay",
      all: (answer) => answer.rounds,
      latest: ({ view }) => (view.last ? [view.last] : []),
      number: (round) => round.round,
      hurry: () => chart?.hurry(),
      async play(round, { view }, speed) {
        const sea = Object.assign(chartOf(view), { speed, hurried: false });
        sea.draw(round.ships, null);
        sea.drawStorm(round.storm, round.storm);
        for (const moment of momentsOf(round)) {
          sea.draw(moment.before, null);
          await sea.playBack(moment, () => {});
        }
      },
    },
  };
}
