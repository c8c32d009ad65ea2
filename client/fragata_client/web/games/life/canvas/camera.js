// Which part of the board or the plane this watcher sees.

/** @typedef {import("../types.js").Cell} Cell */
/** @typedef {import("../types.js").Picture} Picture */

const MAX_SCALE = 64;
/** Only fitting goes further out. */
const MIN_PLANE_SCALE = 2 ** -64;
const MARGIN = 6;
/** So many pixels from the origin, a number still holds a small fraction of one. */
const FAR = 2 ** 32;
/** How much larger a running pattern could be shown before the camera closes in on it. */
const SLACK = 1.4;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export class Camera {
  /** The board, or on the plane the latest picture. */
  area = { top: 0, left: 0, rows: 1, cols: 1 };
  endless = false;
  /** Cells are counted from this one, which follows the window over the plane so that they stay exact. */
  origin = [0n, 0n];
  /** The window, in CSS pixels. */
  width = 0;
  height = 0;
  /** Pixels a cell. */
  scale = 1;
  /** Where the origin is in the window. */
  left = 0;
  top = 0;
  /** Whether it keeps `area` in sight, until it is moved. */
  fitted = true;
  /** Called when cells are no longer counted as they were. */
  recounted = () => {};
  /** @type {Picture | null} */
  #picture = null;

  get #fittingScale() {
    const [width, height] = [this.width, this.height].map((side) => Math.max(1, side - 2 * MARGIN));
    return Math.min(width / this.area.cols, height / this.area.rows, MAX_SCALE);
  }

  /** @param {Picture} picture */
  take(picture) {
    const [before, old, endless] = [this.#picture, this.area, Boolean(picture.shades)];
    const resized = picture.rows !== before?.rows || picture.cols !== before.cols;
    const another = endless !== this.endless || (resized && !endless);
    this.#picture = picture;
    this.endless = endless;
    if (another) this.#countFrom([0n, 0n]);
    else this.#measure();
    const same = JSON.stringify(old) === JSON.stringify(this.area);
    const running = picture.fitted && before?.fitted && picture.generation !== before.generation;
    if (another || (this.fitted && !same && !(running && this.#suitsArea))) this.fit();
  }

  /** A pattern's outline changes at each generation, and the camera must not shake with it. */
  get #suitsArea() {
    const [{ top, left, rows, cols }, seen] = [this.area, this.visible];
    const inside = top >= seen.top && left >= seen.left;
    const whole = inside && top + rows <= seen.bottom && left + cols <= seen.right;
    return whole && this.#fittingScale < SLACK * this.scale;
  }

  #measure() {
    if (!this.#picture) return;
    const { top, left, zoom, rows, cols } = this.#picture;
    const [row, col] = this.counted([top << BigInt(zoom), left << BigInt(zoom)]);
    this.area = { top: row, left: col, rows: rows * 2 ** zoom, cols: cols * 2 ** zoom };
  }

  /** The origin is kept on a tenth line of the grid. @param {bigint[]} place */
  #countFrom(place) {
    const origin = place.map((at) => at - (at % 10n));
    const [down, right] = this.counted(origin);
    this.top += down * this.scale;
    this.left += right * this.scale;
    this.origin = origin;
    this.#measure();
    this.recounted();
  }

  /** A cell's true row and column. @param {Cell} cell */
  exact(cell) {
    return cell.map((at, axis) => this.origin[axis] + BigInt(at));
  }

  /** The reverse of `exact`. @param {bigint[]} place @returns {Cell} */
  counted([row, col]) {
    return [Number(row - this.origin[0]), Number(col - this.origin[1])];
  }

  /** Where it is over the plane, as JSON, whatever the size of the window. */
  get position() {
    const { origin, scale, left, top, width, height } = this;
    return { origin: origin.map(String), scale, x: left - width / 2, y: top - height / 2 };
  }

  set position({ origin, scale, x, y }) {
    this.#countFrom(origin.map(BigInt));
    Object.assign(this, { scale, left: x + this.width / 2, top: y + this.height / 2 });
    this.endless = true;
    this.fitted = false;
  }

  fit() {
    this.scale = this.#fittingScale;
    const picture = this.#picture;
    if (picture && Math.hypot(this.area.top, this.area.left) * this.scale > FAR)
      this.#countFrom([picture.top, picture.left].map((at) => at << BigInt(picture.zoom)));
    const { top, left, rows, cols } = this.area;
    this.left = this.width / 2 - (left + cols / 2) * this.scale;
    this.top = this.height / 2 - (top + rows / 2) * this.scale;
    this.fitted = true;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    const [x, y] = [(width - this.width) / 2, (height - this.height) / 2];
    Object.assign(this, { width, height });
    if (this.fitted) this.fit();
    else this.pan(x, y);
  }

  /** A board always covers the middle of the window, so it cannot be lost. @param {number} x @param {number} y */
  pan(x, y) {
    this.left += x;
    this.top += y;
    this.fitted = false;
    if (!this.endless) {
      this.left = clamp(this.left, this.width / 2 - this.area.cols * this.scale, this.width / 2);
      this.top = clamp(this.top, this.height / 2 - this.area.rows * this.scale, this.height / 2);
    } else if (Math.hypot(this.left, this.top) > 2 * FAR) {
      this.#countFrom(this.exact(this.cellAt()));
    }
  }

  /** Keeps the point (x, y) still. @param {number} factor */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const least = this.endless ? Math.min(MIN_PLANE_SCALE, this.scale) : this.#fittingScale / 2;
    const scale = clamp(this.scale * factor, least, MAX_SCALE);
    const shrink = 1 - scale / this.scale;
    this.scale = scale;
    this.pan((x - this.left) * shrink, (y - this.top) * shrink);
  }

  /** It may be off the board. @returns {Cell} */
  cellAt(x = this.width / 2, y = this.height / 2) {
    return [Math.floor((y - this.top) / this.scale), Math.floor((x - this.left) / this.scale)];
  }

  /** The nearest cell that there is. @param {Cell} cell @returns {Cell} */
  nearest([row, col]) {
    const { rows, cols } = this.area;
    return this.endless ? [row, col] : [clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)];
  }

  /** @param {Cell} cell */
  onBoard(cell) {
    return this.nearest(cell).every((at, axis) => at === cell[axis]);
  }

  /** Pans just enough to show a cell. @param {Cell} cell */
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
    const [top, left] = this.nearest(this.cellAt(0, 0));
    const [bottom, right] = this.nearest(this.cellAt(this.width, this.height));
    return { top, left, bottom: bottom + 1, right: right + 1 };
  }
}
