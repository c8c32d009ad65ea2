// The sailing rules again, for the preview alone. A test holds them to fragata_shared/frigates.

/**
 * @typedef {wire.frigates.Turn & Pick<wire.frigates.LoggedTurn, "earlier">} Turn
 * @typedef {{ship: wire.frigates.Ship, enemy: wire.frigates.Ship}} Sides
 * @typedef {{cause: string, details: Record<string, number>}} Refused
 */

export const SIZE = 10;
export const POINTS = 15;
export const SEATS = ["west", "east"];
export const COLUMNS = "ABCDEFGHIJKLMN";
export const HEADINGS = "NESW";
const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** @type {wire.frigates.Build} */
export const MAXIMUM = { actions: 6, armour: 8, power: 4, range: 6 };
/** @type {Record<string, wire.frigates.Build>} */
export const PRESETS = {
  raider: { actions: 6, armour: 1, power: 4, range: 4 },
  ironclad: { actions: 3, armour: 7, power: 3, range: 2 },
  corvette: { actions: 6, armour: 6, power: 2, range: 1 },
  cruiser: { actions: 6, armour: 4, power: 3, range: 2 },
};

/** @param {string} seat */
export const enemyOf = (seat) => (seat === "west" ? "east" : "west");

/** Column and row, from 0. @param {string} square */
export const place = (square) => [COLUMNS.indexOf(square[0]), Number(square.slice(1)) - 1];

/** @param {number} col @param {number} row */
export const squareAt = (col, row, size = SIZE) =>
  Math.min(col, row) >= 0 && Math.max(col, row) < size ? COLUMNS[col] + (row + 1) : null;

/** @param {wire.frigates.Pose} ship @param {number} quarters Clockwise. */
const turned = (ship, quarters) => (HEADINGS.indexOf(ship.heading) + quarters) % 4;

/** @param {wire.frigates.Pose} ship @param {string} order */
export const headingAfter = (ship, order) => HEADINGS[turned(ship, { left: 3, right: 1 }[order] ?? 0)];

/** @param {wire.frigates.Pose} ship @param {number} quarters @param {number} distance */
export function squareOff(ship, quarters, distance, size = SIZE) {
  const [[col, row], [across, down]] = [place(ship.square), STEPS[turned(ship, quarters)]];
  return squareAt(col + across * distance, row + down * distance, size);
}

/** @param {wire.frigates.Pose} ship @param {number} reach */
export function lineOfFire(ship, reach) {
  const distances = Array.from({ length: 2 * reach + 1 }, (_, n) => n - reach).filter(Boolean);
  return distances.flatMap((distance) => squareOff(ship, 1, distance) ?? []);
}

/**
 * @param {Sides} sides
 * @param {string} order
 * @returns {Sides | Refused}
 */
function obey({ ship, enemy }, order) {
  if (order === "forward") {
    const square = squareOff(ship, 0, 1);
    if (!square || square === enemy.square) return { cause: square ? "collision" : "off_board", details: {} };
    return { ship: { ...ship, square }, enemy };
  }
  if (order === "fire") {
    if (!lineOfFire(ship, SIZE).includes(enemy.square)) return { cause: "not_abeam", details: {} };
    const [[col, row], [enemyCol, enemyRow]] = [place(ship.square), place(enemy.square)];
    const details = {
      distance: Math.abs(col - enemyCol) + Math.abs(row - enemyRow),
      range: ship.build.range,
    };
    if (details.distance > details.range) return { cause: "out_of_range", details };
    const armour = Math.max(0, enemy.armour - ship.build.power);
    return { ship, enemy: { ...enemy, armour, disabled: armour === 1 } };
  }
  return { ship: { ...ship, heading: headingAfter(ship, order) }, enemy };
}

/**
 * Both ships before the first order and after each one carried out, or why the turn is refused.
 * @param {Sides} sides @param {string[]} orders @param {string} rules
 * @returns {Sides[] | Refused}
 */
export function sail(sides, orders, rules) {
  const { actions } = sides.ship.build;
  if (orders.length > actions) return { cause: "no_actions", details: { actions } };
  const steps = [sides];
  for (const [done, order] of orders.entries()) {
    if (steps[done].enemy.armour === 0) break;
    if (rules === "single-shot" && orders[done - 1] === "fire") return { cause: "after_shot", details: {} };
    const next = obey(steps[done], order);
    if ("cause" in next) return next;
    steps.push(next);
  }
  return steps;
}

/** `sail`, for orders known to be legal. @param {Sides} sides @param {string[]} orders @param {string} rules */
export const stepsOf = (sides, orders, rules) => /** @type {Sides[]} */ (sail(sides, orders, rules));

/**
 * The fewest orders that reach each square.
 * @param {Sides} sides @param {number} actions
 */
export function routes(sides, actions) {
  /** @type {Map<string, string[]>} */
  const found = new Map();
  const queue = [{ sides, orders: /** @type {string[]} */ ([]) }];
  for (const { sides: here, orders } of queue) {
    if (!found.has(here.ship.square)) found.set(here.ship.square, orders);
    for (const order of orders.length < actions ? ["forward", "left", "right"] : []) {
      const there = obey(here, order);
      if (!("cause" in there)) queue.push({ sides: there, orders: [...orders, order] });
    }
  }
  found.delete(sides.ship.square);
  return found;
}

/**
 * The squares that a ship can hit on its next turn. The target never blocks it: a ship that could sail
 * through it could turn and fire from the square before.
 * @param {wire.frigates.Ship} ship
 */
export function threatened(ship) {
  if (!ship.armour || ship.disabled) return [];
  const poses = new Map([[ship.square + ship.heading, ship]]);
  for (let spent = 1; spent < ship.build.actions; spent++) {
    for (const here of [...poses.values()]) {
      const ahead = { ...here, square: squareOff(here, 0, 1) ?? here.square };
      const turns = [1, 3].map((quarters) => ({ ...here, heading: HEADINGS[turned(here, quarters)] }));
      for (const there of [ahead, ...turns]) poses.set(there.square + there.heading, there);
    }
  }
  const squares = new Set([...poses.values()].flatMap((pose) => lineOfFire(pose, ship.build.range)));
  return [...squares].filter((square) => square !== ship.square);
}
