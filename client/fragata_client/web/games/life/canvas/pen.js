// Drawing, erasing and stamping: shown at once, and sent a stroke at a time.

import { announce, t } from "../../../kit.js";
import { clamp } from "./camera.js";
import { isAlive } from "./frames.js";

/** @typedef {import("../types.js").Cell} Cell */
/** @typedef {import("./canvas.js").Marks} Marks */
/** @typedef {"move" | "draw" | "erase" | "stamp"} Tool */

/** The most cells that one `draw` may hold. */
const MAX_STROKE = 20_000;

export class Pen {
  /** @type {Tool} */
  tool = "move";
  /** Whether a stamp goes on at the opposite edge. */
  wraps = false;
  /** @type {import("../types.js").Shape} */
  shape = { rows: 0, cols: 0, cells: [] };
  /** @type {Cell | null} */
  #cursor = null;
  /** @type {Marks | null} */
  #stroke = null;
  /** Strokes that no picture shows yet, and whether the server has taken each. @type {Map<Marks, boolean>} */
  #sent = new Map();

  /**
   * @param {import("./canvas.js").BoardCanvas} canvas
   * @param {(drawing: object) => Promise<boolean>} draw Says whether the server has taken it.
   */
  constructor(canvas, draw) {
    this.canvas = canvas;
    this.draw = draw;
    canvas.marks = () => [...this.#sent.keys(), this.#stroke ?? { cells: this.#under(), ink: "ghost" }];
  }

  /** @param {Tool} tool */
  take(tool, shape = this.shape) {
    Object.assign(this, { tool, shape });
    this.cancel();
    if (tool === "stamp") this.moveTo(this.canvas.camera.cellAt());
  }

  /** A quarter turn clockwise. */
  rotate() {
    const { rows, cols, cells } = this.shape;
    this.shape = { rows: cols, cols: rows, cells: cells.map(([row, col]) => [col, rows - 1 - row]) };
    this.moveTo(this.#cursor ?? this.canvas.camera.cellAt());
  }

  flip() {
    const { rows, cols, cells } = this.shape;
    this.shape = { rows, cols, cells: cells.map(([row, col]) => [row, cols - 1 - col]) };
    this.moveTo(this.#cursor ?? this.canvas.camera.cellAt());
  }

  /** The cells that the tool would touch. @returns {Cell[]} */
  #under() {
    if (!this.#cursor || this.tool === "move") return [];
    const { rows, cols, cells } = this.shape;
    const [top, left] = [this.#cursor[0] - (rows >> 1), this.#cursor[1] - (cols >> 1)];
    const { camera } = this.canvas;
    const wraps = this.wraps && camera.onBoard(this.#cursor);
    const round = (/** @type {number} */ at, /** @type {number} */ side) =>
      wraps ? ((at % side) + side) % side : at;
    /** @type {Cell[]} */
    const under =
      this.tool === "stamp"
        ? cells.map(([row, col]) => [round(top + row, camera.rows), round(left + col, camera.cols)])
        : [this.#cursor];
    return under.filter((cell) => camera.onBoard(cell));
  }

  /** @param {Cell} cell */
  #looksAlive(cell) {
    const { picture } = this.canvas;
    const holds = (/** @type {Marks} */ { cells }) => cells.some((each) => `${each}` === `${cell}`);
    const last = [...this.#sent.keys()].reverse().find(holds);
    return last ? last.ink === "alive" : Boolean(picture && isAlive(picture, cell));
  }

  /** A pencil that starts on a live cell erases, so that a second tap undoes the first. @param {Cell} cell */
  press(cell) {
    this.#cursor = cell;
    if (this.tool === "draw" || this.tool === "erase") {
      const erasing = this.tool === "erase" || (this.canvas.camera.onBoard(cell) && this.#looksAlive(cell));
      this.#stroke = { cells: this.#under(), ink: erasing ? "dead" : "alive" };
    }
    this.canvas.repaint();
  }

  /** @param {Cell} cell */
  moveTo(cell) {
    const [row, col] = this.#cursor ?? cell;
    const [down, right] = [cell[0] - row, cell[1] - col];
    const steps = Math.max(Math.abs(down), Math.abs(right));
    for (let step = 1; this.#stroke && step <= steps; step++) {
      this.#cursor = [row + Math.round((down * step) / steps), col + Math.round((right * step) / steps)];
      if (this.#stroke.cells.push(...this.#under()) < MAX_STROKE) continue;
      this.#commit(this.#stroke);
      this.#stroke = { ...this.#stroke, cells: [] };
    }
    this.#cursor = cell;
    if (this.tool !== "move") this.canvas.repaint();
  }

  lift() {
    if (this.tool === "stamp") this.#commit({ cells: this.#under(), ink: "alive" });
    else if (this.#stroke) this.#commit(this.#stroke);
    this.cancel();
  }

  cancel() {
    this.#stroke = this.#cursor = null;
    this.canvas.repaint();
  }

  /** Moves the keyboard's cursor. @param {number} down @param {number} right */
  nudge(down, right) {
    const { camera } = this.canvas;
    const [row, col] = this.#cursor ?? camera.cellAt();
    /** @type {Cell} */
    const cell = [clamp(row + down, 0, camera.rows - 1), clamp(col + right, 0, camera.cols - 1)];
    camera.reveal(cell);
    this.moveTo(cell);
    announce(
      t(this.#looksAlive(cell) ? "life.web.at_alive" : "life.web.at_dead", { row: cell[0], col: cell[1] }),
    );
  }

  /** Uses the tool at the keyboard's cursor. */
  tap() {
    const cell = this.#cursor ?? this.canvas.camera.cellAt();
    this.press(cell);
    this.lift();
    this.moveTo(cell);
  }

  /** A new picture holds whatever the server has taken. */
  settle() {
    for (const [stroke, taken] of this.#sent) if (taken) this.#sent.delete(stroke);
  }

  /** @param {Marks} stroke */
  async #commit(stroke) {
    const { cells, ink } = stroke;
    if (!cells.length) return;
    const before = this.canvas.picture;
    this.#sent.set(stroke, false);
    const taken = await this.draw({ [ink]: cells });
    const { picture } = this.canvas;
    const shown = picture && cells.every((cell) => isAlive(picture, cell) === (ink === "alive"));
    if (taken && !shown && picture === before) this.#sent.set(stroke, true);
    else this.#sent.delete(stroke);
    this.canvas.repaint();
  }
}
