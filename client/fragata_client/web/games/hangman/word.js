// The word, letter by letter.

import { h, t } from "../../kit.js";

export const BLANK = "_";
/** Letters in a line: a longer word than this has to break. */
const [FEWEST_ACROSS, MOST_ACROSS] = [8, 25];
const LINES = 3;

/** A host's own category has no text, and shows as it is. @param {string} category */
export const categoryName = (category) => t("hangman.web.category", { category });

/** @param {wire.hangman.View} view */
export const isSolved = ({ pattern }) => pattern !== "" && !pattern.includes(BLANK);

/** The letter that a character counts as: marks do not matter, except on Ñ. @param {string} char */
export const letterOf = (char) => (char === "ñ" ? char : char.replace("ı", "i").normalize("NFD")[0]);

/** In capitals, ß would become SS, and ð would look like đ. */
const AS_IS = ["ß", "ð"];

/** @param {string} letter */
export const capital = (letter) => (AS_IS.includes(letter) ? letter : letter.toUpperCase());

/** A phrase may bring its own full stop. @param {string | null} word */
export const wordWas = (word) => t("hangman.word_was", { word }).replace(/([.?!…])\.$/, "$1");

/** @param {wire.hangman.View} view */
export const clueLine = (view) => (view.clue ? t("hangman.clue", view) : "");

/** @param {string} pattern */
export function spokenPattern(pattern) {
  /** @type {Record<string, string>} */
  const names = { [BLANK]: t("hangman.web.blank"), " ": t("hangman.web.space") };
  const spelt = [...pattern].map((char) => names[char] ?? capital(char));
  return t("hangman.web.pattern", { pattern: spelt.join(", ") });
}

/**
 * @param {string} pattern
 * @param {string | null} answer Fills the blanks, once the word is lost.
 * @param {string} [latest] The letter that was just found.
 */
export function wordSlots(pattern, answer, latest) {
  let place = 0;
  const slot = (/** @type {string} */ char) => {
    const shown = char === BLANK ? answer?.[place] : char;
    place++;
    if (char !== BLANK && !/\p{L}/u.test(char)) return h("span", { class: "mark" }, char);
    const kind = char === BLANK ? shown && "missed" : letterOf(char) === latest && "latest";
    return h("span", { class: AS_IS.includes(shown ?? "") ? `as-is ${kind || ""}` : kind }, shown);
  };
  // A line may end after a space or a hyphen.
  const pieces = pattern.match(/[^ -]*[ -]|[^ -]+/g) ?? [];
  const groups = pieces.map((piece) => {
    const group = h("span", { class: piece.endsWith(" ") && "spaced" }, ...[...piece.trimEnd()].map(slot));
    if (piece.endsWith(" ")) place++;
    return group;
  });
  const label = answer ? wordWas(answer) : spokenPattern(pattern);
  const element = h("div", { class: "hangman-slots", role: "img", "aria-label": label }, ...groups);
  const longest = Math.min(MOST_ACROSS, Math.max(...pieces.map((piece) => piece.length)));
  const across = Math.max(FEWEST_ACROSS, pattern.length / LINES + 2, longest);
  for (const [name, letters] of Object.entries({ across, longest, length: pattern.length }))
    element.style.setProperty(`--${name}`, String(letters));
  return element;
}
