// What can be done with the selected cells.

import { Refusal } from "../../../api.js";
import { t, toast } from "../../../kit.js";
import { saved } from "../../../saved.js";
import { isAlive } from "../canvas/frames.js";
import { MAX_STROKE } from "../canvas/pen.js";
import { figure } from "../parts.js";

/** @typedef {import("../types.js").Area} Area */
/** @typedef {import("../types.js").Cell} Cell */
/** @typedef {import("../types.js").Shape} Shape */
/** @typedef {(area: Area, paused: boolean) => Promise<import("../types.js").Picture>} PictureOver */

/** The most that one window on the plane holds. */
const MAX_SIDE = 1024;

/** @param {string} key */
const refusal = (key) =>
  new Refusal({
    code: "illegal_move",
    message: t(key, { side: figure(MAX_SIDE), cells: figure(MAX_STROKE) }),
  });

/** @param {Shape} shape Its cells are in reading order. @param {string} rule */
function asRle({ rows, cols, cells }, rule) {
  /** @type {string[]} */
  const lines = Array(rows).fill("");
  for (const [row, col] of cells) lines[row] = `${lines[row].padEnd(col, "b")}o`;
  const runs = lines
    .join("$")
    .replace(/\$+$/, "")
    .replace(/(.)\1+/g, (run, mark) => run.length + mark);
  return [`x = ${cols}, y = ${rows}, rule = ${rule}`, ...(`${runs}!`.match(/.{0,69}\D/g) ?? []), ""].join(
    "\n",
  );
}

/** `navigator.clipboard` does not exist on a plain-HTTP LAN address. @param {string} text */
function toClipboard(text) {
  const oncopy = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", oncopy);
  document.execCommand("copy");
  document.removeEventListener("copy", oncopy);
}

/** @param {Shape} shape @param {Area} area @returns {Cell[]} */
const placed = ({ cells }, { top, left }) => cells.map(([row, col]) => [top + row, left + col]);

export class Selection {
  /**
   * @param {import("../canvas/pen.js").Pen} pen @param {() => wire.life.View} view
   * @param {PictureOver} pictureOver
   */
  constructor(pen, view, pictureOver) {
    this.pen = pen;
    this.camera = pen.canvas.camera;
    this.view = view;
    this.pictureOver = pictureOver;
  }

  all() {
    const bounds = this.view().bounds?.map(BigInt);
    if (!bounds) return this.pen.select(this.camera.endless ? null : this.camera.area);
    const [top, left] = this.camera.counted(bounds);
    const [rows, cols] = [bounds[2] - bounds[0] + 1n, bounds[3] - bounds[1] + 1n].map(Number);
    this.pen.select({ top, left, rows, cols });
  }

  async copy() {
    this.#keep((await this.#read(false)).shape);
  }

  async cut() {
    const { area, shape } = await this.#read(true);
    this.#keep(shape);
    await this.pen.commit({ cells: placed(shape, area), ink: "dead" });
  }

  async clear() {
    const { area, shape } = await this.#read(true);
    await this.pen.commit({ cells: placed(shape, area), ink: "dead" });
  }

  /** About its middle. @param {(shape: Shape) => Shape} change */
  async reshape(change) {
    const { area, shape } = await this.#read(true);
    const changed = change(shape);
    const { rows, cols } = changed;
    // Rounded towards zero, so that four turns bring it back to where it was.
    const shift = Math.trunc((area.rows - rows) / 2);
    const next = { top: area.top + shift, left: area.left - shift, rows, cols };
    /** @type {Cell} */
    const last = [next.top + rows - 1, next.left + cols - 1];
    if (!this.camera.onBoard([next.top, next.left]) || !this.camera.onBoard(last))
      throw refusal("life.web.no_room_to_turn");
    const alive = placed(changed, next);
    const staying = new Set(alive.map(String));
    const dead = placed(shape, area).filter((cell) => !staying.has(String(cell)));
    const taken = await this.pen.commit({ cells: dead, ink: "dead" }, { cells: alive, ink: "alive" });
    if (taken && this.pen.selection === area) this.pen.select(next);
  }

  /** @param {Shape} shape */
  #keep(shape) {
    if (!shape.cells.length) throw refusal("life.web.nothing_selected");
    const text = asRle(shape, this.view().rule);
    saved.set("lifeCopy", { shape, text });
    toClipboard(text);
    toast(t("life.web.copied", { count: shape.cells.length }));
  }

  /** @param {boolean} toChange A run is paused first, or the cells would have moved on. */
  async #read(toChange) {
    const area = this.pen.selection;
    if (!area) throw refusal("life.web.nothing_selected");
    if (Math.max(area.rows, area.cols) > MAX_SIDE) throw refusal("life.web.selection_too_large");
    const picture = await this.pictureOver(area, toChange);
    const [top, left] = this.camera.counted([picture.top, picture.left]);
    const { rows, cols } = area;
    const alive = new Uint8Array(rows * cols).map((_, at) =>
      Number(isAlive(picture, [area.top - top + Math.floor(at / cols), area.left - left + (at % cols)])),
    );
    for (const { cells, ink } of this.pen.unsettled) {
      for (const [row, col] of cells.map(([row, col]) => [row - area.top, col - area.left]))
        if (row >= 0 && row < rows && col >= 0 && col < cols)
          alive[row * cols + col] = Number(ink === "alive");
    }
    /** @type {Cell[]} */
    const cells = [];
    for (let at = alive.indexOf(1); at >= 0; at = alive.indexOf(1, at + 1))
      cells.push([Math.floor(at / cols), at % cols]);
    if (cells.length > MAX_STROKE) throw refusal("life.web.selection_too_large");
    return { area, shape: { rows, cols, cells } };
  }
}
