// The card of a game that brings none, made from what the server says about the game.

import { call } from "../api.js";
import { addTexts, gameName, textOr } from "../text.js";
import { attempt } from "../widgets/controls.js";
import { svg } from "../widgets/dom.js";

const SAILS = ["#c8502e", "#2f6f8f", "#3d7a55", "#7a4a86", "#a8741a"];

/** A boat with the game's initial on its sail, whose colour comes from the name. @param {string} game */
function emblem(game) {
  const colour = SAILS[[...game].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % SAILS.length];
  const path = (/** @type {string} */ fill, /** @type {string} */ d, more = {}) =>
    svg("path", { fill, d, ...more });
  const lettering = { "font-size": 44, "font-weight": 700, "text-anchor": "middle", stroke: "none" };
  return svg(
    "svg",
    {
      class: "picture",
      viewBox: "0 0 200 130",
      stroke: "#2b2118",
      "stroke-linejoin": "round",
      "aria-hidden": true,
    },
    svg("circle", { cx: 150, cy: 42, r: 30, fill: "#e3b34f", stroke: "none", opacity: 0.55 }),
    path("none", "M98 102V6", { stroke: "#8a6a45", "stroke-width": 3 }),
    path("#e9b949", "M99.5 6l24 5-24 6z"),
    path(colour, "M64 23h66q14 31 2 62-34-8-68 0 12-31 0-62z"),
    path("none", "M59 23h76", { stroke: "#8a6a45", "stroke-width": 3.5, "stroke-linecap": "round" }),
    svg("text", { x: 103, y: 68, fill: "#fbf5e4", ...lettering }, [...gameName(game).toUpperCase()][0]),
    path("#8a6a45", "M34 84q14 13 34 13h62q22 0 36-15-2 26-26 36H58q-22-10-24-34z"),
    path("none", "M47 103q10 2 21 2h62q14 0 24-4", { stroke: "#e9b949", "stroke-width": 2 }),
    path("#3f7f99", "M10 115q9-7 18 0t18 0 18 0 18 0 18 0 18 0 18 0 18 0 18 0 18 0q-14 13-90 13t-90-13z", {
      stroke: "none",
    }),
  );
}

/**
 * @param {string} game @param {import("../types.js").Card} own The parts that the game does bring.
 * @returns {Promise<import("../types.js").FullCard>}
 */
export async function plainCard(game, own) {
  // Without the server's answer a game can still be played, under its bare name and with its default options.
  /** @type {Omit<wire.api.GameInfo, "name">} */
  let info = { texts: {}, options: [], plain_board: true, quick: false };
  await attempt(async () => {
    info = await call("GET", `api/games/${game}/about`);
  });
  addTexts(game, info.texts);
  const picture = () => emblem(game);
  if (!info.plain_board && !own.load) return { picture, ...own, starts: [] };
  const form = () => import("./options.js");
  const { computer } = info;
  const againstComputer = computer && (() => computer);
  return {
    picture,
    starts: [
      ...(againstComputer ? [{ label: "web.plain.computer", options: againstComputer }] : []),
      { label: computer ? "web.plain.friends" : "web.plain.play", options: () => ({}) },
      {
        label: "web.plain.set_up",
        shared: true,
        fields: async () => (await form()).optionFields(game, info.options),
        options: async (data) => (await form()).chosenOptions(data, info.options),
      },
    ],
    quick: info.quick ? { fields: () => [], options: () => ({}), computer: againstComputer } : undefined,
    ...own,
  };
}

/** @param {string} game @returns {import("../types.js").Help} */
export function plainHelp(game) {
  const rules = [`${game}.how`, `${game}.about`].find((key) => textOr(key, ""));
  const controls = ["web.plain.controls.title", "web.plain.controls"];
  return { topics: rules ? [["web.plain.rules", rules], controls] : [controls] };
}
