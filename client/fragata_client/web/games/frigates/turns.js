// Turns that have been played, as a view or the log gives them.

import { enemyOf, stepsOf } from "./rules.js";

/** @typedef {import("./rules.js").Turn & {seat: string}} Played */

/** @param {wire.frigates.Ship} ship @param {wire.frigates.Pose} pose */
const posed = (ship, pose) => ({ ...ship, ...pose, disabled: pose.armour === 1 && ship.build.armour > 1 });

/** Each seat's latest turn, the older first. @param {wire.frigates.BattleView} view @returns {Played[]} */
export const lastTurns = ({ last }) =>
  Object.entries(last ?? {})
    .flatMap(([seat, turn]) => (turn ? { ...turn, seat } : []))
    .sort((a, b) => a.turn - b.turn);

/** Both ships before the first order and after each. @param {wire.frigates.BattleView} view @param {Played} turn */
export function stepsOfTurn({ ships, rules }, { seat, ship, enemy, orders }) {
  const sides = { ship: posed(ships[seat], ship), enemy: posed(ships[enemyOf(seat)], enemy) };
  return stepsOf(sides, orders, rules);
}
