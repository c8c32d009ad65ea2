// What the review says of a game and of each turn.

import { h, t } from "../../../kit.js";
import { verdictOf } from "../../../room/ending.js";
import { enemyOf, SEATS } from "../rules.js";
import { forecast, inWords, roomAt } from "./captains.js";

/**
 * @typedef {import("../../../kit.js").Room} Room
 * @typedef {Record<string, wire.frigates.Ship>} Ships
 */

export const mistakeMark = () => h("b", { class: "mistake", "aria-hidden": true }, "??");

/** @param {Room} room @param {wire.frigates.ReviewedTurn} turn */
export const mistakeWords = (room, turn) =>
  t(`analysis.lost.${turn.lost}`, { name: roomAt(room, turn).nameAt(turn.seat) });

/** What the loser could have built instead. @param {Room} room @param {wire.frigates.Review} review */
function onTheBuild(room, { opening, decided_by, better_build }) {
  if (decided_by !== "builds" || !opening.winner) return null;
  const name = room.nameAt(enemyOf(opening.winner));
  if (!better_build) return t("analysis.build.none", { name });
  const { actions, armour, power, range } = better_build.build;
  const build = [actions, armour, power, range].join("/");
  return t(`analysis.build.${better_build.verdict.winner ? "win" : "draw"}`, { name, build });
}

/** @param {Room} room @param {wire.frigates.Review} review */
export function onTheStart(room, review) {
  const { opening, decided_by, turns } = review;
  const then = roomAt(room, turns[0]);
  // A game taken up from a position may be won already, by neither the builds nor the coin.
  const decided =
    opening.winner && !decided_by
      ? forecast(then, opening)
      : t(`analysis.decided.${decided_by ?? "nothing"}`, { name: then.nameAt(opening.winner ?? "") });
  const tally = SEATS.flatMap((seat) => {
    const own = turns.filter((turn) => turn.seat === seat);
    const captains = own.map((turn) => roomAt(room, turn).nameAt(seat));
    return [...new Set([...captains, room.nameAt(seat)])].map((name) => {
      const count = own.filter((turn, at) => turn.lost && captains[at] === name).length;
      return t(count ? "analysis.slips" : "analysis.flawless", { name, count });
    });
  });
  const lines = [decided, onTheBuild(then, review), tally.join(" ")];
  return [
    h("p", {}, h("strong", {}, resultWords(room).join(" "))),
    ...lines.map((words) => words && h("p", {}, words)),
  ];
}

/** @param {Room} room @param {wire.frigates.ReviewedTurn} turn */
export function onTurn(room, turn) {
  const then = roomAt(room, turn);
  const { seat, orders, better } = turn;
  return [
    turn.lost && h("p", {}, mistakeMark(), " ", h("strong", {}, mistakeWords(room, turn))),
    h("p", { class: `key played ${seat}` }, `${turn.turn}. ${then.nameAt(seat)}: ${inWords(orders)}`),
    h("p", { class: "quiet forecast" }, forecast(then, turn.after)),
    better && h("p", { class: "key better" }, t("review.better", { orders: inWords(better) })),
    better && h("p", { class: "quiet forecast" }, forecast(then, turn.before)),
  ];
}

/** @param {Room} room */
const resultWords = ({ state }) => [verdictOf({ ...state, you: null }), t(`reason.${state.result?.reason}`)];

/** @param {Room} room */
export function onTheEnd(room) {
  const [verdict, reason] = resultWords(room);
  return [h("p", {}, h("strong", {}, verdict)), h("p", {}, reason)];
}
