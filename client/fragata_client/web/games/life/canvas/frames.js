// Turns a socket's frames into pictures. fragata_shared/frames.py gives the format.

/** @typedef {import("../types.js").Picture} Picture */

const HEADER = 25;
const KEPT = 2;
const MAX_BACKLOG = 45;

/** @param {ArrayBuffer} data */
function parse(data) {
  const header = new DataView(data);
  return {
    top: 0n,
    left: 0n,
    zoom: 0,
    rows: header.getUint16(1),
    cols: header.getUint16(3),
    number: header.getUint32(5),
    base: header.getUint32(9),
    generation: header.getBigUint64(13),
    population: BigInt(header.getUint32(21)),
    cells: new Uint8Array(data, HEADER),
  };
}

/** @param {BufferSource} cells */
export async function inflate(cells) {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  const [bits] = await Promise.all([
    new Response(readable).arrayBuffer(),
    writer.write(cells),
    writer.close(),
  ]);
  return new Uint8Array(bits);
}

/**
 * The cell is counted from the picture's corner. A picture that is zoomed out tells of no cell.
 * @param {Picture} picture @param {import("../types.js").Cell} cell
 */
export function isAlive({ bits, shades, zoom, rows, cols }, [row, col]) {
  if (zoom || row < 0 || col < 0 || row >= rows || col >= cols) return false;
  return Boolean(
    shades ? shades[row * cols + col] : (bits[row * ((cols + 7) >> 3) + (col >> 3)] >> (col & 7)) & 1,
  );
}

export class FrameReader {
  /** @type {ReturnType<typeof parse>[]} */
  #backlog = [];
  /** Newest first. @type {{number: number, bits: Uint8Array}[]} */
  #kept = [];
  #reading = false;
  #awaitingWhole = true;

  /**
   * @param {(picture: Picture) => void} show
   * @param {() => void} startAgain Asks the server for a whole frame.
   */
  constructor(show, startAgain) {
    this.show = show;
    this.startAgain = startAgain;
  }

  /** @param {ArrayBuffer} data */
  add(data) {
    const frame = parse(data);
    if (frame.base && this.#awaitingWhole) return;
    this.#awaitingWhole = false;
    // After two whole frames in a row, nothing can refer to an earlier one.
    if (!frame.base && this.#backlog.at(-1)?.base === 0) this.#backlog = this.#backlog.slice(-1);
    if (this.#backlog.push(frame) > MAX_BACKLOG) this.#skipAhead();
    else if (!this.#reading) this.#read();
  }

  #skipAhead() {
    this.#backlog = [];
    this.#awaitingWhole = true;
    this.startAgain();
  }

  async #read() {
    this.#reading = true;
    try {
      for (let frame = this.#backlog.shift(); frame; frame = this.#backlog.shift()) {
        const { cells, number, base, ...facts } = frame;
        const before = base ? this.#kept.find((kept) => kept.number === base)?.bits : null;
        if (before === undefined) return this.#skipAhead();
        const bits = await inflate(cells);
        if (before) for (let at = 0; at < bits.length; at++) bits[at] ^= before[at];
        this.#kept = [{ number, bits }, ...this.#kept].slice(0, KEPT);
        this.show({ ...facts, bits });
      }
    } finally {
      this.#reading = false;
    }
  }
}
