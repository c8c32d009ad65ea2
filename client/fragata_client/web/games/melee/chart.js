// The sea with its islands, its storm and up to eight ships: a plan on it, and a beat played out.

import { fill, play, redraw, set, svg, t } from "../../kit.js";
import { reducedMotion, shape } from "../../widgets/dom.js";
import { burstArt, reachMark, shipArt } from "../frigates/art.js";
import { HEADINGS } from "../frigates/rules.js";
import { at, centre, pose, Sea } from "../frigates/sea.js";
import { armourArt, boltArt, colours, islandArt, numberArt, stormArt } from "./art.js";
import { lanes } from "./rules.js";

/** @typedef {import("./rules.js").Ships} Ships */
/** @typedef {import("./rules.js").Moment} Moment */

/** In milliseconds. */
const TIME = { sail: 480, flight: 330, impact: 750, sink: 1100, still: 1000 };

/** @param {wire.melee.Ship} ship */
const bearing = (ship) => HEADINGS.indexOf(ship.heading) * 90;

/** A number rides on the stern, which leaves the bow to show the heading. @param {number} angle */
const upright = (angle) => `translateY(3px) rotate(${-angle}deg)`;

/** @param {SVGElement} art @param {string} square */
function placed(art, square) {
  art.style.transform = at(square);
  return art;
}

export class Chart extends Sea {
  #storm = svg("g");
  #reaches = svg("g");
  #plan = svg("g");
  #fleet = svg("g");
  #ghost = svg("g");
  /** @type {Map<string, Record<"whole" | "hull" | "number" | "marks", SVGElement>>} */
  #ships = new Map();

