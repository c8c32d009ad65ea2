// The sea, with the ships, their lines of fire and a planned path.

import { fill, play, set, svg, t } from "../../kit.js";
import { reducedMotion, shape } from "../../widgets/dom.js";
import { reachMark, seaArt, shipArt } from "./art.js";
import { enemyOf, HEADINGS, lineOfFire, place, SEATS, squareAt } from "./rules.js";

/** @typedef {import("./rules.js").Ship} Ship */
/** @typedef {import("./rules.js").Sides} Sides */

/** @param {string} square */
const centre = (square) => place(square).map((n) => n * 10 + 5);

/** @param {string} square */
const at = (square) => `translate(${centre(square).join("px,")}px)`;

/** @param {Ship} ship @param {number} turn In degrees, beyond its heading. */
const pose = (ship, turn = 0) =>
  `${at(ship.square)} rotate(${HEADINGS.indexOf(ship.heading) * 90 + turn}deg)`;

export class Chart {
  #reaches = svg("g");
  #plan = svg("g");
  #effects = svg("g");
  #ships = Object.fromEntries(
    SEATS.map((seat) => [seat, svg("g", {}, svg("circle", { class: "halo", r: 5.6 }), shipArt(seat))]),
  );
  /** Set to cut a playback short. */
  hurried = false;

  /** @param {(square: string) => void} [onSquare] */
  constructor(onSquare) {
    const sea = seaArt();
    this.element = svg("svg", { class: "chart", viewBox: "-5.5 -5.5 107.5 107.5", role: "img" });
    fill(this.element, sea, this.#reaches, ...Object.values(this.#ships), this.#plan, this.#effects);
    this.element.addEventListener("click", (event) => {
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(sea.getScreenCTM()?.inverse());
      const square = squareAt(Math.floor(point.x / 10), Math.floor(point.y / 10));
      if (square) onSquare?.(square);
    });
  }

  /** @param {Record<string, Ship>} ships @param {string | null} you */
  draw(ships, you) {
    for (const [seat, ship] of Object.entries(ships)) {
      const kinds = [seat, seat === you && "yours", ship.disabled && "disabled", ship.armour === 0 && "sunk"];
      set(this.#ships[seat], { class: kinds.filter(Boolean).join(" "), "data-square": ship.square });
      this.#ships[seat].style.transform = pose(ship);
    }
    const where = SEATS.map((seat) => `${t(`seat.${seat}`)}: ${t("frigates.position", ships[seat])}.`);
    set(this.element, { "aria-label": where.join(" ") });
    this.#drawReaches(ships);
    fill(this.#plan);
  }

  /**
   * A ghost of the ship where its orders take it.
   * @param {string} seat @param {Sides[]} steps
   * @param {Iterable<string>} reachable
   */
  plan(seat, steps, reachable = []) {
    const [first, last] = [steps[0], steps[steps.length - 1]];
    this.#drawReaches({ [seat]: last.ship, [enemyOf(seat)]: first.enemy });
    fill(
      set(this.#plan, { class: seat }),
      ...[...reachable].map(centre).map(([cx, cy]) => svg("circle", { class: "reachable", cx, cy, r: 3.2 })),
      ...course(seat, steps),
    );
  }

  /** Adds better orders to the plan, with a ring where they end. @param {string} seat @param {Sides[]} steps */
  advise(seat, steps) {
    const [cx, cy] = centre(steps[steps.length - 1].ship.square);
    const ring = svg("circle", { class: "halo", cx, cy, r: 5.6 });
    this.#plan.prepend(svg("g", { class: "advice" }, ring, ...course(seat, steps)));
  }

  /**
   * Animates a turn. The caller draws the ships as they stand after it.
   * @param {string} seat @param {string[]} orders @param {Sides[]} steps
   * @param {(ships: Record<string, Ship>) => void} draw Called before each order.
   */
  async playBack(seat, orders, steps, draw) {
    for (const [done, order] of orders.entries()) {
      draw({ [seat]: steps[done].ship, [enemyOf(seat)]: steps[done].enemy });
      await this.#act(seat, order, steps[done], steps[done + 1]);
    }
  }

  /** @param {string} seat @param {string} order @param {Sides} before @param {Sides} after */
  async #act(seat, order, before, after) {
    if (order !== "fire") {
      const turn = { left: -90, right: 90 }[order];
      const transform = [pose(before.ship), turn ? pose(before.ship, turn) : pose(after.ship)];
      return this.#animate(this.#ships[seat], { transform }, 240);
    }
    if (!this.hurried) play("shot");
    const target = at(before.enemy.square);
    await this.#effect(
      svg("circle", { class: "ball", r: 0.9 }),
      { transform: [at(before.ship.square), target] },
      220,
    );
    const burst = shape("burst", "M0-5l1.3 3L4.5-3.5 3-.5 5 1.5 2 2 1.5 5-.5 2.7-3.5 4-2.7 1-5-1-2-1.800Z");
    const label = damageLabel(before.enemy, before.ship.build.power);
    await Promise.all([
      this.#effect(
        burst,
        { transform: [`${target} scale(.3)`, `${target} scale(1.3)`], opacity: [1, 1, 0] },
        450,
      ),
      this.#effect(label, { transform: ["none", "translateY(-3px)"] }, 550),
    ]);
    if (after.enemy.armour > 0) return;
    if (!this.hurried) play("sink");
    const transform = [pose(after.enemy), `${pose(after.enemy, 40)} scale(.7)`];
    await this.#animate(this.#ships[enemyOf(seat)], { transform, opacity: [1, 0.4] }, 1100);
  }

  hurry() {
    this.hurried = true;
    for (const animation of this.element.getAnimations({ subtree: true })) animation.finish();
  }

  /** @param {Record<string, Ship>} ships */
  #drawReaches(ships) {
    const armed = Object.entries(ships).filter(([, ship]) => ship.armour > 0 && !ship.disabled);
    const marks = armed.flatMap(([seat, ship]) =>
      lineOfFire(ship, ship.build.range)
        .map(centre)
        .map(([x, y]) => reachMark(seat, x, y)),
    );
    fill(this.#reaches, ...marks);
  }

  /** @param {SVGElement} element @param {PropertyIndexedKeyframes} frames @param {number} duration */
  async #effect(element, frames, duration) {
    this.#effects.append(element);
    await this.#animate(element, frames, duration);
    element.remove();
  }

  /** @param {SVGElement} element @param {PropertyIndexedKeyframes} frames @param {number} duration */
  async #animate(element, frames, duration) {
    if (this.hurried || document.hidden || reducedMotion()) return;
    await element.animate(frames, { duration, easing: "ease-in-out" }).finished;
  }
}

/** The path of some orders, their shots, and a ghost at their end. @param {string} seat @param {Sides[]} steps */
function course(seat, steps) {
  const [first, last] = [steps[0], steps[steps.length - 1]];
  const ghost = svg("g", { class: "ghost", "data-square": last.ship.square }, shipArt(seat));
  ghost.style.transform = pose(last.ship);
  const shots = steps.filter((step, n) => n && step.enemy.armour < steps[n - 1].enemy.armour);
  return [
    shape("course", `M${steps.map((step) => centre(step.ship.square)).join("L")}`),
    ...shots.map((step) => shape("aim", `M${centre(step.ship.square)}L${centre(step.enemy.square)}`)),
    pose(last.ship) !== pose(first.ship) && ghost,
    shots.length > 0 && damageLabel(last.enemy, first.enemy.armour - last.enemy.armour),
  ];
}

/** @param {Ship} target @param {number} damage */
function damageLabel(target, damage) {
  const [x, y] = centre(target.square);
  return svg("text", { class: "hit", x, y: y - 4.5 }, `−${damage}`);
}
