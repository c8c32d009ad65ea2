// Every round in words. A state has only the last one, and only the present captains, so the rest is asked for.

import { call } from "../../../api.js";
import { fill, h, t } from "../../../kit.js";
import { attempt, dialog } from "../../../widgets/controls.js";
import { resignations, roundLines } from "../words.js";

/** @typedef {import("../rules.js").Round} Round */

/**
 * The rounds so far, each with its captains who have since been relieved, and who resigned around it.
 * @param {import("../../../kit.js").Room} room @returns {Promise<Round[]>}
 */
export async function askRounds(room) {
  /** @type {wire.melee.Replay} */
  const { rounds, captaincies, resigned } = await call("GET", `api/rooms/${room.state.code}/ask/replay`);
  const resignedIn = (/** @type {number} */ number) =>
    Object.keys(resigned).filter((seat) => Math.max(resigned[seat], 1) === number);
  return rounds.map((played) => {
    const relieved = captaincies.filter(({ round }) => round > played.round).map(({ seat }) => seat);
    const then = captaincies.filter(({ seat, round }) => relieved.includes(seat) && round <= played.round);
    return {
      ...played,
      captains: Object.fromEntries(then.map((each) => [each.seat, each])),
      resignedBefore: played.round === 1 ? resignedIn(1) : [],
      resignedAfter: resignedIn(played.round + 1),
    };
  });
}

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
    if (this.#newest) await attempt(fillGaps);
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
        ...[
          ...resignations(this.room, round.resignedBefore),
          ...roundLines(this.room, round),
          ...resignations(this.room, round.resignedAfter),
        ].map((line) => h("p", {}, line)),
      );
    fill(this.#list, ...newestFirst.map(entry));
  }
}
