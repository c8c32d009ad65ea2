// The shapes of docs/tournaments.md.

/**
 * @typedef {"arena" | "round-robin" | "knockout"} System
 * @typedef {{code: string, status: "playing" | "over", entrants: number[], points?: number[]}} Game
 * @typedef {{entrants: (number | null)[], points: number[], winner: number | null, over: boolean}} Tie
 * @typedef {{game: string, systems: System[], computers: string[]}} Playable
 * @typedef {Pick<Tournament, "code" | "name" | "game" | "system" | "status"> & {entrants: number, yours: boolean}} Summary
 */

/**
 * @typedef {object} Standing
 * @property {number} entrant
 * @property {string} name
 * @property {number} rank
 * @property {number} points
 * @property {number} won
 * @property {number} drawn
 * @property {number} lost
 * @property {number} tiebreak
 * @property {boolean} [computer]
 * @property {boolean} [bot]
 * @property {boolean} [paused]
 * @property {number} [namesake]
 */

/**
 * @typedef {object} Tournament
 * @property {string} code
 * @property {string} name
 * @property {string} game
 * @property {System} system
 * @property {"waiting" | "playing" | "over"} status
 * @property {number | null} minutes
 * @property {number} games_each
 * @property {boolean} rated
 * @property {Standing[]} standings
 * @property {Game[]} games
 * @property {number} played
 * @property {Tie[][]} bracket
 * @property {number | null} remaining
 * @property {boolean} owner
 * @property {number | null} you
 * @property {string | null} your_game
 * @property {("enter" | "withdraw" | "start" | "end" | "remove")[]} can
 * @property {boolean} [missed]
 * @property {boolean} [removed]
 */

export {};
