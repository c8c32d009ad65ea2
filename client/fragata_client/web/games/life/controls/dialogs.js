// The questions that the driver answers.

import { Refusal } from "../../../api.js";
import { field, h, set, t } from "../../../kit.js";
import { dialog, form, selectAll, VERBATIM } from "../../../widgets/controls.js";
import { exact, figure, MAX_GENERATION, working } from "../parts.js";
import { boardFields, boardOptions } from "../setup.js";
import { library } from "./library.js";
import { discards } from "./undo.js";

/** @typedef {import("../types.js").Send} Send */

const COUNTS = "012345678";
const SPELLING = /^B(\d*)\/S(\d*)$/i;
const MAX_PLANE_GENERATION = 10n ** 18n;

/** Reads 1000000, 1,000,000, 1.000.000, 10^6 and 1e6. @param {string} text */
function wholeNumber(text) {
  if (/^(\d+|\d{1,3}([ ,.]\d{3})+)$/.test(text)) return BigInt(text.replace(/\D/g, ""));
  const [, base, sign, power] = text.match(/^(\d+) ?(\^|e) ?(\d\d?)$/i) ?? [];
  if (!base) return null;
  return sign === "^" ? BigInt(base) ** BigInt(power) : BigInt(base) * 10n ** BigInt(power);
}

/** @param {wire.life.View} view @param {Send} send */
export function askGeneration(view, send) {
  const limit = view.edges === "none" ? MAX_PLANE_GENERATION : BigInt(MAX_GENERATION);
  // A number field would round it.
  const attributes = {
    value: String(exact(view, "generation")),
    maxlength: 30,
    required: true,
    autofocus: true,
  };
  const input = h("input", { ...attributes, inputmode: "numeric", onfocus: selectAll, ...VERBATIM });
  const go = () => {
    const generation = wholeNumber(input.value.trim());
    if (generation !== null && generation <= limit) return send({ goto: String(generation) });
    throw new Refusal({
      code: "bad_message",
      message: t("life.web.bad_generation", { limit: figure(limit) }),
    });
  };
  const hint = h("small", {}, t("life.web.generation_hint"));
  dialog(t("life.goto"), form(t("life.web.go"), go, field(t("life.generation"), input), hint, working()));
}

/** @param {wire.life.View} view @param {Send} send */
export async function askBoard(view, send) {
  const submit = async (/** @type {FormData} */ data) => {
    const load = await boardOptions(data);
    await send({ load: load.density === undefined ? load : { ...load, rule: view.rule } });
  };
  const fields = [...(await boardFields(view)), h("small", {}, t("life.replaces"))];
  dialog(t("life.web.new_board"), form(t("life.web.replace"), submit, ...fields));
}

/** The thresholds x, y and z of a rule, blank for a half that they cannot express. @param {string} rule */
function thresholdsOf(rule) {
  const [, birth = "", survive = ""] = rule.match(SPELLING) ?? [];
  const inARow = COUNTS.includes(survive) ? survive : "";
  return [inARow.slice(0, 1), inARow.slice(-1), birth.length === 1 ? birth : ""];
}

/** The name, the spelling and the thresholds follow one another. @param {wire.life.View} view @param {Send} send */
export async function askRule(view, send) {
  const named = Object.entries((await library()).rules).map(([name, rule]) => new Option(name, rule));
  const name = h("select", {}, new Option(t("life.web.rule_other"), ""), ...named);
  const spelling = h("input", { class: "code", maxlength: 100, required: true, ...VERBATIM });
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
    const [, born = "", survive = ""] = spelling.value.match(SPELLING) ?? [];
    const spelled = SPELLING.test(spelling.value) ? thresholdsOf(spelling.value) : ["x", "y", "z"];
    const survival = thresholds[0].value || thresholds[1].value;
    // One may stay empty only where the spelling says what thresholds cannot.
    for (const [at, input] of thresholds.entries()) {
      const missing = !input.value && (spelled[at] || (at < 2 && survival));
      input.setCustomValidity(missing ? t("life.web.threshold_missing") : "");
    }
    if (least > most) thresholds[1].setCustomValidity(t("life.web.thresholds_order"));
    if (!thresholds.every((input) => input.validity.valid)) return;
    follow(
      `B${birth >= 0 ? birth : born}/S${survival ? COUNTS.slice(least, most + 1) : survive}`,
      thresholds,
    );
  }

  const from = (/** @type {HTMLInputElement | HTMLSelectElement} */ source) => () => {
    for (const input of thresholds) input.setCustomValidity("");
    if (source.value) follow(source.value.trim().toUpperCase(), source);
  };
  follow(view.rule);
  const loss = discards(view, exact(view, "generation"));
  const fields = [
    field(t("life.web.rule_name"), set(name, { onchange: from(name) })),
    field(t("life.web.rule_spelling"), set(spelling, { oninput: from(spelling) })),
    h("div", { class: "fields" }, ...thresholds.map((input, at) => field(labels[at], input))),
    loss && h("small", {}, loss),
  ];
  dialog(
    t("life.rule"),
    form(t("life.web.apply"), () => send({ rule: spelling.value }), ...fields),
  );
}
