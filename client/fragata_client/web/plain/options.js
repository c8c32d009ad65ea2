// A form for a game's options, from the server's description of them.

import { capital, t, textOr } from "../text.js";
import { field, numberField, select, VERBATIM } from "../widgets/controls.js";
import { h } from "../widgets/dom.js";

/** Apart from the fields that the lobby adds to the form. @param {wire.api.OptionField} option */
const fieldName = (option) => `option.${option.name}`;

/** @param {string} game @param {wire.api.OptionField} option */
function optionField(game, option) {
  const { type, choices = [], min, max } = option;
  const [key, name] = [`${game}.option.${option.name}`, fieldName(option)];
  const label = textOr(key, capital(option.name.replaceAll("_", " ")));
  const value = String(option.default ?? "");
  if (type === "switch") {
    return h(
      "label",
      { class: "switch" },
      h("input", { type: "checkbox", name, checked: value === "true" }),
      label,
    );
  }
  if (type === "choice") {
    const named = choices.map((each) => [String(each), textOr(`${key}.${each}`, String(each))]);
    return field(label, select(name, option.default === null ? [["", "—"], ...named] : named, value));
  }
  if (type === "integer" || type === "number") {
    const range = min != null && max != null ? ` (${t("web.plain.range", { min, max })})` : "";
    return numberField(label + range, { name, value, min, max, step: type === "number" && "any" });
  }
  return field(label, h("input", { name, value, minlength: min, maxlength: max, ...VERBATIM }));
}

/** @param {string} game @param {wire.api.OptionField[]} options */
export const optionFields = (game, options) => options.map((option) => optionField(game, option));

/** A number or a choice that is left blank is left out, and so takes its default. @param {FormData} data @param {wire.api.OptionField[]} options */
export function chosenOptions(data, options) {
  /** @param {wire.api.OptionField} option */
  const chosen = (option) => {
    const given = data.get(fieldName(option));
    if (option.type === "switch") return given !== null;
    if (option.type === "choice") return option.choices?.find((each) => String(each) === given);
    if (option.type === "integer" || option.type === "number") return given ? Number(given) : undefined;
    return given || (option.default === null ? undefined : "");
  };
  return Object.fromEntries(options.map((option) => [option.name, chosen(option)]));
}
