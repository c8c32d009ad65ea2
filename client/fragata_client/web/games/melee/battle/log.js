// Every round in words. A state has only the last one, so any that were missed are asked for.

import { call } from "../../../api.js";
import { h, redraw, t } from "../../../kit.js";
import { attempt, dialog } from "../../../widgets/controls.js";
import { roundLines } from "../words.js";

/** @typedef {import("../rules.js").Round} Round */

/** @param {import("../../../kit.js").Room} room @returns {Promise<Round[]>} */
export const askRounds = async (room) =>
  (await call("GET", `api/rooms/${room.state.code}/ask/replay`)).rounds;

export class Log {
  #list = h("ol", {
    class: "log rounds",
    tabindex: 0,
    "aria-label": t("frigates.log"),
    "data-empty": t("melee.web.log.empty"),
  });
  /** @type {Map<number, Round>} */
  #rounds = new Map();
  #newest = 0;

  /** @param {import("../../../kit.js").Room} room */
  constructor(room) {
    this.room = room;
  }

  /** Adds a round that has been shown, and says whether it is new. @param {Round} round */
  write(round) {
    if (round.round <= this.#newest) return false;
    this.#newest = round.round;
    this.#rounds.set(round.round, round);
    if (this.#list.isConnected) this.#draw();
    return true;
  }

  async open() {
    const fillGaps = async () => {
      for (const round of (await askRounds(this.room)).slice(0, this.#newest))
        this.#rounds.set(round.round, round);
    };
    if (this.#rounds.size < this.#newest) await attempt(fillGaps);
    this.#draw();
    dialog(t("frigates.log"), this.#list);
  }

  #draw() {
    const newestFirst = [...this.#rounds.values()].sort((a, b) => b.round - a.round);
    const entry = (/** @type {Round} */ round) =>
      h(
        "li",
        {},
        h("h3", {}, t("melee.round", round)),
        ...roundLines(this.room, round).map((line) => h("p", {}, line)),
      );
    redraw(this.#list, this.#rounds.size, () => newestFirst.map(entry));
  }
}
