// Runs a number of turns, and shows them in the way that was asked for.

import { choice, h, set, t } from "../../../kit.js";
import { dialog, form, numberField } from "../../../widgets/controls.js";
import { BoardCanvas } from "../canvas/canvas.js";
import { figure, MAX_GENERATION } from "../parts.js";
import { discards } from "./undo.js";

/** @typedef {import("../types.js").Picture} Picture */

const WAYS = ["all", "step", "ends", "last"];
let asked = { turns: 100, way: WAYS[0] };

/** @param {Picture} picture */
function still(picture) {
  const canvas = new BoardCanvas();
  const { generation, population } = picture;
  const words = t("life.web.paused_at", { generation: figure(generation), population: figure(population) });
  set(canvas.element, { tabindex: null, role: "img", "aria-label": words });
  canvas.show(picture);
  return h("figure", {}, canvas.element, h("figcaption", { "aria-hidden": true }, words));
}

/**
 * @param {wire.life.View} view @param {import("../types.js").Send} send
 * @param {(generation: number) => Promise<Picture>} pictureOf Waits for that generation to be on the screen.
 * @param {(turns: number) => void} byHand Called when a run begins that waits for a key at each turn.
 */
export function askTurns(view, send, pictureOf, byHand) {
  const run = async (/** @type {FormData} */ data) => {
    asked = { turns: Number(data.get("turns")), way: String(data.get("way")) };
    const { turns, way } = asked;
    await send({ rerun: { turns, show: way === "ends" ? "last" : way, speed: view.speed } });
    if (way === "step") byHand(turns);
    if (way !== "ends") return;
    // Only now that the run has been accepted is the first board fetched.
    await send({ goto: 0 });
    const first = await pictureOf(0);
    await send({ goto: turns });
    const ends = h("div", { class: "life-ends" }, still(first), still(await pictureOf(turns)));
    dialog(t("life.web.show.ends"), ends).classList.add("wide");
  };
  const limits = { min: 1, max: MAX_GENERATION, required: true };
  const turns = numberField(t("life.turns"), {
    name: "turns",
    value: asked.turns,
    autofocus: true,
    ...limits,
  });
  const prefix = "life.web.show";
  const ways = choice({
    name: "way",
    legend: t(prefix),
    prefix,
    values: WAYS,
    chosen: asked.way,
    notes: false,
  });
  ways.classList.add("life-ways");
  const note = h("small", {}, t("life.web.run_for.note"), " ", discards(view, 0));
  dialog(t("life.web.run_for"), form(t("life.run"), run, turns, ways, note));
}
