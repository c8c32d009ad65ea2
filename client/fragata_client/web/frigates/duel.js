// Frigates in a room: the shipyard, then the battle.

import { fill, h } from "../dom.js";
import { t } from "../text.js";
import { Battle } from "./battle.js";
import { Chart } from "./chart.js";
import { PRESETS, sail } from "./rules.js";
import { Shipyard } from "./shipyard.js";

/** @param {import("../room.js").Room} room */
export function board(room) {
  const element = h("div", { class: "frigates" });
  /** @type {Shipyard | Battle | undefined} */
  let screen;
  const show = () => {
    const { view, result } = room.state;
    if (view.phase === "build" && result) {
      room.setTurn(false);
      if (!element.querySelector(".ending")) fill(element, h("div", { class: "narrow" }, room.ending()));
      return;
    }
    const Screen = view.phase === "build" ? Shipyard : Battle;
    if (!(screen instanceof Screen)) {
      screen = new Screen(room);
      fill(element, screen);
    }
    screen.show();
  };
  return Object.assign(element, { show });
}

export function help() {
  const ship = { square: "B4", heading: "E", armour: 5, disabled: false, build: PRESETS.cruiser };
  const enemy = { square: "H4", heading: "W", armour: 7, disabled: false, build: PRESETS.ironclad };
  const chart = new Chart();
  chart.draw({ west: ship, east: enemy }, "west");
  const steps = sail({ ship, enemy }, ["forward", "forward", "left", "fire"], "classic");
  chart.plan("west", "east", /** @type {import("./rules.js").Sides[]} */ (steps));
  chart.element.setAttribute("viewBox", "0 10 100 40");
  const topics = ["goal", "build", "turn", "fire", "end"].map((topic) =>
    h("div", {}, h("h3", {}, t(`frigates.how.${topic}.title`)), h("p", {}, t(`frigates.how.${topic}.brief`))),
  );
  const picture = h(
    "figure",
    {},
    chart.element,
    h("figcaption", { class: "quiet" }, t("frigates.how.picture")),
  );
  return h("div", { class: "how" }, picture, h("div", { class: "stack" }, ...topics));
}
