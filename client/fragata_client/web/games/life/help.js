// How to play, and the keys.

import { h, t } from "../../kit.js";
import { preview } from "./parts.js";

/** A glider's first generations, row by row. */
const GLIDER = [".x. ..x xxx ...", "... x.x .xx .x.", "... ..x x.x .xx", "... .x. ..xx .xx"];

/** @param {string} text @param {number} generation */
function phase(text, generation) {
  /** @type {import("./types.js").Cell[]} */
  const cells = [];
  for (const [row, line] of text.split(" ").entries()) {
    for (const [col, mark] of [...line].entries()) if (mark === "x") cells.push([row, col]);
  }
  return h("div", {}, preview({ rows: 4, cols: 4, cells }, 6), h("small", {}, String(generation)));
}

/** Beside the board there is no room for `all`. @param {boolean} driving */
export function keyList(driving, all = false) {
  const keys = [
    ["← ↑ → ↓", t("life.web.move")],
    ["+ − 0", t("life.web.keys.zoom")],
    ["V", t("life.web.projector")],
  ];
  const driverKeys = [
    [t("life.web.keys.space"), `${t("life.run")} / ${t("life.pause")}`],
    [", .", `${t("life.back")} / ${t("life.step")}`],
    ["< >", t("life.speed")],
    ["M D E S P", t("life.web.keys.tools")],
    ["R F", `${t("life.web.rotate")} / ${t("life.web.flip")}`],
    ["Ctrl Z Y", `${t("life.undo")} / ${t("life.redo")}`],
  ];
  const rarer = [
    ["G", t("life.goto")],
    [t("life.web.keys.enter"), t("life.web.keys.apply")],
    ["Ctrl A C X V", t("life.web.keys.clipboard")],
    ["L", t("life.web.follow")],
  ];
  const rows = [...(driving ? driverKeys : []), ...keys, ...(all ? rarer : [])];
  const entries = rows.flatMap(([key, use]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, use)]);
  return h("dl", { class: "life-keys for-keyboard" }, ...entries);
}

export function help() {
  const topics = [
    "life.how.cells",
    "life.how.rule",
    "life.how.room",
    "life.web.how.files",
    "life.web.how.plane",
  ];
  const picture = h(
    "figure",
    {},
    h("div", { class: "life-phases" }, ...GLIDER.map(phase)),
    h("figcaption", { class: "quiet" }, t("life.web.how.picture")),
  );
  return {
    picture: h("div", { class: "stack" }, picture, keyList(true, true)),
    topics: topics.map((topic) => [`${topic}.title`, topic]),
  };
}
