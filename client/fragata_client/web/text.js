// The catalogue that the terminal client also reads: fragata_client/locales/__init__.py gives its format.

import { saved } from "./saved.js";

/** @type {"en" | "es"} */
export const language =
  saved.get("language") ??
  navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag === "es" || tag === "en") ??
  "en";

/** @type {Record<string, string>} */
let texts = {};

export async function loadTexts() {
  texts = await (await fetch(new URL(`locales/${language}.json`, import.meta.url))).json();
  document.documentElement.lang = language;
}

export function switchLanguage() {
  saved.set("language", language === "es" ? "en" : "es");
  location.reload();
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} values
 */
export function t(key, values = {}) {
  const text = (values.count === 1 && texts[`${key}.one`]) || texts[key];
  if (text === undefined) {
    console.error(`no text for ${key}`);
    return key;
  }
  return text.replace(/\{(\w+)(?::([\w.]+))?\}/g, (_, name, prefix) => {
    const value = String(values[name] ?? "");
    return prefix ? (texts[`${prefix}.${value}`] ?? value) : value;
  });
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} change */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @param {import("./types.js").Problem} problem */
export function explain(problem) {
  const key = `error.${problem.cause}`;
  return key in texts ? capital(t(key, problem.details)) : problem.message;
}

/** @param {import("./types.js").Occupant | null | undefined} occupant */
export function nameOf(occupant) {
  if (!occupant) return t("seat.free");
  return occupant.computer ? t("seat.computer", { name: occupant.name }) : occupant.name;
}
