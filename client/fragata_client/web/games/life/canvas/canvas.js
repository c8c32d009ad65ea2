// Paints the visible part of the board.

import { h, t } from "../../../kit.js";
import { Camera } from "./camera.js";

/** @typedef {import("../types.js").Picture} Picture */
/** @typedef {{cells: import("../types.js").Cell[], ink: "alive" | "dead" | "ghost"}} Marks */

const GRID_FROM = 4;

const contextOf = (/** @type {HTMLCanvasElement} */ canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Fills `image` with a pixel for each square of `block` cells a side, from row `top` and column `left`.
 * One live cell is enough to show, so that thin patterns do not vanish; more make it more opaque.
 * @param {ImageData} image @param {Picture} picture
 * @param {number} top @param {number} left A multiple of 8. @param {number} block A power of two.
 */
function shade({ data, width, height }, { bits, rows, cols }, top, left, block) {
  const stride = (cols + 7) >> 3;
  const bytes = Math.min(stride - left / 8, Math.ceil((width * block) / 8));
  // A byte's cells fall in up to 8 pixels. Their counts lie side by side in one word, to be added at once.
  const part = Math.min(block, 8);
  const [lane, mask] = [4 * part, part < 8 ? 2 ** (4 * part) - 1 : -1];
  const table = new Int32Array(256);
  for (let byte = 0; byte < 256; byte++) {
    for (let bit = 0; bit < 8; bit++) table[byte] += ((byte >> bit) & 1) << (lane * Math.floor(bit / part));
  }
  const [shift, bytesShift] = [Math.log2(8 / part), Math.log2(block / part)].map((value) => value | 0);
  const [sums, gain] = [new Int32Array(width), 220 / block ** 2];
  for (let y = 0; y < height; y++) {
    sums.fill(0);
    for (let row = top + y * block, end = Math.min(rows, row + block); row < end; row++) {
      const start = row * stride + (left >> 3);
      for (let at = 0; at < bytes; at++) sums[at >> bytesShift] += table[bits[start + at]];
    }
    for (let x = 0; x < width; x++) {
      const count = (sums[x >> shift] >> (lane * (x & ((1 << shift) - 1)))) & mask;
      data[(y * width + x) * 4 + 3] = Math.min(count, 1) * 130 + count * gain;
    }
  }
}

export class BoardCanvas {
  element = h("canvas", { tabindex: 0, role: "application", "aria-label": t("life.web.board") });
  camera = new Camera();
  /** @type {Picture | null} */
  picture = null;
  /** What is painted over the picture. @type {() => Marks[]} */
  marks = () => [];
  #context = contextOf(this.element);
  #buffer = contextOf(h("canvas"));
  #image = new ImageData(1, 1);
  #due = false;
  /** @type {() => unknown} */
  #shown = () => {};

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      this.camera.resize(contentRect.width, contentRect.height);
      this.#paint();
    }).observe(this.element);
    new MutationObserver(() => this.repaint()).observe(document.documentElement, { attributes: true });
  }

  /** @param {Picture} picture */
  show(picture) {
    const { rows, cols } = picture;
    if (rows !== this.camera.rows || cols !== this.camera.cols)
      Object.assign(this.camera, { rows, cols }).fit();
    this.picture = picture;
    this.repaint();
    this.#shown();
  }

  /**
   * Cells come apart from the answer to the move that led to them, and may be later.
   * @param {number} generation
   * @returns {Promise<Picture>}
   */
  pictureOf(generation) {
    return new Promise((resolve) => {
      this.#shown = () => this.picture?.generation === generation && resolve(this.picture);
      this.#shown();
    });
  }

  /** At most once for each refresh of the screen. */
  repaint() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      this.#paint();
    });
  }

  // The edges of columns and rows, on whole pixels of the device.
  #x = (/** @type {number} */ col) =>
    Math.round((this.camera.left + col * this.camera.scale) * devicePixelRatio);
  #y = (/** @type {number} */ row) =>
    Math.round((this.camera.top + row * this.camera.scale) * devicePixelRatio);

  /**
   * @param {number} top @param {number} left @param {number} rows @param {number} cols
   * @returns {[number, number, number, number]}
   */
  #box(top, left, rows, cols) {
    const [x, y] = [this.#x(left), this.#y(top)];
    return [x, y, Math.max(1, this.#x(left + cols) - x), Math.max(1, this.#y(top + rows) - y)];
  }

  #paint() {
    const { camera, element, picture } = this;
    const context = this.#context;
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (!picture || !width || !height) return;
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    const style = getComputedStyle(element);
    const colour = (/** @type {string} */ ink) => style.getPropertyValue(`--${ink}`);
    const board = this.#box(0, 0, picture.rows, picture.cols);
    context.clearRect(0, 0, width, height);
    context.save();
    context.beginPath();
    context.rect(...board);
    context.clip();
    context.fillStyle = colour("dead");
    context.fillRect(...board);
    this.#paintCells(picture, colour("alive"));
    for (const { cells, ink } of this.marks()) {
      context.fillStyle = colour(ink);
      for (const [row, col] of cells) context.fillRect(...this.#box(row, col, 1, 1));
    }
    if (camera.scale >= GRID_FROM) {
      this.#paintGrid(1, colour("dead"), Math.ceil((camera.scale * devicePixelRatio) / 16));
      if (camera.scale >= 2 * GRID_FROM) this.#paintGrid(1, colour("grid"), 1);
      this.#paintGrid(10, colour("grid"), 1);
    }
    context.strokeStyle = colour("edge");
    context.lineWidth = 2;
    context.strokeRect(...board);
    context.restore();
  }

  /** @param {Picture} picture @param {string} colour */
  #paintCells(picture, colour) {
    const { visible, scale } = this.camera;
    const block = 2 ** Math.max(0, Math.ceil(-Math.log2(scale)));
    const top = visible.top - (visible.top % block);
    const left = visible.left - (visible.left % Math.max(block, 8));
    const [width, height] = [visible.right - left, visible.bottom - top].map((side) =>
      Math.ceil(side / block),
    );
    if (width < 1 || height < 1) return;
    const buffer = this.#buffer;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(buffer.canvas, { width, height });
    }
    shade(this.#image, picture, top, left, block);
    buffer.putImageData(this.#image, 0, 0);
    buffer.globalCompositeOperation = "source-in";
    buffer.fillStyle = colour;
    buffer.fillRect(0, 0, width, height);
    this.#context.imageSmoothingEnabled = false;
    this.#context.drawImage(buffer.canvas, ...this.#box(top, left, height * block, width * block));
  }

  /** @param {number} every @param {string} colour @param {number} thickness */
  #paintGrid(every, colour, thickness) {
    const { top, left, bottom, right } = this.camera.visible;
    const { width, height } = this.element;
    const [context, half] = [this.#context, thickness >> 1];
    context.fillStyle = colour;
    for (let col = left - (left % every); col < right; col += every) {
      context.fillRect(this.#x(col) - half, 0, thickness, height);
    }
    for (let row = top - (top % every); row < bottom; row += every) {
      context.fillRect(0, this.#y(row) - half, width, thickness);
    }
  }
}
