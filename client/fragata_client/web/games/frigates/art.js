// Drawings. A square is 10 units wide, and a ship is drawn around the origin, heading north.

import { svg } from "../../kit.js";
import { shape } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { COLUMNS, SIZE } from "./rules.js";

const HULL = "M0-4.9Q2.5-2 2.2 1.5L1.8 4.3H-1.8L-2.2 1.5Q-2.5-2 0-4.9Z";

/** The two ships differ in their sails as well as their colour. @param {string} seat */
export function shipArt(seat) {
  const sail = (/** @type {number[]} */ [y, half]) =>
    shape("sail", `M${-half} ${y}Q0 ${y - 3.4} ${half} ${y}Q0 ${y - 0.5} ${-half} ${y}Z`);
  return svg(
    "g",
    { class: `ship ${seat}` },
    shape("guns", "M-3 1.1h6M-2.8 3.2h5.6"),
    shape("hull", HULL),
    shape("deck", "M0-2.6Q1.5-1 1.3 1.5L1 3.6H-1L-1.3 1.5Q-1.5-1 0-2.6Z"),
    ...[
      [2.8, 3],
      [0.4, 3.7],
    ].map(sail),
    shape("damage", "M-2 3.8l1.5-2.2-.8-1.2L.9-1.5.2-2.6"),
  );
}

/** @param {string} seat */
export const emblem = (seat) =>
  svg("svg", { class: "emblem", viewBox: "-5.5 -5.5 11 11", "aria-hidden": true }, shipArt(seat));

/** A broadside: the squares that a ship's guns reach. @param {string} seat @param {number} x @param {number} y */
export function reachMark(seat, x, y, plus = seat === "west") {
  const sign = plus ? `M${x - 1.3} ${y}h2.6M${x} ${y - 1.3}v2.6` : `M${x - 1} ${y - 1}l2 2m0-2l-2 2`;
  return svg(
    "g",
    { class: `reach ${seat}` },
    svg("rect", { x: x - 5, y: y - 5, width: 10, height: 10 }),
    shape("", sign),
  );
}

export const burstArt = () =>
  shape("burst", "M0-5l1.3 3L4.5-3.5 3-.5 5 1.5 2 2 1.5 5-.5 2.7-3.5 4-2.7 1-5-1-2-1.8Z");

export function seaArt(size = SIZE) {
  const side = size * 10;
  const lines = Array.from({ length: size }, (_, n) => n * 10);
  const points = [0, 90, 180, 270, 45, 135, 225, 315].reverse().map((angle) => {
    const transform = `rotate(${angle}) scale(${angle % 90 ? 0.6 : 1})`;
    return svg("g", { transform }, shape("dark", "M0 0V-17L2.6-2.6Z"), shape("", "M0 0V-17L-2.6-2.6Z"));
  });
  return svg(
    "g",
    {},
    svg("rect", { class: "sea", width: side, height: side }),
    svg(
      "g",
      { transform: `scale(${size / SIZE})` },
      shape("shoal", "M0 0H31C27 8 19 6 15 13S5 19 0 25ZM100 100H66C72 91 80 96 85 88S95 84 100 77Z"),
      shape("shoal", "M0 0H18C15 5 11 3 8 8S3 11 0 14ZM100 100H81C85 95 88 98 92 93S97 91 100 88Z"),
      svg(
        "g",
        { class: "rose", transform: "translate(50 50)" },
        svg("circle", { r: 12 }),
        svg("circle", { r: 13 }),
        ...points,
      ),
    ),
    shape("grid", lines.map((n) => `M${n} 0V${side}M0 ${n}H${side}`).join("")),
    shape("frame", `M-1-1H${side + 1}V${side + 1}H-1ZM0 0H${side}V${side}H0Z`),
    shape("bars", `M0-.5h${side}m.5.5v${side}m-.5.5H0m-.5-.5V0`),
    ...lines.map((n, index) => svg("text", { x: n + 5, y: -2.2 }, COLUMNS[index])),
    ...lines.map((n, index) => svg("text", { x: -3.3, y: n + 6 }, String(index + 1))),
  );
}

/** @type {Record<string, string>} */
const ORDER_PATHS = {
  left: "M17 20v-7q0-4-4-4H5M9 4L4 9l5 5",
  forward: "M12 20V4M6 10l6-6 6 6",
  right: "M7 20v-7q0-4 4-4h8M15 4l5 5-5 5",
  hold: "M12 7v14M8 11h8M4 14q1 7 8 7t8-7M12 3a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  fire: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14M12 2v6M12 16v6M2 12h6M16 12h6",
};

/** @param {string} order */
export const orderIcon = (order) => icon({ path: ORDER_PATHS[order] });
