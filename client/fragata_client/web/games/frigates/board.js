// Frigates in a room: the shipyard, the battle, then its replay.

import { fill, h, t, toast } from "../../kit.js";
import { Battle } from "./battle/battle.js";
import { Chart } from "./chart.js";
import { PRESETS, stepsOf } from "./rules.js";
import { Shipyard } from "./shipyard.js";

/** @param {import("../../kit.js").Room} room */
export function board(room) {
  const element = h("div", { class: "frigates", tabindex: -1 });
  /** @type {{shipyard?: Shipyard, battle?: Battle, replay?: import("./replay.js").Replay}} */
  const screens = {};
  let reviewing = false;
  const early = room.state.status === "waiting" || room.state.view.phase === "build";

  /** @param {boolean} wanted */
  async function review(wanted) {
    reviewing = wanted;
    await show();
    // The button that was pressed has gone, and the focus would go with it.
    element.focus({ preventScroll: true });
  }

  async function loadReplay() {
    try {
      const { Replay, styled } = await import("./replay.js");
      await styled;
      screens.replay ??= new Replay(room, () => review(false));
    } catch {
      reviewing = false;
      toast(t("web.unreachable"));
    }
  }

  async function show() {
    const { view, result } = room.state;
    if (view.phase === "build" && result) {
      room.setTurn(false);
      if (!element.querySelector(".ending")) fill(element, h("div", { class: "narrow" }, room.ending()));
      return;
    }
    if (reviewing && !screens.replay) await loadReplay();
    if (view.phase === "build") screens.shipyard ??= new Shipyard(room);
    else if (!reviewing) screens.battle ??= new Battle(room, () => review(true), early);
    const screen = reviewing ? screens.replay : (screens.battle ?? screens.shipyard);
    if (screen && screen.parentNode !== element) fill(element, screen);
    screen?.show();
  }
  return Object.assign(element, {
    show,
    behind: () => Boolean(screens.battle?.behind),
    actions: () => (screens.battle?.isConnected ? screens.battle.actions() : []),
  });
}

export function help() {
  const ship = { square: "B4", heading: "E", armour: 1, disabled: false, build: PRESETS.raider };
  const enemy = { square: "H4", heading: "W", armour: 7, disabled: false, build: PRESETS.ironclad };
  const chart = new Chart();
  chart.draw({ west: ship, east: enemy }, "west");
  const steps = stepsOf({ ship, enemy }, ["forward", "forward", "left", "fire"], "classic");
  chart.plan("west", steps);
  chart.element.setAttribute("viewBox", "0 10 100 40");
  const topics = ["goal", "build", "turn", "fire", "end"].map((topic) => [
    `frigates.how.${topic}.title`,
    `frigates.how.${topic}.brief`,
  ]);
  const picture = h(
    "figure",
    {},
    chart.element,
    h("figcaption", { class: "quiet" }, t("frigates.how.picture")),
  );
  return { picture, topics };
}
