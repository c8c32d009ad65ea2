// The sea, with the ships, their lines of fire and a planned path.

import { fill, play, set, svg, t } from "../../kit.js";
import { shape } from "../../widgets/dom.js";
import { burstArt, reachMark, shipArt } from "./art.js";
import { enemyOf, lineOfFire, SEATS, SIZE } from "./rules.js";
import { at, centre, pose, Sea } from "./sea.js";

/** @typedef {import("./rules.js").Sides} Sides */

export class Chart extends Sea {
  #reaches = svg("g");
  #plan = svg("g");
  #ships = Object.fromEntries(
    SEATS.map((seat) => [seat, svg("g", {}, svg("circle", { class: "halo", r: 5.6 }), shipArt(seat))]),
  );

  /** @param {(square: string) => void} [onSquare] @param {SVGElement[]} beneath Layers under all else. */
  constructor(onSquare, ...beneath) {
    super(SIZE, onSquare);
    this.lay(...beneath, this.#reaches, ...Object.values(this.#ships), this.#plan);
  }

  /** @param {Record<string, wire.frigates.Ship>} ships @param {string | null} you */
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
   * Animates a turn.
   * @param {string} seat @param {string[]} orders @param {Sides[]} steps
   * @param {(ships: Record<string, wire.frigates.Ship>) => void} draw Called before each order, and after the last.
   */
  async playBack(seat, orders, steps, draw) {
    for (const [done, order] of orders.entries()) {
      draw({ [seat]: steps[done].ship, [enemyOf(seat)]: steps[done].enemy });
      await this.#act(seat, order, steps[done], steps[done + 1]);
    }
    draw({ [seat]: steps[orders.length].ship, [enemyOf(seat)]: steps[orders.length].enemy });
  }

  /** @param {string} seat @param {string} order @param {Sides} before @param {Sides} after */
  async #act(seat, order, before, after) {
    if (order !== "fire") {
      const turn = { left: -90, right: 90 }[order];
      const transform = [pose(before.ship), turn ? pose(before.ship, turn) : pose(after.ship)];
      return this.animate(this.#ships[seat], { transform }, 240);
    }
    if (!this.hurried) play("shot");
    const target = at(before.enemy.square);
    await this.effect(
      svg("circle", { class: "ball", r: 0.9 }),
      { transform: [at(before.ship.square), target] },
      220,
    );
    const burst = burstArt();
    const label = damageLabel(before.enemy, before.enemy.armour - after.enemy.armour);
    await Promise.all([
      this.effect(
        burst,
        { transform: [`${target} scale(.3)`, `${target} scale(1.3)`], opacity: [1, 1, 0] },
        450,
      ),
      this.effect(label, { transform: ["none", "translateY(-3px)"] }, 550),
    ]);
    if (after.enemy.armour > 0) return;
    if (!this.hurried) play("sink");
    const transform = [pose(after.enemy), `${pose(after.enemy, 40)} scale(.7)`];
    await this.animate(this.#ships[enemyOf(seat)], { transform, opacity: [1, 0.4] }, 1100);
  }

  /** @param {Record<string, wire.frigates.Ship>} ships */
  #drawReaches(ships) {
    const armed = Object.entries(ships).filter(([, ship]) => ship.armour > 0 && !ship.disabled);
    const marks = armed.flatMap(([seat, ship]) =>
      lineOfFire(ship, ship.build.range)
        .map(centre)
        .map(([x, y]) => reachMark(seat, x, y)),
    );
    fill(this.#reaches, ...marks);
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

/** @param {wire.frigates.Ship} target @param {number} damage */
function damageLabel(target, damage) {
  const [x, y] = centre(target.square);
  return svg("text", { class: "hit", x, y: y - 4.5 }, `−${damage}`);
}
