// What the battle and its replay both show: the fleet, the chart, the round and a caption.

import { h, redraw, t } from "../../../kit.js";
import { Chart } from "../chart.js";
import { BEATS, momentsOf } from "../rules.js";
import { beatName, captainOf, events, resignations } from "../words.js";
import { fleetList } from "./fleet.js";

/** @typedef {import("../rules.js").Ships} Ships */
/** @typedef {import("../rules.js").Moment} Moment */

export class Scene {
  title = h("p", { class: "status" });
  caption = h("p", { class: "caption" });

  /**
   * @param {import("../../../kit.js").Room} room
   * @param {(square: string) => void} onSquare @param {(seat: string) => void} onShip
   */
  constructor(room, onSquare, onShip) {
    this.room = room;
    this.chart = new Chart(room.state.view, onSquare);
    this.fleet = fleetList(room, onShip);
  }

  /**
   * @param {Ships} ships A round lists only those that began it afloat. @param {number[]} storms Now and next.
   * @param {Parameters<Scene["fleet"]["show"]>[1]} now
   */
  draw(ships, [storm, next = storm], now) {
    this.chart.draw(ships, this.room.state.you);
    this.chart.drawStorm(storm, next);
    this.#list(ships, now);
    const afloat = Object.entries(ships).filter(([, ship]) => ship.armour);
    this.chart.describe([
      ...afloat.map(
        ([seat, ship]) => `${captainOf(this.room, seat, now.round)}: ${t("frigates.position", ship)}.`,
      ),
      ...(storm ? [t("melee.web.storm", { count: storm })] : []),
    ]);
  }

  /** @param {number} round @param {string} words */
  head(round, words, yours = false) {
    this.title.classList.toggle("yours", yours);
    redraw(this.title, [round, words], () => [t("melee.round", { round }), h("span", {}, words)]);
  }

  /** @param {string} words */
  say(words) {
    redraw(this.caption, words, () => [h("span", {}, words)]);
  }

  /** @param {Moment} moment */
  async play(moment) {
    const { before, after, orders, round } = moment;
    this.draw(before, [round.storm], { orders, round });
    this.#headBeat(moment);
    await this.chart.playBack(moment, () => {
      this.#list(after, { orders, round });
      // A beat of plain sailing leaves the words before it to be read.
      if (this.#words(moment) || moment.beat === 1) this.say(this.#words(moment));
    });
  }

  /** How a step ended, without its animation. @param {Moment} moment */
  still(moment) {
    this.draw(moment.after, [moment.round.storm], { orders: moment.orders, round: moment.round });
    this.chart.drawOutcome(moment);
    this.#headBeat(moment);
    this.say(this.#words(moment));
  }

  /** @param {Ships} ships @param {Parameters<Scene["fleet"]["show"]>[1]} now */
  #list(ships, now) {
    /** @type {[string, wire.melee.Ship][]} */
    const all = Object.entries(this.room.state.view.ships);
    const withSunk = all.map(([seat, ship]) => [seat, ships[seat] ?? { ...ship, armour: 0 }]);
    this.fleet.show(Object.fromEntries(withSunk), now);
  }

  /** @param {Moment} moment */
  #headBeat({ round, beat }) {
    this.head(round.round, beat > BEATS ? beatName(beat) : `${beatName(beat)} / ${BEATS}`);
  }

  /** A caption is short, so damage comes first, and the viewer's own before others'. @param {Moment} moment */
  #words(moment) {
    /** @param {ReturnType<typeof events>[number]} event */
    const weight = ({ harm, seats }) => 2 * Number(harm) + Number(seats.includes(this.room.state.you ?? ""));
    const sorted = events(this.room, moment).sort((a, b) => weight(b) - weight(a));
    const { round, beat } = moment;
    const before = beat === 1 ? round.resignedBefore : [];
    const after = beat === momentsOf(round).at(-1)?.beat ? round.resignedAfter : [];
    const words = sorted.map((event) => event.words);
    return [...resignations(this.room, before), ...words, ...resignations(this.room, after)].join(" ");
  }
}
