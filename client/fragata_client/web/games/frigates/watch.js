// A duel on a small board, for watchers.

import { t } from "../../kit.js";
import { emblem } from "./art.js";
import { Chart } from "./chart.js";
import { lastTurns, stepsOfTurn } from "./turns.js";

export const styles = [new URL("chart.css", import.meta.url).href];

/** @returns {import("../../types.js").SmallBoard} */
export function smallBoard() {
  const chart = new Chart();
  return {
    element: chart.element,
    mark: emblem,
    draw({ view }) {
      chart.element.classList.toggle("unlaunched", view.phase !== "battle");
      if (view.phase === "battle") chart.draw(view.ships, null);
      else chart.element.ariaLabel = t("watch.not_begun");
    },
    turns: {
      question: "log",
      all: (answer) => answer.turns,
      latest: ({ view }) => lastTurns(view),
      number: (turn) => turn.turn,
      hurry: () => chart.hurry(),
      async play(turn, { view }, speed) {
        Object.assign(chart, { speed, hurried: false }).element.classList.remove("unlaunched");
        await chart.playBack(turn.seat, turn.orders, stepsOfTurn(view, turn), (ships) =>
          chart.draw(ships, null),
        );
      },
    },
  };
}
