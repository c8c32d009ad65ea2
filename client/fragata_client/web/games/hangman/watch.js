// Hangman on a small board, for watchers.

import { h, redraw } from "../../kit.js";
import { gallows } from "./gallows.js";
import { isSolved, wordSlots } from "./word.js";

export const styles = [new URL("hangman.css", import.meta.url).href];

/** @returns {import("../../types.js").SmallBoard} */
export function smallBoard() {
  const [drawing, word] = [gallows(), h("div")];
  const scene = h("div", { class: "hangman-scene" }, drawing.element);
  return {
    element: h("div", { class: "hangman-small" }, scene, word),
    draw({ view }) {
      drawing.show(view.errors, view.limit, isSolved(view));
      redraw(word, view.pattern, () => [wordSlots(view.pattern, null)]);
    },
  };
}
