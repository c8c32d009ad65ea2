// The two captains' plates, and the words for a turn.

import { h } from "../dom.js";
import { t } from "../text.js";
import { emblem } from "./art.js";
import { enemyOf } from "./rules.js";

/** @param {number} filled @param {number} count */
export const pips = (filled, count) =>
  h(
    "span",
    { class: "pips", "aria-hidden": true },
    ...Array.from({ length: count }, (_, n) => h("i", { class: n < filled && "on" })),
  );

/**
 * @param {import("../room.js").Room} room @param {string} seat
 * @param {import("./rules.js").Ship} ship @param {boolean} moving @param {HTMLElement} [clock]
 */
export function plate(room, seat, ship, moving, clock) {
  const notes = [
    seat === room.state.you && t("seat.you"),
    !room.state.result && room.presence.away.includes(seat) && t("seat.away"),
    ship.armour === 0 && t("frigates.sunk"),
    ship.disabled && t("frigates.disabled"),
  ].filter(Boolean);
  const armour = `${ship.armour}/${ship.build.armour}`;
  return h(
    "div",
    { class: `plate ${seat}`, "aria-current": moving },
    emblem(seat),
    h(
      "p",
      { class: "name" },
      h("strong", {}, room.nameAt(seat)),
      notes.length > 0 && h("small", {}, notes.join(", ")),
    ),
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

/** @param {string[]} orders */
export const inWords = (orders) =>
  orders.map((order) => t(`order.${order}`)).join(", ") || t("analysis.pass");

/** @param {import("../room.js").Room} room @param {import("./rules.js").Verdict} verdict */
export function verdictOf(room, { winner, turns }) {
  if (!winner) return t("verdict.draw");
  return t(turns ? "verdict.win" : "verdict.over", { name: room.nameAt(winner), count: turns });
}

/**
 * @param {string} seat @param {import("./rules.js").Turn} turn
 * @param {import("./rules.js").Sides} after
 */
export function describe(seat, turn, { ship, enemy }) {
  const orders = inWords(turn.orders);
  const line = t(turn.orders.length ? "log.turn" : "log.pass", {
    turn: turn.turn,
    seat,
    orders,
    square: ship.square,
  });
  const damage = turn.enemy.armour - enemy.armour;
  if (!damage) return line;
  const harm = enemy.armour === 0 ? "log.sunk" : enemy.disabled ? "log.disabled" : "log.hit";
  return `${line} — ${t(harm, { seat: enemyOf(seat), damage, armour: enemy.armour })}`;
}
