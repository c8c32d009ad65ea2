// The two captains' plates, and the words for a turn.

import { h, t } from "../../../kit.js";
import { pips } from "../../../widgets/controls.js";
import { emblem } from "../art.js";
import { enemyOf } from "../rules.js";

/**
 * @param {import("../../../kit.js").Room} room @param {string} seat
 * @param {wire.frigates.Ship} ship @param {boolean} moving @param {HTMLElement} [clock]
 */
export function plate(room, seat, ship, moving, clock) {
  // There is room for one, so the most pressing comes first.
  const note = [
    !room.state.result && room.presence.away.includes(seat) && "seat.away",
    ship.armour === 0 && "frigates.sunk",
    ship.disabled && "frigates.disabled",
    seat === room.state.you && "seat.you",
  ].find(Boolean);
  const armour = `${ship.armour}/${ship.build.armour}`;
  return h(
    "div",
    { class: `plate ${seat}`, "aria-current": moving },
    emblem(seat),
    h("p", { class: "name" }, h("strong", {}, room.nameAt(seat)), note && h("small", {}, t(note))),
    h(
      "p",
      { class: "armour" },
      h("span", { class: "visually-hidden" }, t("attribute.armour")),
      pips(ship.armour, ship.build.armour),
      armour,
    ),
    h("small", { class: "build" }, t("frigates.web_stats", ship.build)),
    clock,
  );
}

/**
 * The room with the captains that it had at that turn. It is only for reading names and the state.
 * @param {import("../../../kit.js").Room} room @param {Pick<wire.frigates.LoggedTurn, "earlier">} [turn]
 * @returns {import("../../../kit.js").Room}
 */
export function roomAt(room, turn) {
  if (!turn?.earlier) return room;
  const { seats, you } = room.state;
  const state = {
    ...room.state,
    seats: { ...seats, ...turn.earlier },
    you: you && turn.earlier[you] ? null : you,
  };
  return Object.assign(Object.create(room), { state });
}

/** @param {string[]} orders */
export const inWords = (orders) =>
  orders.map((order) => t(`order.${order}`)).join(", ") || t("analysis.pass");

/** @param {import("../../../kit.js").Room} room @param {wire.frigates.Verdict} verdict */
export function forecast(room, { winner, turns, by_limit }) {
  if (!winner) return t(by_limit ? "verdict.by_limit" : "verdict.draw");
  return t(turns ? "verdict.win" : "verdict.over", { name: room.nameAt(winner), count: turns });
}

/**
 * A line of the log.
 * @param {import("../../../kit.js").Room} room @param {string} seat @param {import("../rules.js").Turn} turn
 * @param {import("../rules.js").Sides} after
 */
export function describe(room, seat, turn, { ship, enemy }) {
  const line = `${turn.turn}. ${roomAt(room, turn).nameAt(seat)}: ${inWords(turn.orders)} (${ship.square})`;
  const damage = turn.enemy.armour - enemy.armour;
  if (!damage) return line;
  const harm = enemy.armour === 0 ? "sunk" : enemy.disabled ? "disabled" : "hit";
  const values = { name: roomAt(room, turn).nameAt(enemyOf(seat)), damage, armour: enemy.armour };
  return `${line} — ${t(`frigates.web.log.${harm}`, values)}`;
}
