// What happened, in sentences.

import { t } from "../../kit.js";
import { BEATS, momentsOf } from "./rules.js";

/** @typedef {import("../../kit.js").Room} Room */

/**
 * Computers often share a name, so theirs has the ship's number.
 * @param {Room} room @param {string} seat @param {import("./rules.js").Round} [round] In place of the present.
 */
export function captainOf(room, seat, round) {
  const earlier = round?.captains?.[seat];
  const occupant = earlier ?? room.state.seats[seat];
  if (occupant?.computer) return `${t(`melee.level.${occupant.name}`)} ${seat}`;
  return earlier?.name ?? room.nameAt(seat);
}

/** @param {Room} room @param {string[]} [seats] */
export const resignations = (room, seats = []) =>
  seats.map((seat) => t("melee.log.resigned", { name: captainOf(room, seat) }));

/** @param {Room} room @param {string} seat @param {wire.melee.Ship} ship */
export const shipWords = (room, seat, ship, name = captainOf(room, seat)) =>
  t("melee.web.ship", { ...ship.build, armour: ship.armour, name });

/**
 * Each sentence with the seats that it is about, and whether it tells of damage. Those come first.
 * @param {Room} room @param {import("./rules.js").Moment} moment
 */
export function events(room, { round, shots, stopped, reloading, battered, sunk }) {
  const name = (/** @type {string} */ seat) => captainOf(room, seat, round);
  /** @param {string} what @param {string[]} seats @param {boolean} harm */
  const event = (what, seats, harm, values = {}) => {
    return { words: t(`melee.log.${what}`, { name: name(seats[0]), ...values }), seats, harm };
  };
  const hits = shots.filter((shot) => shot.hit);
  const missed = [...new Set(shots.map((shot) => shot.seat))].filter(
    (seat) => !hits.some((hit) => hit.seat === seat),
  );
  const all = (/** @type {string[]} */ seats) =>
    new Intl.ListFormat(document.documentElement.lang).format(seats.map(name));
  return [
    ...hits.map(({ seat, hit = "", damage, rake }) =>
      event(rake ? "rake" : "hit", [seat, hit], true, { target: name(hit), damage }),
    ),
    ...(battered.length ? [event("storm", battered, true, { names: all(battered) })] : []),
    ...sunk.map((seat) => event("sunk", [seat], true)),
    ...Object.entries(stopped).map(([seat, by]) => event(`stopped.${by}`, [seat], false)),
    ...(missed.length
      ? [event(missed.length > 1 ? "misses" : "miss", missed, false, { names: all(missed) })]
      : []),
    ...reloading.map((seat) => event("reloading", [seat], false)),
  ];
}

/** @param {number} beat */
export const beatName = (beat) => (beat > BEATS ? t("melee.web.storm_step") : t("melee.beat", { beat }));

/** A line for each beat in which more than sailing happened. @param {Room} room @param {import("./rules.js").Round} round */
export function roundLines(room, round) {
  const lines = momentsOf(round).flatMap((moment) => {
    const words = events(room, moment).map((event) => event.words);
    return words.length ? `${beatName(moment.beat)}: ${words.join(" ")}` : [];
  });
  return lines.length ? lines : [t("melee.log.quiet")];
}
