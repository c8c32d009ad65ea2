// Building a ship.

import { fill, h, redraw, set, svg, t } from "../../kit.js";
import { capital } from "../../text.js";
import { confirmation, iconButton, pips } from "../../widgets/controls.js";
import { shape } from "../../widgets/dom.js";
import { emblem, reachMark, shipArt } from "./art.js";
import { clock } from "./battle/clocks.js";
import { MAXIMUM, POINTS, PRESETS, SEATS } from "./rules.js";

/** @typedef {keyof wire.frigates.Build} Attribute */
/** @typedef {{title: string, primer: string, crews: Element, ship: (seat: string) => string}} Terms `ship` gives a seat's class. */

const ATTRIBUTES = /** @type {Attribute[]} */ (Object.keys(MAXIMUM));

/** A ship heading north, with the squares that its guns reach. @param {string} seat @param {number} range */
function rangePicture(seat, range) {
  const columns = Array.from({ length: 2 * MAXIMUM.range + 1 }, (_, n) => (n - MAXIMUM.range) * 10);
  return svg(
    "svg",
    { class: "range", viewBox: "-65 -6 130 12", "aria-hidden": true },
    svg("rect", { class: "sea", x: -65, y: -8, width: 130, height: 16 }),
    shape("grid", `M-65-5H65M-65 5H65${columns.map((x) => `M${x + 5} -8V8`).join("")}`),
    ...columns.filter((x) => x && Math.abs(x) <= range * 10).map((x) => reachMark(seat, x, 0)),
    shipArt(seat),
  );
}

/** @param {string} rules */
function primer(rules) {
  const counters = rules === "single-shot" ? t("frigates.counters") : "";
  return `${t("frigates.how.goal.brief")} ${t(`frigates.web.firing.${rules}`)} ${counters}`;
}

export class Shipyard extends HTMLElement {
  #build = { ...PRESETS.cruiser };
  #points = h("p", { class: "points", role: "status" });
  #picture = h("figure");
  #crews = h("ul", { class: "crews", "aria-live": "polite" });
  #launch = h("button", { class: "primary", onclick: () => this.#confirm() }, t("frigates.launch"));
  #presets = Object.keys(PRESETS).map((name) => {
    const attributes = {
      value: name,
      title: t(`preset.${name}.note`),
      onclick: () => this.#change(PRESETS[name]),
    };
    return h(
      "button",
      attributes,
      t(`preset.${name}`),
      h("span", {}, Object.values(PRESETS[name]).join("/")),
    );
  });
  #rows = ATTRIBUTES.map((attribute) => {
    const name = t(`attribute.${attribute}`);
    const step = (/** @type {number} */ by) => () =>
      this.#canStep(attribute, by) &&
      this.#change({ ...this.#build, [attribute]: this.#build[attribute] + by });
    const less = iconButton("minus", t("frigates.less", { name }), step(-1));
    const more = iconButton("plus", t("frigates.more", { name }), step(1));
    const [value, gauge] = [h("output", { "aria-label": name }), h("span")];
    const words = h(
      "p",
      {},
      h("strong", {}, capital(name)),
      gauge,
      h("small", {}, t(`attribute.${attribute}.note`)),
    );
    return { attribute, less, more, value, gauge, element: h("li", {}, words, less, value, more) };
  });
  #bench = h(
    "fieldset",
    { class: "stack" },
    h("div", { class: "presets" }, ...this.#presets),
    this.#picture,
    h("ul", { class: "attributes", "data-repeats": true }, ...this.#rows.map((row) => row.element)),
    this.#points,
    this.#launch,
  );
  #rules = h("span", { class: "tag" });
  #primer = h("p", { class: "primer quiet" });

  /** @param {import("../../kit.js").Room} room @param {Terms} [terms] For another game than the duel. */
  constructor(room, terms) {
    super();
    this.terms = terms;
    this.room = room;
    const { you, view } = room.state;
    this.#build = (you && view.ships[you]?.previous) || this.#build;
    this.clock = clock(
      room,
      () => !this.#bench.disabled && !this.#bench.hidden,
      () => null,
    );
    const title = h(
      "div",
      { class: "heading" },
      h("h2", {}, t("frigates.shipyard")),
      this.clock,
      this.#rules,
    );
    this.append(
      h("div", { class: "panel stack" }, title, this.#bench, terms?.crews ?? this.#crews),
      this.#primer,
    );
  }

  get #left() {
    return POINTS - Object.values(this.#build).reduce((sum, value) => sum + value);
  }

  show() {
    const { you, view } = this.room.state;
    const ready = Boolean(you && view.ships[you].ready);
    if (you && ready) this.#build = view.ships[you].build;
    set(this.#bench, { hidden: !you, disabled: ready });
    this.#launch.hidden = this.#points.hidden = ready;
    this.#rules.textContent = this.terms?.title ?? t(`rules.${view.rules}`);
    this.#primer.textContent = this.terms?.primer ?? primer(view.rules);
    if (!this.terms) this.#showCrews(ready);
    this.room.setTurn(Boolean(you) && !ready);
    this.#change(this.#build);
    this.clock.show();
  }

  /** @param {boolean} ready */
  #showCrews(ready) {
    const { you, view } = this.room.state;
    const crews = SEATS.filter((seat) => seat !== you || ready).map((seat) => {
      const words = t(view.ships[seat].ready ? "frigates.is_ready" : "frigates.is_building", {
        name: this.room.nameAt(seat),
      });
      return [seat, this.room.presence.away.includes(seat) ? `${words} (${t("seat.away")})` : words];
    });
    redraw(this.#crews, crews, () => [
      ...crews.map(([seat, words]) => h("li", {}, emblem(seat), words)),
      (!you || ready) && h("li", { class: "quiet" }, t("frigates.secret")),
    ]);
  }

  /** @param {Attribute} attribute @param {number} by */
  #canStep(attribute, by) {
    const value = this.#build[attribute] + by;
    return value >= 1 && value <= MAXIMUM[attribute] && by <= this.#left;
  }

  /** @param {wire.frigates.Build} build */
  #change(build) {
    this.#build = build;
    for (const { attribute, less, more, value, gauge } of this.#rows) {
      set(less, { "aria-disabled": !this.#canStep(attribute, -1) });
      set(more, { "aria-disabled": !this.#canStep(attribute, 1) });
      redraw(value, build[attribute], () => [String(build[attribute])]);
      fill(gauge, pips(build[attribute], MAXIMUM[attribute]));
    }
    for (const button of this.#presets) {
      button.ariaPressed = String(
        ATTRIBUTES.every((attribute) => PRESETS[button.value][attribute] === build[attribute]),
      );
    }
    redraw(this.#points, this.#left, () => [this.#pointsLeft()]);
    this.#points.classList.toggle("unspent", this.#left > 0);
    const caption = h("figcaption", {}, t("frigates.range_picture", { count: build.range }));
    const seat = this.room.state.you ?? "west";
    fill(this.#picture, rangePicture(this.terms?.ship(seat) ?? seat, build.range), caption);
  }

  #pointsLeft() {
    return t(this.#left ? "frigates.points_left" : "frigates.points_spent", {
      count: this.#left,
      points: POINTS,
    });
  }

  #confirm() {
    const launch = () => this.room.move({ build: this.#build });
    if (this.#left)
      confirmation(t("frigates.launch_unspent"), this.#pointsLeft(), t("frigates.launch"), launch);
    else return launch();
  }
}

customElements.define("frigates-shipyard", Shipyard);
