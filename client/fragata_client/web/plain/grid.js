// The plain board's grid: a button for each square, and one stop for the Tab key.

import { t } from "../text.js";
import { announce } from "../widgets/controls.js";
import { fill, h, set } from "../widgets/dom.js";

/** More changes than this are a new position, not a move to point out. */
const MAX_CHANGES_TOLD = 4;
/** @type {Record<string, number[]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @param {number} index @param {unknown[]} list */
const within = (index, list) => Math.max(0, Math.min(index, list.length - 1));

/** @param {(move: unknown, button: HTMLElement) => void} choose */
export function grid(choose) {
  const element = h("div", { class: "plain-grid", role: "grid", "aria-label": t("web.plain.board") });
  /** @type {wire.board.Cell[][]} */
  let cells = [];
  /** @type {HTMLButtonElement[][]} */
  let buttons = [];
  let cursor = [0, 0];

  /** @param {number} row @param {number} column */
  function moveCursor(row, column) {
    buttons[cursor[0]]?.[cursor[1]]?.setAttribute("tabindex", "-1");
    const line = buttons[within(row, buttons)] ?? [];
    cursor = [within(row, buttons), within(column, line)];
    line[cursor[1]]?.setAttribute("tabindex", "0");
    return line[cursor[1]];
  }

  element.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    moveCursor(cursor[0] + step[0], cursor[1] + step[1])?.focus();
  });

  function build() {
    const focused = element.contains(document.activeElement);
    buttons = cells.map((line, row) =>
      line.map((_, column) =>
        h("button", {
          tabindex: -1,
          onfocus: () => moveCursor(row, column),
          onclick: () =>
            cells[row][column].move != null && choose(cells[row][column].move, buttons[row][column]),
        }),
      ),
    );
    const square = (/** @type {Node} */ button) => h("div", { role: "gridcell" }, button);
    fill(element, ...buttons.map((line) => h("div", { role: "row" }, ...line.map(square))));
    element.style.setProperty("--rows", String(cells.length));
    element.style.setProperty("--columns", String(Math.max(1, ...cells.map((line) => line.length))));
    const current = moveCursor(cursor[0], cursor[1]);
    if (focused) current?.focus();
  }

  /** @param {wire.board.Cell[][]} rows @param {boolean} active Whether this viewer can choose a square now. */
  function show(rows, active) {
    const before = cells;
    cells = rows.filter((line) => line.length);
    const reshaped = String(cells.map((line) => line.length)) !== String(before.map((line) => line.length));
    if (reshaped) build();
    /** @type {HTMLElement[]} */
    const changed = [];
    let letters = 1;
    for (const [row, line] of cells.entries()) {
      for (const [column, { text = "", move }] of line.entries()) {
        const button = buttons[row][column];
        if (button.textContent !== text) {
          button.textContent = text;
          if (!reshaped) changed.push(button);
        }
        const place = { row: row + 1, column: column + 1, text: text.trim() || t("web.plain.empty") };
        const playable = move != null;
        set(button, { "aria-label": t("web.plain.square", place), "aria-disabled": !(active && playable) });
        button.classList.toggle("playable", playable);
        letters = Math.max(letters, ...text.split(" ").map((word) => [...word].length));
      }
    }
    element.style.setProperty("--letters", String(letters));
    if (!changed.length) return;
    for (const button of element.querySelectorAll(".changed")) button.classList.remove("changed");
    for (const button of changed.length <= MAX_CHANGES_TOLD ? changed : []) {
      button.classList.add("changed");
      announce(String(button.ariaLabel));
    }
  }
  return { element, show };
}
