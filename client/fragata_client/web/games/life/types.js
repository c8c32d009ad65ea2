// Life's shapes on the wire: fragata_shared/life/wire.py.

/**
 * @typedef {[row: number, col: number]} Cell
 * @typedef {{rows: number, cols: number, cells: Cell[]}} Shape
 * @typedef {Shape & {id: string, kind: string}} Pattern
 * @typedef {{patterns: Pattern[], rules: Record<string, string>, max_side: number}} Library
 * @typedef {{rows: number, cols: number, generation: number, population: number, bits: Uint8Array}} Picture
 */

/**
 * @typedef {object} View
 * @property {number} rows
 * @property {number} cols
 * @property {string} rule
 * @property {string} edges
 * @property {number} generation
 * @property {number} population
 * @property {boolean} running
 * @property {number} speed
 * @property {number} reached
 * @property {{kind: string, since: number, period: number} | null} fate
 * @property {number | null} goal
 * @property {number} last_edit
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {[generation: number, population: number][]} chart
 */

/**
 * Sends a move, and is rejected if the server refuses it.
 * @typedef {(move: object) => Promise<void>} Send
 */

export {};
