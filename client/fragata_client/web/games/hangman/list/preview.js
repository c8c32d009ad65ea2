// What the server made of a list, and the menus that change how it is read.

import { field, fill, h } from "../../../kit.js";
import { say } from "./texts.js";

/**
 * @typedef {"column" | "clue_column" | "heading_rows" | "entries" | "sheet"} Pickable
 * @typedef {Partial<Pick<wire.hangman.Options, Pickable>>} Picks
 */

/** @param {HTMLSelectElement} menu @param {(string | number)[][]} options @param {string | number} chosen */
function offer(menu, options, chosen) {
  fill(menu, ...options.map(([value, label]) => new Option(String(label), String(value))));
  menu.value = String(chosen);
}

/** @param {string} label @param {HTMLElement[]} items @param {number} count How many there are in all. */
function scrolling(label, items, count) {
  const more =
    count > items.length && h("li", { class: "quiet" }, say("more", { count: count - items.length }));
  return items.length > 0 && h("ul", { tabindex: 0, "aria-label": label }, ...items, more);
}

/** @param {wire.hangman.Preview} seen */
const numbersOf = (seen) => Array.from({ length: Math.min(seen.columns, 50) }, (_, place) => place + 1);

/** With its heading, if it has one. @param {wire.hangman.Preview} seen @param {number} column */
function columnName(seen, column) {
  const heading = seen.rows[seen.heading_rows - 1]?.[column - 1];
  return heading ? `${column}: ${heading}` : say("column", { column });
}

/** The first rows under their columns' numbers, which the menus refer to. @param {wire.hangman.Preview} seen */
function topRows(seen) {
  const columns = numbersOf(seen);
  const rows = seen.rows.slice(0, Math.max(3, seen.heading_rows + 2)).map((row, place) => {
    const cells = columns.map((column) =>
      h("td", { class: column === seen.column && "played" }, row[column - 1]),
    );
    return h("tr", { class: place < seen.heading_rows && "struck" }, ...cells);
  });
  const numbers = h("tr", {}, ...columns.map((column) => h("th", { scope: "col" }, String(column))));
  return h("table", {}, numbers, ...rows);
}

/** @param {wire.hangman.Preview} seen */
function contents(seen) {
  const words = seen.words.map((word, place) => {
    const clue = seen.clues[place];
    return h("li", { class: clue && "clued" }, h("b", {}, word), clue && ` ${clue}`);
  });
  const lines = seen.skipped.map((each) =>
    h("li", { class: "clued" }, say("line", { ...each, cause: say(`cause.${each.cause}`, each) })),
  );
  const leftOut = say("left_out", { count: seen.skipped_count });
  return [
    scrolling(say("words"), words, seen.count),
    lines.length > 0 && h("strong", {}, leftOut),
    scrolling(leftOut, lines, seen.skipped_count),
  ];
}

/** @param {(picks: Picks) => void} pick Hears what has changed. */
export function previewPanel(pick) {
  /** @param {(value: any) => Picks} picks */
  const menu = (picks) => h("select", { onchange: (event) => pick(picks(event.target.value)) });
  const words = menu((value) => {
    const column = Number(value) || undefined;
    const clue = column && Number(clues.value) !== column ? Number(clues.value) : 0;
    return { column, entries: column ? undefined : value, clue_column: clue || undefined };
  });
  const clues = menu((value) => ({
    column: Number(words.value),
    entries: undefined,
    clue_column: Number(value) || undefined,
  }));
  const heading = menu((value) => ({ heading_rows: Number(value) }));
  const sheet = menu((value) => ({ sheet: Number(value) }));
  const [sheetField, headingField] = [field(say("sheet"), sheet), field(say("heading"), heading)];
  const [wordsField, cluesField] = [field(say("words"), words), field(say("clues"), clues)];
  const crazy = h("small", { class: "hangman-no-clues" }, say("crazy"));
  const menus = h("div", { class: "stack" }, sheetField, headingField, wordsField, cluesField, crazy);
  const table = h("div", { class: "top-rows", tabindex: 0, role: "group", "aria-label": say("top") });
  const [notices, lists] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const [summary, footnote] = [h("p", { role: "status" }), h("small")];
  const element = h(
    "section",
    { class: "stack hangman-preview", "aria-label": say("title"), hidden: true },
    ...[summary, table, menus, notices, lists, footnote],
  );

  /** A sentence in place of a preview. With none, the panel goes. */
  function tell(text = "", refused = false) {
    element.hidden = !text;
    summary.textContent = text;
    summary.className = refused ? "problem" : "";
    for (const part of [table, menus, notices, lists, footnote]) part.hidden = true;
  }

  /** @param {wire.hangman.Preview} seen @param {Picks} picks @param {string} note */
  function show(seen, picks, note) {
    const columns = numbersOf(seen).map((column) => [column, columnName(seen, column)]);
    const whole = seen.whole_lines ? [["lines", say("lines")]] : [];
    offer(words, [...columns, ["cells", say("cells")], ...whole], seen.column ?? seen.entries);
    const others = columns.filter(([column]) => column !== seen.column);
    offer(clues, [["", say("no_clues")], ...others], picks.clue_column ?? "");
    const tops = seen.rows.slice(1).map((_, place) => [place + 1, say("heading_rows", { count: place + 1 })]);
    offer(heading, [[0, say("no_heading")], ...tops], seen.heading_rows);
    wordsField.hidden = seen.columns < 2;
    cluesField.hidden = seen.columns < 2 || !seen.column;
    crazy.hidden = !picks.clue_column;
    const sheets = seen.sheets.map((name, place) => [place + 1, name]);
    offer(sheet, sheets, seen.sheet ?? "");
    sheetField.hidden = !seen.sheet;
    fill(notices, seen.encoding && h("p", { class: "notice" }, say("encoding")));
    fill(table, topRows(seen));
    table.hidden = seen.columns < 2;
    fill(lists, ...contents(seen));
    summary.textContent = seen.count ? say("count", seen) : say("none");
    summary.className = seen.count ? "" : "problem";
    footnote.textContent = seen.count ? note : "";
    for (const part of [element, menus, notices, lists, footnote]) part.hidden = false;
  }
  return { element, show, tell };
}
