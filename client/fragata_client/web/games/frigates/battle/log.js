// The battle's log. A state has only the last two turns, so any that were missed are asked for.

import { call } from "../../../api.js";
import { h, t } from "../../../kit.js";
import { dialog, quietly } from "../../../widgets/controls.js";
import { pause } from "../../../widgets/dom.js";

/** @typedef {import("../rules.js").Turn} Turn */

const ASK_AGAIN_AFTER = 5000;

const list = () => h("ol", { class: "log", tabindex: 0, "aria-label": t("frigates.log") });

export class Log {
  element = list();
  /** A copy, for screens that have no room for the log beside the chart. */
  #copy = list();
  /** By turn. @type {Map<number, HTMLElement>} */
  #lines = new Map();
  #newest = 0;
  #asking = false;

  /** @param {import("../../../kit.js").Room} room @param {(seat: string, turn: Turn) => string} describe */
  constructor(room, describe) {
    this.room = room;
    this.describe = describe;
  }

  /** Returns the turn in words, unless it was here already. @param {string} seat @param {Turn} turn */
  write(seat, turn) {
    if (this.#lines.has(turn.turn)) return null;
    const line = this.#keep(seat, turn);
    this.#newest = turn.turn;
    this.element.prepend(line);
    if (this.#copy.isConnected) this.#copy.prepend(line.cloneNode(true));
    this.#fillGaps();
    return line.textContent;
  }

  open() {
    this.#copy.dataset.empty = t("frigates.web.log.empty");
    this.#copyLines();
    dialog(t("frigates.log"), this.#copy);
  }

  /** @param {string} seat @param {Turn} turn */
  #keep(seat, turn) {
    const line = h("li", { class: seat }, this.describe(seat, turn));
    this.#lines.set(turn.turn, line);
    return line;
  }

  #copyLines() {
    this.#copy.replaceChildren(...[...this.element.children].map((line) => line.cloneNode(true)));
  }

  async #fillGaps() {
    if (this.#asking) return;
    this.#asking = true;
    while (this.#lines.size < this.#newest) {
      await quietly(() => this.#ask());
      if (this.#lines.size < this.#newest) await pause(ASK_AGAIN_AFTER);
    }
    this.#asking = false;
  }

  async #ask() {
    const { turns } = await call("GET", `api/rooms/${this.room.state.code}/ask/log`);
    // Later turns are written as they are played back.
    for (const turn of turns.slice(0, this.#newest)) this.#keep(turn.seat, turn);
    this.element.replaceChildren(...[...this.#lines].sort(([a], [b]) => b - a).map(([, line]) => line));
    this.#copyLines();
  }
}
