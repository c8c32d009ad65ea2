// Who came where: a podium for the first three, and a list of the rest. Its style is in standings.css.

import { t } from "../text.js";
import { h } from "./dom.js";

/**
 * `mark` is an emblem or a number, and `score` is points or wins, in words.
 * @typedef {{rank: number, name: string, mark?: Node, score?: string, you?: boolean}} Place
 */

const STEPS = 3;

/** @param {Place} place */
const entry = ({ rank, name, mark, score, you }) =>
  h(
    "li",
    { "data-rank": rank, "aria-current": Boolean(you) },
    h("b", { class: "rank" }, `${rank}`),
    mark,
    h("strong", {}, name),
    you && h("span", { class: "tag" }, t("seat.you")),
    Boolean(score) && h("span", { class: "score" }, score),
  );

/**
 * Equal ranks stand equally high. If a tie would crowd the podium, all who share that rank go in the list.
 * @param {Place[]} places In any order.
 * @param {boolean} podium False while the contest goes on: then all are in the list.
 */
export function standings(places, podium = true) {
  const sorted = [...places].sort((a, b) => a.rank - b.rank);
  const firstOff = sorted[STEPS]?.rank ?? Number.POSITIVE_INFINITY;
  const top = podium ? sorted.filter(({ rank }) => rank < firstOff) : [];
  const rest = sorted.slice(top.length);
  return h(
    "div",
    { class: "standings", role: "group", "aria-label": t(podium ? "web.ranks" : "web.standings") },
    top.length > 0 && h("ol", { class: "podium" }, ...top.map(entry)),
    rest.length > 0 && h("ol", { class: "places", tabindex: 0 }, ...rest.map(entry)),
  );
}
