// Paints the visible part of the board or the plane.

import { h, t } from "../../../kit.js";
import { Camera, clamp } from "./camera.js";
import { lonePixels, shadeBits, shadeWindow } from "./shading.js";

/** @typedef {import("../types.js").Picture} Picture */
/** @typedef {{cells: import("../types.js").Cell[], ink: "alive" | "dead" | "ghost"}} Marks */

const GRID_FROM = 4;

const contextOf = (/** @type {HTMLCanvasElement} */ canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

export class BoardCanvas {
  element = h("canvas", { tabindex: 0, role: "application", "aria-label": t("life.web.board") });
  camera = new Camera();
  /** @type {Picture | null} */
  picture = null;
  /** What is painted over the picture. @type {() => Marks[]} */
  marks = () => [];
  /** @type {() => import("../types.js").Area | null} */
  selected = () => null;
  /** Called after each painting, and so after each move of the camera. */
  painted = () => {};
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
      this.painted();
    }).observe(this.element);
    new MutationObserver(() => this.repaint()).observe(document.documentElement, { attributes: true });
  }

  /** @param {Picture} picture */
  show(picture) {
    this.camera.take(picture);
    this.picture = picture;
    this.repaint();
    this.#shown();
  }

  /**
   * Cells come apart from the answer to the move that led to them, and may be later.
   * @param {number | bigint} generation
   * @returns {Promise<Picture>}
   */
  pictureOf(generation) {
    return new Promise((resolve) => {
      this.#shown = () => this.picture?.generation === BigInt(generation) && resolve(this.picture);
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
      this.painted();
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
    const { top, left, rows, cols } = camera.area;
    // Whoever follows another's window knows nothing of what lies outside it.
    const framed = !camera.endless || (camera.fitted && !picture.fitted);
    /** @type {[number, number, number, number]} */
    const board = framed ? this.#box(top, left, rows, cols) : [0, 0, width, height];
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
    if (!camera.endless) context.strokeRect(...board);
    const area = this.selected();
    if (area) {
      const box = this.#box(area.top, area.left, area.rows, area.cols);
      context.strokeStyle = colour("ghost");
      context.fillStyle = colour("selected");
      context.fillRect(...box);
      context.strokeRect(...box);
    }
    context.restore();
  }

  /** @param {Picture} picture @param {string} colour */
  #paintCells(picture, colour) {
    const { visible, scale, area } = this.camera;
    const side = 2 ** picture.zoom;
    const block = 2 ** Math.max(0, Math.ceil(-Math.log2(scale * side)));
    // From here on, rows and columns are the picture's.
    const row = (/** @type {number} */ at) => clamp((at - area.top) / side, 0, picture.rows);
    const col = (/** @type {number} */ at) => clamp((at - area.left) / side, 0, picture.cols);
    const top = row(visible.top) - (row(visible.top) % block);
    const left = col(visible.left) - (col(visible.left) % Math.max(block, 8));
    const [width, height] = [col(visible.right) - left, row(visible.bottom) - top].map((length) =>
      Math.ceil(length / block),
    );
    if (width < 1 || height < 1 || block > 2 ** 16) return;
    const buffer = this.#buffer;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(buffer.canvas, { width, height });
    }
    if (picture.shades) shadeWindow(this.#image, picture, top, left, block);
    else shadeBits(this.#image, picture, top, left, block);
    buffer.putImageData(this.#image, 0, 0);
    buffer.globalCompositeOperation = "source-in";
    buffer.fillStyle = colour;
    buffer.fillRect(0, 0, width, height);
    this.#context.imageSmoothingEnabled = false;
    const [down, across] = [height, width].map((length) => length * block * side);
    const box = this.#box(area.top + top * side, area.left + left * side, down, across);
    this.#context.drawImage(buffer.canvas, ...box);
    const [pixel, speck] = [box[2] / width, Math.max(2.5 * devicePixelRatio, this.element.width / 300)];
    if (!picture.shades || block * side < 2 || pixel >= speck) return;
    // A glider far from the rest must still be seen from the back of a classroom.
    this.#context.fillStyle = colour;
    for (const [y, x] of lonePixels(this.#image)) {
      const corner = (/** @type {number} */ at) => (at + 0.5) * pixel - speck / 2;
      this.#context.fillRect(box[0] + corner(x), box[1] + corner(y), speck, speck);
    }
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
