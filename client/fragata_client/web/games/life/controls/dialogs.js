// The questions that the driver answers, and the downloads.

import { download } from "../../../api.js";
import { field, h, set, t } from "../../../kit.js";
import { attempt, dialog, form, numberField } from "../../../widgets/controls.js";
import { MAX_GENERATION } from "../parts.js";
import { boardFields, boardOptions } from "../setup.js";
import { library } from "./library.js";

/** @typedef {import("../types.js").View} View */
/** @typedef {import("../types.js").Send} Send */

const EXTENSIONS = { rle: "rle", cells: "cells", grid: "txt" };
const COUNTS = "012345678";

/** @param {View} view @param {Send} send */
export function askGeneration({ generation }, send) {
  const limits = { min: 0, max: MAX_GENERATION, required: true };
  const input = numberField(t("life.generation"), {
    name: "goto",
    value: generation,
    autofocus: true,
    ...limits,
  });
  dialog(
    t("life.goto"),
    form(t("life.web.go"), (data) => send({ goto: Number(data.get("goto")) }), input),
  );
}

/** @param {View} view @param {Send} send */
export async function askBoard(view, send) {
  const submit = async (/** @type {FormData} */ data) => {
    const load = await boardOptions(data);
    await send({ load: load.density === undefined ? load : { ...load, rule: view.rule } });
  };
  dialog(t("life.web.new_board"), form(t("life.web.replace"), submit, ...(await boardFields(view))));
}

/** The thresholds x, y and z of a rule, or blanks if it has none. @param {string} rule */
function thresholdsOf(rule) {
  const [, birth, survive] = rule.match(/^B(\d)\/S(\d+)$/) ?? [];
  return survive && COUNTS.includes(survive) ? [survive[0], survive.slice(-1), birth] : ["", "", ""];
}

/** The name, the spelling and the thresholds follow one another. @param {View} view @param {Send} send */
export async function askRule(view, send) {
  const named = Object.entries((await library()).rules).map(([name, rule]) => new Option(name, rule));
  const name = h("select", {}, new Option(t("life.web.rule_other"), ""), ...named);
  const spelling = h("input", { class: "code", maxlength: 100, required: true, spellcheck: "false" });
  const labels = [t("life.survive_from"), t("life.survive_to"), t("life.born_with")];
  const thresholds = labels.map(() =>
    h("input", { type: "number", min: 0, max: 8, oninput: fromThresholds }),
  );

  /** @param {string} rule @param {unknown} [source] The field that is being typed in. */
  function follow(rule, source) {
    name.value = named.some(({ value }) => value === rule) ? rule : "";
    if (source !== spelling) spelling.value = rule;
    if (source !== thresholds)
      for (const [at, value] of thresholdsOf(rule).entries()) thresholds[at].value = value;
  }

  function fromThresholds() {
    const [least, most, birth] = thresholds.map((input) => input.valueAsNumber);
    thresholds[1].setCustomValidity(least > most ? t("life.web.thresholds_order") : "");
    if (least <= most && birth >= 0) follow(`B${birth}/S${COUNTS.slice(least, most + 1)}`, thresholds);
  }

  const from = (/** @type {HTMLInputElement | HTMLSelectElement} */ source) => () => {
    thresholds[1].setCustomValidity("");
    if (source.value) follow(source.value.trim().toUpperCase(), source);
  };
  follow(view.rule);
  const fields = [
    field(t("life.web.rule_name"), set(name, { onchange: from(name) })),
    field(t("life.web.rule_spelling"), set(spelling, { oninput: from(spelling) })),
    h("div", { class: "fields" }, ...thresholds.map((input, at) => field(labels[at], input))),
  ];
  dialog(
    t("life.rule"),
    form(t("life.web.apply"), () => send({ rule: spelling.value }), ...fields),
  );
}

/** @param {string} code */
export function showDownloads(code) {
  const buttons = Object.entries(EXTENSIONS).map(([format, extension]) => {
    const onclick = () => {
      box.close();
      attempt(() => download(`api/rooms/${code}/record?format=${format}`, `life-${code}.${extension}`));
    };
    const note = h("small", {}, t(`life.web.format.${format}.note`));
    return h("button", { class: "life-format", onclick }, t(`life.web.format.${format}`), note);
  });
  const box = dialog(t("life.web.download"), ...buttons);
}
