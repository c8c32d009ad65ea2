// What happened, in sentences.

import { t } from "../../kit.js";
import { BEATS, momentsOf } from "./rules.js";

/** @typedef {import("../../kit.js").Room} Room */

/** Computers often share a name, so theirs has the ship's number. @param {Room} room @param {string} seat */
export function captainOf(room, seat) {
  const occupant = room.state.seats[seat];
  return occupant?.computer ? `${t(`melee.level.${occupant.name}`)} ${seat}` : room.nameAt(seat);
}

/** @param {Room} room @param {string} seat @param {import("./rules.js").Ship} ship */
export const shipWords = (room, seat, ship) =>
  t("melee.web.ship", { ...ship.build, armour: ship.armour, name: captainOf(room, seat) });

/**
 * Each sentence with the seats that it is about, and whether it tells of damage. Those come first.
 * @param {Room} room @param {import("./rules.js").Moment} moment
 */
export function events(room, { shots, stopped, reloading, battered, sunk }) {
  const name = (/** @type {string} */ seat) => captainOf(room, seat);
  /** @param {string} what @param {string[]} seats @param {boolean} harm */
  const event = (what, seats, harm, values = {}) => {
    return { words: t(`melee.log.${what}`, { name: name(seats[0]), ...values }), seats, harm };
  };
  const hits = shots.filter((shot) => shot.hit);
  const missed = new Set(
    shots.map((shot) => shot.seat).filter((seat) => !hits.some((hit) => hit.seat === seat)),
  );
  return [
    ...hits.map(({ seat, hit = "", damage, rake }) =>
      event(rake ? "rake" : "hit", [seat, hit], true, { target: name(hit), damage }),
    ),
    ...(battered.length ? [event("storm", battered, true, { names: battered.map(name).join(", ") })] : []),
    ...sunk.map((seat) => event("sunk", [seat], true)),
    ...Object.entries(stopped).map(([seat, by]) => event(`stopped.${by}`, [seat], false)),
    ...[...missed].map((seat) => event("miss", [seat], false)),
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
