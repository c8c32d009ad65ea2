// Which part of the board this watcher sees.

const MAX_SCALE = 64;
const MARGIN = 6;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export class Camera {
  rows = 1;
  cols = 1;
  /** The window, in CSS pixels. */
  width = 0;
  height = 0;
  /** Pixels a cell. */
  scale = 1;
  /** Where the board's corner is in the window. */
  left = 0;
  top = 0;
  #fitted = true;

  get #fittingScale() {
    const [width, height] = [this.width, this.height].map((side) => Math.max(1, side - 2 * MARGIN));
    return Math.min(width / this.cols, height / this.rows, MAX_SCALE);
  }

  /** Shows the whole board, and goes on doing so until it is moved. */
  fit() {
    this.scale = this.#fittingScale;
    this.left = (this.width - this.cols * this.scale) / 2;
    this.top = (this.height - this.rows * this.scale) / 2;
    this.#fitted = true;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    const [x, y] = [(width - this.width) / 2, (height - this.height) / 2];
    Object.assign(this, { width, height });
    if (this.#fitted) this.fit();
    else this.pan(x, y);
  }

  /** The board always covers the middle of the window, so it cannot be lost. @param {number} x @param {number} y */
  pan(x, y) {
    this.left = clamp(this.left + x, this.width / 2 - this.cols * this.scale, this.width / 2);
    this.top = clamp(this.top + y, this.height / 2 - this.rows * this.scale, this.height / 2);
    this.#fitted = false;
  }

  /** Keeps the point (x, y) still. @param {number} factor */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const scale = clamp(this.scale * factor, this.#fittingScale / 2, MAX_SCALE);
    const shrink = 1 - scale / this.scale;
    this.scale = scale;
    this.pan((x - this.left) * shrink, (y - this.top) * shrink);
  }

  /** It may be off the board. @returns {import("../types.js").Cell} */
  cellAt(x = this.width / 2, y = this.height / 2) {
    return [Math.floor((y - this.top) / this.scale), Math.floor((x - this.left) / this.scale)];
  }

  /** @param {import("../types.js").Cell} cell */
  onBoard([row, col]) {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols;
  }

  /** Pans just enough to show a cell. @param {import("../types.js").Cell} cell */
  reveal([row, col]) {
    const [x, y] = [this.left + col * this.scale, this.top + row * this.scale];
    const [right, down] = [
      clamp(x, 0, this.width - this.scale) - x,
      clamp(y, 0, this.height - this.scale) - y,
    ];
    if (right || down) this.pan(right, down);
  }

  /** The rows and columns in the window; `bottom` and `right` are just past them. */
  get visible() {
    const [top, left] = this.cellAt(0, 0);
    const [bottom, right] = this.cellAt(this.width, this.height);
    return {
      top: Math.max(0, top),
      left: Math.max(0, left),
      bottom: Math.min(this.rows, bottom + 1),
      right: Math.min(this.cols, right + 1),
    };
  }
}
