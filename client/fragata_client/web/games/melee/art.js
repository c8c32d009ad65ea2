// Melee's own drawings; the ships and the sea are the duel's. A square is 10 units wide.

import { h, svg } from "../../kit.js";
import { shape } from "../../widgets/dom.js";
import { place } from "../frigates/rules.js";
import { centre } from "../frigates/sea.js";

/** The class that gives a seat its colours. @param {string} seat */
export const colours = (seat) => `fleet-${seat}`;

/** A ship's number, which tells her apart without colour. @param {string} seat */
export const badge = (seat) => h("b", { class: `badge ${colours(seat)}` }, seat);

/** The same on the chart. @param {string} seat */
export const numberArt = (seat) =>
  svg("g", {}, svg("g", { class: "number" }, svg("circle", { r: 2.3 }), svg("text", { y: 1.4 }, seat)));

/** @param {wire.melee.Ship} ship */
export function armourArt({ armour, build }) {
  const width = 1.1;
  return Array.from({ length: build.armour }, (_, n) =>
    svg("rect", { class: n < armour && "on", x: (n - build.armour / 2) * width, y: 5.4, width, height: 1.3 }),
  );
}

/** Neighbouring islands are mirrored, so that they do not look stamped. @param {string} square */
export function islandArt(square) {
  const [col, row] = place(square);
  return svg(
    "g",
    { class: "island", transform: `translate(${centre(square)})` },
    shape("sand", "M-4.4-1Q-4.6-4.3-1.2-4.2Q1-5 3-3.6Q5-2.4 4.3 .6Q4.8 3.8 1.4 4.2Q-1 5-3 3.6Q-4.9 2-4.4-1Z"),
    svg(
      "g",
      { transform: `scale(${(col + row) % 2 ? -1 : 1} 1)` },
      shape("hill", "M-3.2 2.2L-.8-2.8.8 0 1.7-1.2 3.3 2.2Q0 3.2-3.2 2.2Z"),
      shape("shade", "M-.8-2.8L.8 0 .2 2.7-1 2.6Z"),
    ),
  );
}

/** @param {number} size @param {number} rings */
const inside = (size, rings) => {
  const side = Math.max(0, size - 2 * rings) * 10;
  return `M${rings * 10} ${rings * 10}h${side}v${side}h${-side}Z`;
};

/** Slashes of rain on each square of some rings. @param {number} size @param {number} from @param {number} to @param {string} slashes */
function rain(size, from, to, slashes) {
  const squares = Array.from({ length: size * size }, (_, n) => [n % size, Math.floor(n / size)]);
  const wet = squares.filter((square) => {
    const ring = Math.min(...square.flatMap((n) => [n, size - 1 - n]));
    return from <= ring && ring < to;
  });
  return shape("rain", wet.map(([col, row]) => `M${col * 10} ${row * 10}${slashes}`).join(""));
}

/** The rings that the storm covers, and those that it takes next. @param {number} size @param {number} now @param {number} next */
export const stormArt = (size, now, next) => [
  next > now &&
    svg(
      "g",
      { class: "storm coming" },
      shape("cloud", inside(size, now) + inside(size, next)),
      rain(size, now, next, "m6 3.5l-1.5 3"),
      shape("front", inside(size, next)),
    ),
  now > 0 &&
    svg(
      "g",
      { class: "storm here" },
      shape("cloud", inside(size, 0) + inside(size, now)),
      rain(size, 0, now, "m3.5 1l-1.5 3m6-1.5l-1.5 3m-1.5.5l-1.5 3"),
      shape("front", inside(size, now)),
    ),
];

export const boltArt = () => shape("burst", "M1.5-11L-3-3.5H0L-1.5 2 3.5-5.5H.5L3.5-11Z");
