// The shapes that Life's board works with.

/**
 * @typedef {[row: number, col: number]} Cell
 * @typedef {Omit<wire.life.Stamp, "rule">} Shape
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
 * Sends a move, and is rejected if the server refuses it.
 * @typedef {(move: object) => Promise<void>} Send
 */

export {};
