// Drawing, erasing, stamping and selecting. A stroke is shown at once, and sent when it ends.

import { announce, t, toast } from "../../../kit.js";
import { isAlive } from "./frames.js";

/** @typedef {import("../types.js").Cell} Cell */
/** @typedef {import("./canvas.js").Marks} Marks */
/** @typedef {"move" | "draw" | "erase" | "select" | "stamp"} Tool */

/** The most cells that one `draw` may hold. */
export const MAX_STROKE = 20_000;
/** In pixels a cell. Further out on the plane, one stroke could cross millions of cells. */
const LEAST_SCALE = 1 / 8;

/** @typedef {import("../types.js").Shape} Shape */

/** A quarter turn clockwise. @param {Shape} shape @returns {Shape} */
export const rotated = ({ rows, cols, cells }) => ({
  rows: cols,
  cols: rows,
  cells: cells.map(([row, col]) => [col, rows - 1 - row]),
});

/** @param {Shape} shape @returns {Shape} */
export const flipped = ({ rows, cols, cells }) => ({
  rows,
  cols,
  cells: cells.map(([row, col]) => [row, cols - 1 - col]),
});

export class Pen {
  /** @type {Tool} */
  tool = "move";
  /** Whether a stamp goes on at the opposite edge. */
  wraps = false;
  /** @type {import("../types.js").Shape} */
  shape = { rows: 0, cols: 0, cells: [] };
  /** @type {import("../types.js").Area | null} */
  selection = null;
  /** The corner at which a selection that is being made began. @type {Cell | null} */
  #anchor = null;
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
    canvas.selected = () => this.#spanned() ?? this.selection;
    canvas.camera.recounted = () => {
      this.#sent.clear();
      this.selection = null;
      this.cancel();
    };
  }

  /** @param {Tool} tool */
  take(tool, shape = this.shape) {
    Object.assign(this, { tool, shape, selection: null });
    this.cancel();
    if (tool === "stamp") this.moveTo(this.canvas.camera.cellAt());
  }

  /** Changes the stamp. @param {(shape: Shape) => Shape} change */
  reshape(change) {
    this.shape = change(this.shape);
    this.moveTo(this.#cursor ?? this.canvas.camera.cellAt());
  }

  get #tooFar() {
    const { endless, scale } = this.canvas.camera;
    return endless && scale < LEAST_SCALE;
  }

  #spanned() {
    if (!this.#anchor || !this.#cursor) return null;
    const [[top, left], [row, col]] = [this.#anchor, this.#cursor].map((cell) =>
      this.canvas.camera.nearest(cell),
    );
    const [rows, cols] = [Math.abs(row - top) + 1, Math.abs(col - left) + 1];
    return { top: Math.min(top, row), left: Math.min(left, col), rows, cols };
  }

  /** The cells that the tool would touch. @returns {Cell[]} */
  #under() {
    if (!this.#cursor || this.tool === "move" || this.#tooFar) return [];
    const { rows, cols, cells } = this.shape;
    const [top, left] = [this.#cursor[0] - (rows >> 1), this.#cursor[1] - (cols >> 1)];
    const { camera } = this.canvas;
    const wraps = this.wraps && camera.onBoard(this.#cursor);
    const round = (/** @type {number} */ at, /** @type {number} */ side) =>
      wraps ? ((at % side) + side) % side : at;
    /** @type {Cell[]} */
    const under =
      this.tool === "stamp"
        ? cells.map(([row, col]) => [round(top + row, camera.area.rows), round(left + col, camera.area.cols)])
        : [this.#cursor];
    return under.filter((cell) => camera.onBoard(cell));
  }

  /** The strokes that no picture shows yet, oldest first. */
  get unsettled() {
    return [...this.#sent.keys()];
  }

  /** @param {Cell} cell */
  #pictured([row, col]) {
    const { picture, camera } = this.canvas;
    return Boolean(picture && isAlive(picture, [row - camera.area.top, col - camera.area.left]));
  }

  /** @param {Cell} cell */
  #looksAlive(cell) {
    const holds = (/** @type {Marks} */ { cells }) => cells.some((each) => `${each}` === `${cell}`);
    const last = this.unsettled.reverse().find(holds);
    return last ? last.ink === "alive" : this.#pictured(cell);
  }

  /** A camera that follows the pattern would move the plane under the pen. */
  #holdStill() {
    const { camera } = this.canvas;
    if (camera.endless) camera.fitted = false;
  }

  /** A pencil that starts on a live cell erases, so that a second tap undoes the first. @param {Cell} cell */
  press(cell) {
    if (this.#tooFar) return toast(t("life.web.too_far_out"));
    this.#holdStill();
    this.#cursor = cell;
    if (this.tool === "select") this.#anchor = cell;
    if (this.tool === "draw" || this.tool === "erase") {
      const erasing = this.tool === "erase" || (this.canvas.camera.onBoard(cell) && this.#looksAlive(cell));
      this.#stroke = { cells: this.#under(), ink: erasing ? "dead" : "alive" };
    }
    this.canvas.repaint();
  }

  /** @param {Cell} cell */
  moveTo(cell) {
    if (this.#tooFar) return this.cancel();
    const [row, col] = this.#cursor ?? cell;
    const [down, right] = [cell[0] - row, cell[1] - col];
    const steps = Math.max(Math.abs(down), Math.abs(right));
    for (let step = 1; this.#stroke && step <= steps; step++) {
      this.#cursor = [row + Math.round((down * step) / steps), col + Math.round((right * step) / steps)];
      if (this.#stroke.cells.push(...this.#under()) < MAX_STROKE) continue;
      this.commit(this.#stroke);
      this.#stroke = { ...this.#stroke, cells: [] };
    }
    this.#cursor = cell;
    if (this.tool !== "move") this.canvas.repaint();
  }

  lift() {
    if (this.tool === "stamp") this.commit({ cells: this.#under(), ink: "alive" });
    else if (this.#stroke) this.commit(this.#stroke);
    else if (this.#anchor) this.select(this.#spanned());
    this.cancel();
  }

  /** @param {import("../types.js").Area | null} area */
  select(area) {
    this.selection = area;
    if (area) announce(t("life.web.selected", area));
    this.canvas.repaint();
  }

  cancel() {
    this.#stroke = this.#cursor = this.#anchor = null;
    this.canvas.repaint();
  }

  /** Moves the keyboard's cursor. @param {number} down @param {number} right */
  nudge(down, right) {
    if (this.#tooFar) return toast(t("life.web.too_far_out"));
    const { camera } = this.canvas;
    const from = this.#cursor ?? camera.cellAt();
    const cell = camera.nearest([from[0] + down, from[1] + right]);
    const [row, col] = camera.exact(cell);
    this.#holdStill();
    this.moveTo(cell);
    camera.reveal(cell);
    announce(t(this.#looksAlive(cell) ? "life.web.at_alive" : "life.web.at_dead", { row, col }));
  }

  /** Uses the tool at the keyboard's cursor. A selection takes one tap for each of two corners. */
  tap() {
    if (this.tool === "move") return;
    const [cell, begun] = [this.#cursor ?? this.canvas.camera.cellAt(), this.#anchor];
    if (!begun) this.press(cell);
    if (begun || this.tool !== "select") this.lift();
    this.moveTo(cell);
  }

  /** A new picture holds whatever the server has taken. */
  settle() {
    for (const [stroke, taken] of this.#sent) if (taken) this.#sent.delete(stroke);
  }

  /** Sends one drawing, and says whether it was taken. @param {Marks[]} strokes At most one in each ink. */
  async commit(...strokes) {
    if (!strokes.some(({ cells }) => cells.length)) return true;
    const { picture: before, camera } = this.canvas;
    for (const stroke of strokes) this.#sent.set(stroke, false);
    this.canvas.repaint();
    const drawing = Object.fromEntries(strokes.map(({ ink, cells }) => [ink, cells]));
    const taken = await this.draw(
      camera.endless ? { ...drawing, origin: camera.origin.map(String) } : drawing,
    );
    for (const stroke of strokes) {
      const shown = stroke.cells.every((cell) => this.#pictured(cell) === (stroke.ink === "alive"));
      if (taken && !shown && this.canvas.picture === before) this.#sent.set(stroke, true);
      else this.#sent.delete(stroke);
    }
    this.canvas.repaint();
    return taken;
  }
}
