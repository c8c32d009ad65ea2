// The turns that a viewer has yet to be shown. A slow reader misses states, so any gap is asked for.

/** In milliseconds. A turn lasts this long even when nothing is animated. */
export const SHORTEST_TURN = 900;
/** With more turns than this to come, they are shown twice as fast. */
const BACKLOG = 4;

/** @template Turn */
export class TurnQueue {
  /** By number, from 1. @type {Map<number, Turn>} */
  #known = new Map();
  #newest = 0;
  #shown = 0;

  /** @param {() => Promise<Turn[]>} askAll Every turn so far. @param {(turn: Turn) => number} numberOf */
  constructor(askAll, numberOf) {
    this.askAll = askAll;
    this.numberOf = numberOf;
  }

  get behind() {
    return this.#newest - this.#shown;
  }

  get speed() {
    return this.behind > BACKLOG ? 2 : 1;
  }

  /** @param {Turn[]} turns Those in a state. */
  add(turns) {
    for (const turn of turns) this.#known.set(this.numberOf(turn), turn);
    this.#newest = Math.max(this.#newest, ...turns.map(this.numberOf));
  }

  skip() {
    this.#shown = this.#newest;
  }

  /** Passes over all but the newest few. @param {number} count */
  keep(count) {
    this.#shown = Math.max(this.#shown, this.#newest - count);
  }

  /** @param {number} count How many turns to go back. By default, to the start. */
  rewind(count = this.#shown) {
    this.#shown = Math.max(0, this.#shown - count);
  }

  /** Nothing if the viewer is up to date. Turns that cannot be had are passed over. */
  async next() {
    if (this.behind && !this.#known.has(this.#shown + 1)) {
      for (const turn of await this.askAll().catch(() => [])) this.#known.set(this.numberOf(turn), turn);
    }
    while (this.behind) {
      const turn = this.#known.get(++this.#shown);
      if (turn) return turn;
    }
  }
}
