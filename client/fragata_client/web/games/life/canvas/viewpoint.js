// On the plane a watcher is sent only a window: their own, one that fits the pattern, or the driver's.

import { Refusal } from "../../../api.js";
import { set, t } from "../../../kit.js";
import { savedInTab } from "../../../saved.js";
import { iconButton } from "../../../widgets/controls.js";
import { pause } from "../../../widgets/dom.js";
import { doubling, exact, figure } from "../parts.js";
import { inflate } from "./frames.js";

/** @typedef {import("../types.js").WindowPicture} WindowPicture */
/** @typedef {Omit<wire.messages.WindowFrame, "type" | "generation" | "population" | "cells">} Window */

/** The most pixels a side that are asked for. On a projector, finer ones would hide a lone glider. */
const MAX_SIDE = 720;
const MAX_ZOOM = 200;
const ASK_EVERY = 60;
const CLOSE_UP_TIMEOUT = 10_000;

export class Viewpoint {
  followButton = iconButton("eye", t("life.web.follow"), () => this.follow());
  #wantsToFollow = true;
  #asked = "{}";
  #throttled = false;
  /** @type {wire.messages.WindowFrame | null} */
  #unread = null;
  #reading = false;
  #empty = false;
  /** @type {{window: Window, take: (picture: WindowPicture) => void} | null} */
  #closeUp = null;

  /**
   * @param {import("../../../kit.js").Room} room @param {import("./canvas.js").BoardCanvas} canvas
   * @param {(picture: WindowPicture) => void} show
   */
  constructor(room, canvas, show) {
    this.room = room;
    this.canvas = canvas;
    this.camera = canvas.camera;
    this.show = show;
    this.followButton.classList.add("follow");
    // A reload must not move the view, least of all one that a class is following.
    const before = savedInTab.get(this.#storageKey);
    this.#wantsToFollow = before?.wantsToFollow ?? true;
    if (before?.position) this.camera.position = before.position;
  }

  get #storageKey() {
    return `lifeView.${this.room.state.code}`;
  }

  get #onPlane() {
    return this.room.state.view.edges === "none";
  }

  /** Whether others follow this window. With the seat empty, the owner drives. */
  get #leads() {
    const { you, owner, seats } = this.room.state;
    return Boolean(you || (owner && !seats.driver));
  }

  /** Whether the server chooses the window. Until its first picture of the plane, the camera is still on a board. */
  get #automatic() {
    return this.camera.fitted || !this.camera.endless;
  }

  get #following() {
    return this.#automatic && this.#wantsToFollow && !this.#leads;
  }

  get fitting() {
    return this.#automatic && !this.#following;
  }

  fit() {
    this.#wantsToFollow = false;
    this.reset();
  }

  follow() {
    if (!this.#onPlane || this.#leads) return;
    this.#wantsToFollow = true;
    this.reset();
  }

  /** Gives up a window of one's own. */
  reset() {
    this.camera.fit();
    this.canvas.repaint();
  }

  /** The middle of a window of one's own. */
  get place() {
    if (this.#automatic) return t("life.web.plane");
    const [row, col] = this.camera.exact(this.camera.cellAt()).map((at) => figure(at));
    return t("life.web.plane_at", { row, col });
  }

  /** How far out the picture is, or that it has lost the pattern. */
  get remark() {
    const { picture } = this.canvas;
    if (!this.#onPlane || !picture) return "";
    if (this.#empty && picture.population) return t("life.web.out_of_sight");
    return picture.zoom ? `1:${doubling(2 ** picture.zoom)}` : "";
  }

  #look() {
    if (!this.#onPlane) return {};
    if (this.#closeUp) return { window: this.#closeUp.window };
    if (this.#following) return { follow: true };
    const { width, height, scale } = this.camera;
    const pixel = Math.max(1, width / MAX_SIDE, height / MAX_SIDE);
    const [rows, cols] = [height, width].map((side) => Math.ceil(side / pixel) || MAX_SIDE);
    if (this.#automatic) return { window: { rows, cols } };
    const zoom = Math.min(MAX_ZOOM, Math.max(0, Math.ceil(Math.log2(pixel / scale))));
    const [[top, left], [bottom, right]] = [this.camera.cellAt(0, 0), this.camera.cellAt(width, height)].map(
      (cell) => this.camera.exact(cell).map((at) => at >> BigInt(zoom)),
    );
    const size = [bottom - top, right - left].map((length) => Math.min(MAX_SIDE + 2, Number(length) + 1));
    return { window: { top: String(top), left: String(left), zoom, rows: size[0], cols: size[1] } };
  }

  /** Asks for what the camera now needs. A drag has one request at a time, and its last is never lost. */
  async update() {
    set(this.followButton, {
      hidden: !this.#onPlane || this.#leads,
      "aria-pressed": String(this.#following),
    });
    const look = this.#look();
    if (this.#throttled || JSON.stringify(look) === this.#asked) return;
    if (!this.#automatic && !this.camera.width) return; // the canvas has not been measured yet
    const position = this.#onPlane && !this.#automatic ? this.camera.position : null;
    savedInTab.set(this.#storageKey, { position, wantsToFollow: this.#wantsToFollow });
    this.#asked = JSON.stringify(look);
    this.room.link.look(look);
    this.#throttled = true;
    await pause(ASK_EVERY);
    this.#throttled = false;
    this.update();
  }

  /** Each frame is whole, so a slow browser skips to the newest. @param {wire.messages.WindowFrame} frame */
  async read(frame) {
    this.#unread = frame;
    if (this.#reading) return;
    this.#reading = true;
    while (this.#unread) {
      const { cells, ...facts } = this.#unread;
      this.#unread = null;
      const [top, left, generation, population] = [
        facts.top,
        facts.left,
        facts.generation,
        facts.population,
      ].map(BigInt);
      const shades = await inflate(Uint8Array.from(atob(cells), (byte) => byte.charCodeAt(0)));
      const picture = { ...facts, top, left, generation, population, shades };
      const wanted = this.#closeUp;
      if (
        wanted &&
        Object.entries(wanted.window).every(
          ([name, value]) => facts[/** @type {keyof Window} */ (name)] === value,
        )
      ) {
        wanted.take(picture);
      } else if (this.#onPlane) {
        this.#empty = !shades.some(Boolean);
        this.show(picture);
      }
    }
    this.#reading = false;
  }

  /**
   * A picture with every cell of an area, which is asked for if the one on the screen lacks some.
   * @param {import("../types.js").Area} area
   * @returns {Promise<import("../types.js").Picture>}
   */
  async closeUp({ top, left, rows, cols }) {
    const [{ picture }, { area }, { view }] = [this.canvas, this.camera, this.room.state];
    const down = top >= area.top && top + rows <= area.top + area.rows;
    const across = left >= area.left && left + cols <= area.left + area.cols;
    const present = view.running || picture?.generation === exact(view, "generation");
    if (picture?.zoom === 0 && present && (picture.fitted || (down && across))) return picture;
    const corner = this.camera.exact([top, left]).map(String);
    return new Promise((take, reject) => {
      this.#closeUp = { window: { top: corner[0], left: corner[1], zoom: 0, rows, cols }, take };
      this.#asked = "";
      this.update();
      pause(CLOSE_UP_TIMEOUT).then(() =>
        reject(new Refusal({ code: "unreachable", message: t("web.unreachable") })),
      );
    }).finally(() => {
      this.#closeUp = null;
      this.update();
    });
  }
}
