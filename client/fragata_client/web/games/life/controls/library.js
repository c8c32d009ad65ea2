// The server's patterns and named rules.

import { call } from "../../../api.js";
import { h, t } from "../../../kit.js";
import { dialog } from "../../../widgets/controls.js";
import { preview } from "../parts.js";

/** @type {wire.life.Library | undefined} */
let known;

/** @returns {Promise<wire.life.Library>} */
export async function library() {
  known = known ?? (await call("GET", "api/games/life"));
  return /** @type {wire.life.Library} */ (known);
}

/** @param {wire.life.LibraryPattern} pattern */
export const patternName = ({ id }) => t(`pattern.${id}`);

/** @param {wire.life.LibraryPattern[]} patterns */
export function byKind(patterns) {
  return [...new Set(patterns.map(({ kind }) => kind))].map((kind) => ({
    title: t(`pattern_kind.${kind}`),
    members: patterns.filter((pattern) => pattern.kind === kind),
  }));
}

/** @param {(pattern: wire.life.LibraryPattern) => void} choose */
export async function showLibrary(choose) {
  /** @param {wire.life.LibraryPattern} pattern */
  const tile = (pattern) => {
    const onclick = () => {
      box.close();
      choose(pattern);
    };
    return h("button", { onclick }, preview(pattern), patternName(pattern));
  };
  const shelves = byKind((await library()).patterns).map(({ title, members }) =>
    h("section", { class: "life-shelf" }, h("h3", {}, title), ...members.map(tile)),
  );
  const box = dialog(t("life.library"), ...shelves);
  box.classList.add("wide");
}
