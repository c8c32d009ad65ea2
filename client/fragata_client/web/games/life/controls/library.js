// The server's patterns and named rules.

import { call } from "../../../api.js";
import { h, t } from "../../../kit.js";
import { dialog } from "../../../widgets/controls.js";
import { preview } from "../parts.js";

/** @typedef {import("../types.js").Pattern} Pattern */

/** @type {import("../types.js").Library | undefined} */
let known;

/** @returns {Promise<import("../types.js").Library>} */
export async function library() {
  known = known ?? (await call("GET", "api/games/life"));
  return /** @type {import("../types.js").Library} */ (known);
}

/** @param {Pattern} pattern */
export const patternName = ({ id }) => t(`pattern.${id}`);

/** @param {Pattern[]} patterns */
export function byKind(patterns) {
  return [...new Set(patterns.map(({ kind }) => kind))].map((kind) => ({
    title: t(`pattern_kind.${kind}`),
    members: patterns.filter((pattern) => pattern.kind === kind),
  }));
}

/** @param {(pattern: Pattern) => void} choose */
export async function showLibrary(choose) {
  const tile = (/** @type {Pattern} */ pattern) => {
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
