// One ship's plan, for the preview alone: the server plays the round. A test holds it to fragata_shared/melee.

import { headingAfter, place, squareOff } from "../frigates/rules.js";

/**
 * @typedef {Record<string, wire.melee.Ship>} Ships
 * @typedef {Pick<wire.melee.BattleView, "size" | "islands">} Waters
 * @typedef {Omit<wire.melee.Beat, "ships">} Happenings
 */

/**
 * What `askRounds` adds to a round.
 * @typedef {object} Crews
 * @property {Record<string, wire.melee.Captaincy>} [captains] Those who have since been relieved.
 * @property {string[]} [resignedBefore]
 * @property {string[]} [resignedAfter]
 * @typedef {wire.melee.Round & Crews} Round
 */

export const BEATS = 6;

/** @param {Waters} sea @param {string} square */
export const ring = ({ size }, square) => Math.min(...place(square).flatMap((n) => [n, size - 1 - n]));

/** What keeps a ship from sailing forward, other ships aside. @param {Waters} sea @param {wire.frigates.Pose} ship */
export function obstacle(sea, ship) {
  const ahead = squareOff(ship, 0, 1, sea.size);
  if (!ahead) return "edge";
  return sea.islands.includes(ahead) ? "island" : null;
}

/** @param {Waters} sea @param {wire.melee.Ship} ship @param {string} order @returns {wire.melee.Ship} */
function obey(sea, ship, order) {
  if (order !== "forward") return { ...ship, heading: headingAfter(ship, order) };
  return obstacle(sea, ship) ? ship : { ...ship, square: String(squareOff(ship, 0, 1, sea.size)) };
}

/** The ship before her first order and after each, if no other is in her way. @param {Waters} sea @param {wire.melee.Ship} ship @param {string[]} orders */
export function course(sea, ship, orders) {
  const steps = [ship];
  for (const [done, order] of orders.entries()) steps.push(obey(sea, steps[done], order));
  return steps;
}

/** The water that her guns reach, to port and to starboard, nearest first. @param {Waters} sea @param {wire.melee.Ship} ship */
export function lanes(sea, ship) {
  return [3, 1].map((side) => {
    const lane = [];
    while (lane.length < ship.build.range) {
      const square = squareOff(ship, side, lane.length + 1, sea.size);
      if (!square || sea.islands.includes(square)) break;
      lane.push(square);
    }
    return lane;
  });
}

/** The fewest orders that reach each square. @param {Waters} sea @param {wire.melee.Ship} ship @param {number} actions */
export function routes(sea, ship, actions) {
  /** @type {Map<string, string[]>} */
  const found = new Map();
  const queue = [{ here: ship, orders: /** @type {string[]} */ ([]) }];
  for (const { here, orders } of queue) {
    if (!found.has(here.square)) found.set(here.square, orders);
    for (const order of orders.length < actions ? ["forward", "left", "right"] : [])
      queue.push({ here: obey(sea, here, order), orders: [...orders, order] });
  }
  found.delete(ship.square);
  return found;
}

/**
 * One step of a playback: a beat, or the storm, which counts as the seventh.
 * @typedef {Happenings & {round: Round, beat: number, before: Ships, after: Ships, orders: Record<string, string>, battered: string[]}} Moment
 */

/** A round's steps, without the beats at its end in which every ship holds. @param {Round} round */
export function momentsOf(round) {
  /** @type {Moment[]} */
  const moments = [];
  let ships = round.ships;
  /** @param {Omit<Moment, "round" | "before" | "after">} moment @param {[string, Partial<wire.frigates.Pose>][]} changes */
  const add = (moment, changes) => {
    const before = ships;
    ships = { ...before };
    for (const [seat, change] of changes) ships[seat] = { ...before[seat], ...change };
    moments.push({ ...moment, round, before, after: ships });
  };
  const lastOrders = Object.values(round.orders).map((given) =>
    given.map((order) => order !== "hold").lastIndexOf(true),
  );
  for (const [n, beat] of round.beats.slice(0, Math.max(0, ...lastOrders) + 1).entries()) {
    const orders = Object.fromEntries(
      Object.keys(beat.ships).map((seat) => [seat, round.orders[seat][n] ?? "hold"]),
    );
    add({ ...beat, beat: n + 1, orders, battered: [] }, Object.entries(beat.ships));
  }
  const { battered, foundered: sunk } = round;
  if (battered.length) {
    const storm = { beat: BEATS + 1, orders: {}, stopped: {}, shots: [], reloading: [], battered, sunk };
    add(
      storm,
      battered.map((seat) => [seat, { armour: ships[seat].armour - 1 }]),
    );
  }
  return moments;
}
