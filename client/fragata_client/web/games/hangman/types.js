// The view of docs/hangman.md.

/**
 * @typedef {object} View
 * @property {string} pattern
 * @property {string[]} hits
 * @property {string[]} misses
 * @property {number} errors
 * @property {number} limit
 * @property {string | null} word
 * @property {"waiting" | "setting" | "guessing" | "ended"} phase
 * @property {"normal" | "bonus" | "crazy"} mode
 * @property {"solo" | "together" | "setter" | "race"} party
 * @property {string} language
 * @property {string | null} category
 * @property {number} round
 * @property {number} rounds
 * @property {string | null} to_move
 * @property {string | null} setter
 * @property {string[]} guessers
 * @property {{seat: string, letter: string, found: number} | null} last
 * @property {Record<string, number>} scores
 * @property {number} solved
 * @property {Record<string, number>} streaks
 * @property {number} bonuses
 * @property {string | null} previous
 * @property {number | null} remaining
 * @property {number[]} skipped
 * @property {number} [column]
 * @property {boolean} [cut_short]
 * @property {boolean} [lost_turn]
 * @property {Record<string, Progress>} [progress]
 * @property {number} [blanks]
 * @property {Tally} [tally]
 * @property {Tally[]} [missed]
 * @property {string} [clue]
 * @property {boolean} [own_list]
 * @property {string} [extra_letters]
 */

/** @typedef {{status: "guessing" | "solved" | "hanged", found: number, errors: number, points: number}} Progress */
/** @typedef {{word: string, played: number, missed: number}} Tally */
/** @typedef {import("../../types.js").State<View>} State */
/** @typedef {Omit<import("../../kit.js").Room, "state"> & {state: State}} Room */

export {};