  /** @param {import("./rules.js").Waters} waters @param {(square: string) => void} [onSquare] */
  constructor({ size, islands }, onSquare) {
    super(size, onSquare);
    this.waters = { size, islands };
    this.element.classList.add("melee-chart");
    this.element.classList.toggle("large", size > 10);
    this.lay(this.#storm, ...islands.map(islandArt), this.#reaches, this.#plan, this.#fleet, this.#ghost);
    this.describe([]);
  }

  /** For screen readers. @param {string[]} sentences */
  describe(sentences) {
    const { islands } = this.waters;
    const land = islands.length ? [t("melee.web.islands", { squares: islands.join(", ") })] : [];
    set(this.element, { "aria-label": [...sentences, ...land].join(" ") || t("melee.web.starts") });
  }

  /** @param {wire.melee.Start[]} starts */
  drawStarts(starts) {
    const arrows = starts.map((start) => {
      const arrow = shape("start", "M0-4L3.4 3.6 0 1.6-3.4 3.6Z");
      arrow.style.transform = pose(start);
      return arrow;
    });
    fill(this.#plan, ...arrows);
  }

  /** @param {number} now @param {number} next */
  drawStorm(now, next) {
    redraw(this.#storm, [now, next], () => stormArt(this.waters.size, now, next));
  }

  /** Those afloat, and nothing else. @param {Ships} ships @param {string | null} you */
  draw(ships, you) {
    for (const [seat, { whole }] of this.#ships) if (!ships[seat]?.armour) whole.remove();
    for (const [seat, ship] of Object.entries(ships)) {
      if (!ship.armour) continue;
      const { whole } = this.#pose(seat, ship);
      set(whole, { class: `afloat ${colours(seat)}${seat === you ? " yours" : ""}` });
      if (!whole.parentNode) this.#fleet.append(whole);
      this.#mark(seat, ship);
    }
    for (const layer of [this.#reaches, this.#plan, this.#ghost]) fill(layer);
  }

  /** Marks the squares that these ships' guns reach. @param {Ships} ships @param {string | null} you */
  drawReaches(ships, you) {
    const marks = Object.entries(ships).flatMap(([seat, ship]) =>
      lanes(this.waters, ship)
        .flat()
        .map(centre)
        .map(([x, y]) => reachMark(colours(seat), x, y, seat === you)),
    );
    fill(this.#reaches, ...marks);
  }

  /**
   * The path, each shot's lanes with the number of its beat, and a ghost at the end.
   * @param {string} seat @param {string[]} orders @param {wire.melee.Ship[]} steps @param {Iterable<string>} reachable
   */
  plan(seat, orders, steps, reachable = []) {
    const [first, last] = [steps[0], steps[steps.length - 1]];
    /** The beats that fire along each lane. @type {Map<string, {from: string, lane: string[], beats: number[]}>} */
    const shots = new Map();
    for (const [n, order] of orders.entries()) {
      for (const lane of order === "fire" ? lanes(this.waters, steps[n]) : []) {
        const shot = shots.get(`${lane}`) ?? { from: steps[n].square, lane, beats: [] };
        if (lane.length) shots.set(`${lane}`, { ...shot, beats: [...shot.beats, n + 1] });
      }
    }
    fill(
      set(this.#plan, { class: colours(seat) }),
      ...[...shots.values()].map(({ from, lane }) => laneArt(from, lane)),
      ...[...reachable].map(centre).map(([cx, cy]) => svg("circle", { class: "reachable", cx, cy, r: 3.2 })),
      shape("course", `M${steps.map((step) => centre(step.square)).join("L")}`),
    );
    const ghost = svg("g", { class: "ghost", "data-square": last.square }, shipArt(colours(seat)));
    ghost.style.transform = pose(last);
    const numbers = [...shots.values()].map(({ lane, beats }) => {
      const [x, y] = centre(lane[lane.length - 1]);
      const label =
        beats.length > 2 && beats.length === Number(beats.at(-1)) - beats[0] + 1
          ? `${beats[0]}–${beats.at(-1)}`
          : beats.join(",");
      return svg("text", { class: "beat", x, y: y + 1.8 }, label);
    });
    fill(set(this.#ghost, { class: colours(seat) }), pose(last) !== pose(first) && ghost, ...numbers);
  }

  /**
   * Animates one step, from the ships as they are drawn before it.
   * @param {Moment} moment @param {() => void} onOutcome Called as the shots land.
   */
  async playBack(moment, onOutcome) {
    const { shots, battered, sunk, after } = moment;
    await this.#sail(moment);
    if (shots.length) {
      this.#sound("shot");
      fill(this.#plan, ...this.#lanes(moment));
      await Promise.all(shots.map((shot) => this.#fly(after[shot.seat].square, shot)));
      this.#sound(shots.some((shot) => shot.hit) ? "crash" : "splash");
    }
    if (battered.length) this.#sound("thunder");
    for (const [seat, ship] of Object.entries(after)) this.#mark(seat, ship);
    onOutcome();
    fill(this.#ghost, ...this.#labels(moment));
    if (shots.length || battered.length) await this.#land(moment);
    if (sunk.length) this.#sound("sink");
    await Promise.all(sunk.map((seat) => this.#sink(seat, after[seat])));
    if (reducedMotion()) await this.rest(shots.length || battered.length ? TIME.still : TIME.sail);
  }

  /** The shots and the damage of a step, standing still. @param {Moment} moment */
  drawOutcome(moment) {
    fill(this.#plan, ...this.#lanes(moment));
    fill(this.#ghost, ...this.#labels(moment));
  }

  /** A pause that `hurry` cuts short. @param {number} milliseconds */
  async rest(milliseconds) {
    if (!this.hurried && !document.hidden) await this.#fleet.animate([], milliseconds / this.speed).finished;
  }

  /** @param {Parameters<typeof play>[0]} name */
  #sound(name) {
    if (!this.hurried && !document.hidden) play(name);
  }

  /** @param {string} seat */
  #parts(seat) {
    let parts = this.#ships.get(seat);
    if (!parts) {
      const [number, marks] = [numberArt(seat), svg("g", { class: "armour" })];
      const hull = svg("g", {}, shipArt(colours(seat)), number);
      const whole = svg("g", { "data-seat": seat }, svg("circle", { class: "halo", r: 6.2 }), hull, marks);
      parts = { whole, hull, number, marks };
      this.#ships.set(seat, parts);
    }
    return parts;
  }

  /** @param {string} seat @param {wire.melee.Ship} ship */
  #pose(seat, ship) {
    const parts = this.#parts(seat);
    placed(set(parts.whole, { "data-square": ship.square }), ship.square);
    parts.hull.style.transform = `rotate(${bearing(ship)}deg)`;
    parts.number.style.transform = upright(bearing(ship));
    return parts;
  }

  /** @param {string} seat @param {wire.melee.Ship} ship */
  #mark(seat, ship) {
    redraw(this.#parts(seat).marks, ship.armour, () => armourArt(ship));
  }

  /** @param {Moment} moment */
  async #sail({ orders, before, after, stopped, shots, battered }) {
    const moves = Object.entries(orders).flatMap(([seat, order]) => {
      const [was, { whole, hull, number }] = [before[seat], this.#pose(seat, after[seat])];
      const turn = { left: -90, right: 90 }[order];
      if (turn) {
        const angles = [bearing(was), bearing(was) + turn];
        return [
          this.animate(hull, { transform: angles.map((angle) => `rotate(${angle}deg)`) }, TIME.sail),
          this.animate(number, { transform: angles.map(upright) }, TIME.sail),
        ];
      }
      if (order !== "forward") return [];
      if (!stopped[seat]) {
        const wake = shape("wake", `M${centre(was.square)}L${centre(after[seat].square)}`);
        this.#plan.append(wake);
        const transform = [at(was.square), at(after[seat].square)];
        return [
          this.animate(whole, { transform }, TIME.sail),
          this.animate(wake, { strokeDashoffset: [10, 0], opacity: [0.9, 0.7, 0] }, TIME.sail),
        ];
      }
      const ahead = (/** @type {number} */ by) => `${pose(was)} translateY(${-by}px)`;
      const transform = [0, 3.5, -0.8, 0].map((by) => `${ahead(by)} rotate(${-bearing(was)}deg)`);
      const spark = { transform: [0, 0, 0.6, 0.4].map((size) => `${ahead(6.5)} scale(${size})`) };
      return [this.animate(whole, { transform }, TIME.sail), this.effect(burstArt(), spark, TIME.sail)];
    });
    if (Object.keys(stopped).length) this.#sound("bump");
    const idle = !moves.length && !shots.length && !battered.length && !reducedMotion();
    await Promise.all(idle ? [this.rest(TIME.sail)] : moves);
  }

  /** @param {Moment} moment */
  #lanes({ shots, after }) {
    return shots.map(({ seat, lane }) =>
      svg("g", { class: colours(seat) }, laneArt(after[seat].square, lane)),
    );
  }

  /** @param {string} from @param {wire.melee.Shot} shot */
  #fly(from, { lane }) {
    const transform = [at(from), at(lane.at(-1) ?? from)];
    const smoke = { transform: [0.3, 1.3].map((size) => `${at(from)} scale(${size})`), opacity: [0.9, 0] };
    return Promise.all([
      this.effect(svg("circle", { class: "smoke", r: 6 }), smoke, TIME.flight),
      this.effect(svg("circle", { class: "ball", r: 1.2 }), { transform }, TIME.flight),
    ]);
  }

  /** @param {Moment} moment */
  #land({ shots, battered, after }) {
    const time = shots.some((shot) => shot.hit) || battered.length ? TIME.impact : TIME.sail;
    /** @param {SVGElement} art @param {string} square @param {number} size */
    const swell = (art, square, size) => {
      const transform = [0.2, 0.9, 1].map((part) => `${at(square)} scale(${part * size})`);
      return this.effect(art, { transform, opacity: [1, 0.9, 0] }, time);
    };
    const landings = shots.map(({ lane, hit, rake }) => {
      const end = lane.at(-1);
      return (
        end &&
        (hit
          ? swell(burstArt(), end, rake ? 1.6 : 1.1)
          : swell(svg("circle", { class: "splash", r: 3.5 }), end, 1))
      );
    });
    const bolts = battered.map((seat) =>
      this.effect(placed(boltArt(), after[seat].square), { opacity: [0, 1, 1, 1, 0] }, time),
    );
    return Promise.all([...landings, ...bolts]);
  }

  /** What each ship lost, kept inside the sea. @param {Moment} moment */
  #labels({ shots, battered, after }) {
    const side = this.waters.size * 10;
    return Object.entries(after).flatMap(([seat, ship]) => {
      const hits = shots.filter((shot) => shot.hit === seat);
      const damage = hits.reduce((sum, hit) => sum + Number(hit.damage), Number(battered.includes(seat)));
      if (!damage) return [];
      const [x, y] = centre(ship.square);
      const [above, margin] = [y > 20, side / 10];
      const figure = svg("text", { class: "hit", x, y: above ? y - 6 : y + 12 }, `−${damage}`);
      if (!hits.some((hit) => hit.rake)) return figure;
      const spot = { x: Math.min(Math.max(x, margin), side - margin), y: above ? y - 12 : y + 17 };
      return [figure, svg("text", { class: "hit raked", ...spot }, t("melee.web.rake"))];
    });
  }

  /** @param {string} seat @param {wire.melee.Ship} ship */
  async #sink(seat, { square }) {
    const { whole } = this.#parts(seat);
    const going = [`${at(square)} rotate(0) scale(1)`, `${at(square)} rotate(70deg) scale(.2)`];
    const ripple = { transform: [0.3, 2.4].map((size) => `${at(square)} scale(${size})`), opacity: [1, 0] };
    await Promise.all([
      this.animate(whole, { transform: going, opacity: [1, 0.9, 0] }, TIME.sink),
      this.effect(svg("circle", { class: "splash", r: 4 }), ripple, TIME.sink),
    ]);
    whole.remove();
  }
}

/** @param {string} from @param {string[]} lane */
function laneArt(from, lane) {
  const squares = lane.map(centre).map(([x, y]) => `M${x - 5} ${y - 5}h10v10h-10Z`);
  const aim = shape("aim", `M${centre(from)}L${centre(lane.at(-1) ?? from)}`);
  return svg("g", { class: "lane" }, shape("swept", squares.join("")), aim);
}
