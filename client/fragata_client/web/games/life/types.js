// Life's shapes on the wire: fragata_shared/life/wire.py.

/**
 * @typedef {[row: number, col: number]} Cell
 * @typedef {{rows: number, cols: number, cells: Cell[]}} Shape
 * @typedef {Shape & {id: string, kind: string}} Pattern
 * @typedef {{patterns: Pattern[], rules: Record<string, string>, max_side: number}} Library
 * @typedef {{top: number, left: number, rows: number, cols: number}} Area
 */

/**
 * Pixels of 2^zoom cells a side, from the pixel at `top` and `left`. A board's has a bit for each, and a window's
 * a byte. A `fitted` window holds every live cell.
 * @typedef {{top: bigint, left: bigint, zoom: number, rows: number, cols: number}} Pixels
 * @typedef {Pixels & {generation: bigint, population: bigint, fitted?: boolean}} Facts
 * @typedef {Facts & {bits: Uint8Array, shades?: undefined}} BoardPicture
 * @typedef {Facts & {shades: Uint8Array, bits?: undefined}} WindowPicture
 * @typedef {BoardPicture | WindowPicture} Picture
 */

/**
 * @typedef {object} View
 * @property {number | null} rows
 * @property {number | null} cols
 * @property {string} rule
 * @property {string} edges
 * @property {number} generation
 * @property {number} population
 * @property {boolean} running
 * @property {number} speed
 * @property {number} reached
 * @property {{kind: string, since: number, period: number, speed?: string, direction?: string} | null} fate
 * @property {number | null} goal
 * @property {number} last_edit
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {[generation: number, population: number][]} chart
 * @property {number | null} reached_edge
 * @property {(number | string)[] | null} bounds
 * @property {Record<string, string>} exact
 * @property {number | null} outgrown
 * @property {string} name
 * @property {string[]} comments
 * @property {string} library
 */

/**
 * Sends a move, and is rejected if the server refuses it.
 * @typedef {(move: object) => Promise<void>} Send
 */

export {};
