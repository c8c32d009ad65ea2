// The lists that this browser has made rooms with, the latest first.

import { fill, h } from "../../../kit.js";
import { saved } from "../../../saved.js";
import { iconButton } from "../../../widgets/controls.js";
import { say } from "./texts.js";

/** @typedef {{words?: string, file?: string}} Source A file is in Base64. */
/** @typedef {import("./preview.js").Picks} Picks */
/** @typedef {{name: string, fileName?: string, count: number, source: Source, picks: Picks}} Kept */

const KEY = "wordLists";
/** All of them together stay well within a browser's storage, which also holds the player's token. */
const [MOST_LISTS, LONGEST, ALL_TOGETHER] = [30, 200_000, 1_000_000];

/** @returns {Kept[]} */
const all = () => saved.get(KEY) ?? [];

/** @param {Source} source */
const sizeOf = ({ words, file }) => (words ?? file ?? "").length;

/** @param {Source} source */
export const canKeep = (source) => sizeOf(source) <= LONGEST;

/** It replaces one of the same name. @param {Kept} list */
export function keep(list) {
  if (!canKeep(list.source)) return;
  let size = 0;
  const lists = [list, ...all().filter((each) => each.name !== list.name)].slice(0, MOST_LISTS);
  const fitting = lists.filter((each) => {
    size += sizeOf(each.source);
    return size <= ALL_TOGETHER;
  });
  saved.set(KEY, fitting);
}

/** @param {(list: Kept | undefined) => void} open */
export function keptField(open) {
  const menu = h("select", { "aria-label": say("kept"), onchange: choose });
  const forget = iconButton("close", say("forget"), () => {
    const others = all().filter((each) => each.name !== menu.value);
    saved.set(KEY, others);
    offer();
    open(undefined);
  });
  const title = h("span", { "aria-hidden": true }, say("kept"));
  const element = h("div", { class: "field" }, title, h("div", { class: "hangman-kept" }, menu, forget));

  function choose() {
    forget.hidden = !menu.value;
    open(all().find((each) => each.name === menu.value));
  }
  function offer() {
    const options = all().map((each) => new Option(say("kept.name", each), each.name));
    fill(menu, new Option(say("kept.none"), ""), ...options);
    element.hidden = !options.length;
    forget.hidden = true;
  }
  offer();
  return { element, clear: offer };
}
