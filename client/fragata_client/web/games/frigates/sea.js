// An empty chart of any size: its squares, its taps, and animations that can be cut short.

import { svg } from "../../kit.js";
import { reducedMotion } from "../../widgets/dom.js";
import { seaArt } from "./art.js";
import { HEADINGS, place, squareAt } from "./rules.js";

/** @param {string} square */
export const centre = (square) => place(square).map((n) => n * 10 + 5);

/** @param {string} square */
export const at = (square) => `translate(${centre(square).join("px,")}px)`;

/** @param {{square: string, heading: string}} ship @param {number} turn In degrees, beyond its heading. */
export const pose = (ship, turn = 0) =>
  `${at(ship.square)} rotate(${HEADINGS.indexOf(ship.heading) * 90 + turn}deg)`;

export class Sea {
  #effects = svg("g");
  /** Set to cut a playback short. */
  hurried = false;
  /** Above 1, a playback is faster. */
  speed = 1;

  /** @param {number} size In squares. @param {(square: string) => void} [onSquare] */
  constructor(size, onSquare) {
    const [sea, side] = [seaArt(size), size * 10 + 7.5];
    const attributes = { class: "chart", viewBox: `-5.5 -5.5 ${side} ${side}`, role: "img" };
    this.element = svg("svg", attributes, sea, this.#effects);
    this.element.addEventListener("click", (event) => {
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(sea.getScreenCTM()?.inverse());
      const square = squareAt(Math.floor(point.x / 10), Math.floor(point.y / 10), size);
      if (square) onSquare?.(square);
    });
  }

  /** Adds what lies on the water, lowest first. @param {SVGElement[]} layers */
  lay(...layers) {
    this.#effects.before(...layers);
  }

  hurry() {
    this.hurried = true;
    for (const animation of this.element.getAnimations({ subtree: true })) animation.finish();
  }

  /** @param {SVGElement} element @param {PropertyIndexedKeyframes} frames @param {number} duration */
  async effect(element, frames, duration) {
    this.#effects.append(element);
    await this.animate(element, frames, duration);
    element.remove();
  }

  /** @param {SVGElement} element @param {PropertyIndexedKeyframes} frames @param {number} duration */
  async animate(element, frames, duration) {
    if (this.hurried || document.hidden || reducedMotion()) return;
    await element.animate(frames, { duration: duration / this.speed, easing: "ease-in-out" }).finished;
  }
}
