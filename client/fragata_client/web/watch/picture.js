// A game as a watcher sees it: its board, its players, and how it ended. It fills whatever holds it.

import { cardOf, logFailure, pictureOf } from "../games.js";
import { verdictOf } from "../room/ending.js";
import { nameOf, t } from "../text.js";
import { fill, h, loadStyle, redraw } from "../widgets/dom.js";

/** @typedef {import("../types.js").State} State */
/** @typedef {import("../types.js").SmallBoard} SmallBoard */

const NAMES_SHOWN = 8;

export const styled = loadStyle(new URL("watch.css", import.meta.url).href);

/** The game's own small board, or else its plain board, or else its card's picture. @param {string} game */
async function boardFor(game) {
  const card = await cardOf(game);
  try {
    const own = await card.watch?.();
    for (const style of own?.styles ?? []) await loadStyle(style);
    if (own) return own.smallBoard();
  } catch (error) {
    logFailure(game, error);
  }
  return (await import("./plain.js")).smallBoard(pictureOf(card));
}

export class Picture {
  #names = h("ul", { class: "watched-names" });
  #verdict = h("p", { class: "watched-verdict" });

  /** @param {string} game */
  static async of(game) {
    return new Picture((await Promise.all([boardFor(game), styled]))[0]);
  }

  /** @param {SmallBoard} board */
  constructor(board) {
    this.board = board;
    const frame = h("div", { class: "watched-board" }, board.element, this.#verdict);
    this.element = h("div", { class: "watched" }, this.#names, frame);
  }

  /** The present, with the result if there is one. @param {State} state */
  draw(state) {
    this.board.draw(state);
    this.name(state);
    fill(this.#verdict, state.result && verdictOf({ ...state, you: null }));
  }

  /** The players, and no result. @param {State} state */
  name({ seats }) {
    const taken = Object.keys(seats).filter((seat) => seats[seat]);
    const marks = taken.slice(0, NAMES_SHOWN).map((seat) => this.board.mark?.(seat));
    redraw(this.#names, seats, () => [
      ...marks.map((mark, n) => h("li", {}, mark, h("span", {}, nameOf(seats[taken[n]])))),
      taken.length > NAMES_SHOWN && h("li", {}, t("web.players", { count: taken.length })),
    ]);
    fill(this.#verdict);
  }
}
