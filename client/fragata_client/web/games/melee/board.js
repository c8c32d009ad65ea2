// Melee in a room: the shipyard, the battle, then its podium and its replay.

import { fill, h, set, t } from "../../kit.js";
import { attempt } from "../../widgets/controls.js";
import { standings } from "../../widgets/standings.js";
import { PRESETS } from "../frigates/rules.js";
import { badge } from "./art.js";
import { Chart } from "./chart.js";
import { course } from "./rules.js";
import { captainOf } from "./words.js";

/** @typedef {import("../../kit.js").Room} Room */

/** @param {Room} room */
function ending(room) {
  const { result, you, wins } = room.state;
  const ranks = Object.entries(result?.ranks ?? {});
  if (ranks.length <= 2) return room.ending();
  const series = Object.values(wins ?? {}).reduce((sum, count) => sum + count, 0) > 1;
  const places = ranks.map(([seat, rank]) => ({
    rank,
    name: captainOf(room, seat),
    mark: set(badge(seat), { "aria-hidden": true }), // read aloud, it would sound like a second rank
    score: series ? t("web.wins", { count: wins?.[seat] ?? 0 }) : "",
    you: seat === you,
  }));
  const rank = you && result?.ranks?.[you];
  const placed = rank && rank > 1 ? t("melee.place", { rank, count: ranks.length }) : undefined;
  const won =
    result?.winner && result.winner !== you
      ? t("result.winner", { name: captainOf(room, result.winner) })
      : undefined;
  return room.ending(won, placed, standings(places));
}

/** @param {Room} room */
export function board(room) {
  const element = h("div", { class: "melee", tabindex: -1 });
  /** @type {{yard?: import("../../types.js").Board, battle?: import("./battle/battle.js").Battle, replay?: import("./replay.js").Replay}} */
  const screens = {};
  let replaying = false;
  const { status, view, owner, seats } = room.state;
  // Computers alone are under way before their owner's page has loaded.
  const exhibition = owner && status === "playing" && Object.values(seats).every((who) => who?.computer);
  const early = status === "waiting" || view.phase === "build" || exhibition;

  /** @param {boolean} wanted */
  function turnTo(wanted) {
    replaying = wanted;
    show();
    // The button that was pressed has gone, and the focus would go with it.
    element.focus({ preventScroll: true });
  }

  async function replay() {
    const [{ Replay }, { askRounds }] = await Promise.all([import("./replay.js"), import("./battle/log.js")]);
    const rounds = await askRounds(room);
    screens.replay ??= new Replay(room, rounds, () => turnTo(false));
    turnTo(true);
  }

  const afterwards = () => [
    ending(room),
    ...(room.state.view.last ? [h("button", { onclick: () => attempt(replay) }, t("melee.web.replay"))] : []),
  ];

  /** Each screen loads when it is first needed, to keep a first visit light. @param {boolean} building */
  async function load(building) {
    if (building) {
      const { shipyard } = await import("./shipyard.js");
      screens.yard ??= shipyard(room);
    } else {
      const { Battle } = await import("./battle/battle.js");
      screens.battle ??= new Battle(room, afterwards, early);
    }
  }

  /** @returns {unknown} */
  function show() {
    const { view, result } = room.state;
    if (view.phase === "build" && result) {
      room.setTurn(false);
      if (!element.querySelector(".ending")) fill(element, h("div", { class: "narrow" }, ending(room)));
      return;
    }
    const building = view.phase === "build";
    if (!(building ? screens.yard : screens.battle)) return load(building).then(show);
    const screen = replaying ? screens.replay : (screens.battle ?? screens.yard);
    if (screen && screen.parentNode !== element) fill(element, screen);
    return screen?.show();
  }
  return Object.assign(element, {
    show,
    sidelined: () => room.state.view.ships[room.state.you ?? ""]?.armour === 0,
    behind: () => Boolean(screens.battle?.behind),
    actions: () => (screens.battle?.isConnected ? screens.battle.actions() : []),
  });
}

export function help() {
  const waters = { size: 10, islands: ["G3", "B6"] };
  const ship = { square: "B4", heading: "E", armour: 5, build: { ...PRESETS.cruiser, range: 2 } };
  const orders = ["forward", "forward", "fire"];
  const chart = new Chart(waters);
  chart.draw(
    { 1: ship, 2: { ...ship, square: "G5", heading: "W" }, 3: { ...ship, square: "E2", heading: "W" } },
    "1",
  );
  chart.plan("1", orders, course(waters, ship, orders));
  chart.element.setAttribute("viewBox", "0 8 90 54");
  const topics = ["goal", "round", "fire", "rake", "storm"].map((topic) => [
    `melee.how.${topic}.title`,
    `melee.how.${topic}`,
  ]);
  const caption = h("figcaption", { class: "quiet" }, t("melee.web.how.picture"));
  return { picture: h("figure", {}, chart.element, caption), topics };
}
