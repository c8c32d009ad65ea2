// The small board of a game that brings none: its plain board's grid or lines, or else its picture.

import { nameOf, textOr } from "../text.js";
import { h, redraw } from "../widgets/dom.js";

/** @param {import("../types.js").State} state @param {string | wire.board.Phrase} text */
function read({ seats }, text) {
  if (typeof text === "string") return text;
  const names = Object.entries(text.players ?? {}).map(([value, seat]) => [value, nameOf(seats[seat])]);
  return textOr(text.key, text.key, { ...text.values, ...Object.fromEntries(names) });
}

/** @param {wire.board.Cell[][]} rows */
function squares(rows) {
  const row = (/** @type {typeof rows[0]} */ cells) =>
    h("tr", {}, ...cells.map(({ text }) => h("td", {}, text)));
  const table = h("table", {}, ...rows.map(row));
  table.style.setProperty("--across", String(Math.max(rows.length, ...rows.map((cells) => cells.length))));
  return table;
}

/** @param {Element} picture @returns {import("../types.js").SmallBoard} */
export function smallBoard(picture) {
  const element = h("div", { class: "watched-plain" });
  return {
    element,
    draw(state) {
      const { grid = [], lines = [] } = state.board ?? {};
      const texts = lines.map((line) => read(state, line));
      redraw(element, [grid, texts], () => {
        if (grid.length) return [squares(grid)];
        return texts.length ? texts.map((text) => h("p", {}, text)) : [picture];
      });
    },
  };
}
