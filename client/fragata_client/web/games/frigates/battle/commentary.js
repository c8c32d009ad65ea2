// What the review says of a game and of each turn. The shapes are those of fragata_shared/frigates/analysis.py.

import { h, t } from "../../../kit.js";
import { verdictOf } from "../../../room/ending.js";
import { enemyOf, SEATS } from "../rules.js";
import { forecast, inWords } from "./captains.js";

/**
 * @typedef {import("../../../kit.js").Room} Room
 * @typedef {import("../rules.js").Verdict} Verdict
 * @typedef {Record<string, import("../rules.js").Ship>} Ships
 * @typedef {{turn: number, seat: string, orders: string[], ships: Ships, before: Verdict, after: Verdict,
 *   lost: "win" | "draw" | null, better: string[] | null}} ReviewedTurn
 * @typedef {{rules: string, opening: Verdict, decided_by: "builds" | "coin" | null, turns: ReviewedTurn[],
 *   ships: Ships, quiet_turns: number,
 *   better_build: {build: import("../rules.js").Ship["build"], verdict: Verdict} | null}} Review
 */

export const slipMark = () => h("b", { class: "slip", "aria-hidden": true }, "??");

/** @param {Room} room @param {ReviewedTurn} turn */
export const slipWords = (room, { lost, seat }) => t(`analysis.lost.${lost}`, { name: room.nameAt(seat) });

/** What the loser could have built instead. @param {Room} room @param {Review} review */
function onTheBuild(room, { opening, decided_by, better_build }) {
  if (decided_by !== "builds" || !opening.winner) return null;
  const name = room.nameAt(enemyOf(opening.winner));
  if (!better_build) return t("analysis.build.none", { name });
  const { actions, armour, power, range } = better_build.build;
  const build = [actions, armour, power, range].join("/");
  return t(`analysis.build.${better_build.verdict.winner ? "win" : "draw"}`, { name, build });
}

/** @param {Room} room @param {Review} review */
export function onTheStart(room, review) {
  const { opening, decided_by, turns } = review;
  // A game taken up from a position may be won already, by neither the builds nor the coin.
  const decided =
    opening.winner && !decided_by
      ? forecast(room, opening)
      : t(`analysis.decided.${decided_by ?? "nothing"}`, { name: room.nameAt(opening.winner ?? "") });
  const tally = SEATS.map((seat) => {
    const count = turns.filter((turn) => turn.seat === seat && turn.lost).length;
    return t(count ? "analysis.slips" : "analysis.flawless", { name: room.nameAt(seat), count });
  });
  const lines = [decided, onTheBuild(room, review), tally.join(" ")];
  return [
    h("p", {}, h("strong", {}, resultWords(room).join(" "))),
    ...lines.map((words) => words && h("p", {}, words)),
  ];
}

/** @param {Room} room @param {ReviewedTurn} turn */
export function onTurn(room, turn) {
  const { seat, orders, better } = turn;
  return [
    turn.lost && h("p", {}, slipMark(), " ", h("strong", {}, slipWords(room, turn))),
    h("p", { class: `key played ${seat}` }, `${turn.turn}. ${room.nameAt(seat)}: ${inWords(orders)}`),
    h("p", { class: "quiet forecast" }, forecast(room, turn.after)),
    better && h("p", { class: "key better" }, t("review.better", { orders: inWords(better) })),
    better && h("p", { class: "quiet forecast" }, forecast(room, turn.before)),
  ];
}

/** @param {Room} room */
const resultWords = ({ state }) => [verdictOf({ ...state, you: null }), t(`reason.${state.result?.reason}`)];

/** @param {Room} room */
export function onTheEnd(room) {
  const [verdict, reason] = resultWords(room);
  return [h("p", {}, h("strong", {}, verdict)), h("p", {}, reason)];
}
