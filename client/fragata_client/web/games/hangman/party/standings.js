// Who is where on points.

import { h, language, t } from "../../../kit.js";

/** @typedef {import("../types.js").Room} Room */
/** @typedef {{seat: string, score: number, rank: number}} Standing */

/** Best first. Those who tie share a place, which is not shown for a score of 0. @param {Room} room @returns {Standing[]} */
export function standings({ state: { view } }) {
  const ranked = Object.entries(view.scores).sort((one, other) => other[1] - one[1]);
  const scores = ranked.map(([, score]) => score);
  return ranked.map(([seat, score]) => ({ seat, score, rank: scores.indexOf(score) + 1 }));
}

/** Their names in a sentence, or the first `most` and a count. @param {Room} room @param {Standing[]} some @param {number} most */
export function namesOf(room, some, most) {
  const named = some.length > most + 1 ? some.slice(0, most) : some; // “1 more” is as long as a name
  const names = named.map(({ seat }) => room.nameAt(seat));
  if (named !== some) names.push(t("hangman.more", { count: some.length - most }));
  return new Intl.ListFormat(language).format(names);
}

/** @param {Room} room */
export function ownPlace(room) {
  const all = standings(room);
  const own = all.find(({ seat }) => seat === room.state.you);
  return own?.score && all.length > 1 ? t("hangman.own_place", { ...own, players: all.length }) : "";
}

/** @param {Room} room @param {Standing} standing */
export function standingRow(room, { seat, score, rank }) {
  return h(
    "li",
    { class: seat === room.state.you && "you" },
    h("small", {}, score ? `${rank}.` : ""),
    h("span", { class: "name" }, room.nameAt(seat)),
    h("strong", {}, String(score)),
  );
}

/**
 * On a wide screen, gives a list as many columns as it needs to show everyone.
 * @param {HTMLElement} list @param {number} shape About how many rows there is room for, to each column.
 */
export function fitEveryone(list, shape) {
  const count = list.children.length;
  const columns = Math.max(1, Math.round(Math.sqrt(count / shape)));
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--rows", String(Math.max(1, Math.ceil(count / columns))));
  return list;
}
