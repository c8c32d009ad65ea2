// The catalogue that the terminal client also reads: fragata_client/locales/__init__.py gives its format.

import { saved } from "./saved.js";

/** @type {"en" | "es"} */
export const language =
  saved.get("language") ??
  navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag === "es" || tag === "en") ??
  "en";

/** @typedef {Record<string, string>} Texts */

/** @type {Map<string, string>} */
let shell = new Map();
/** @type {Map<string, Map<string, string>>} */
const games = new Map();
let preferred = "";

/** Whether each game's texts are still to be fetched. */
let byGame = false;

/** @param {string} name */
const fetchTexts = async (name) => (await fetch(new URL(`locales/${name}.json`, import.meta.url))).json();

/** @param {Record<string, Texts>} found */
function addGames(found) {
  for (const [game, texts] of Object.entries(found)) addTexts(game, { [language]: texts });
}

/** A room has one game, so it leaves the games' texts to `loadTextsOf`. */
export async function loadTexts(inRoom = false) {
  const all = await fetchTexts(inRoom ? `${language}/room` : language);
  byGame = inRoom;
  shell = new Map(Object.entries(all.shell));
  addGames(all.games);
  document.documentElement.lang = language;
}

/** @param {string} game */
export async function loadTextsOf(game) {
  if (byGame) addGames(await fetchTexts(`${language}/games/${game}`));
}

/** The texts that a first visit does without. @param {string} topic */
export async function loadMoreTexts(topic) {
  addTexts("", { [language]: await fetchTexts(`${language}/${topic}`) });
}

/** What this language lacks is taken from another. @param {string} game @param {Record<string, Texts>} byLanguage */
export function addTexts(game, byLanguage) {
  const layers = [...Object.values(byLanguage), byLanguage[language] ?? {}].flatMap(Object.entries);
  games.set(game, new Map([...(games.get(game) ?? []), ...layers]));
}

/** Two games may use one key. From now on, this game's text is the one meant. @param {string} game */
export function preferTexts(game) {
  preferred = game;
}

/** @param {string} key */
function find(key, game = preferred) {
  const found = shell.get(key) ?? games.get(game)?.get(key);
  return found ?? [...games.values()].find((texts) => texts.has(key))?.get(key);
}

export function switchLanguage() {
  saved.set("language", language === "es" ? "en" : "es");
  location.reload();
}

/**
 * A text that a game need not have.
 * @param {string} key @param {string} otherwise @param {Record<string, unknown>} values
 */
export function textOr(key, otherwise, values = {}) {
  const text = (values.count === 1 && find(`${key}.one`)) || find(key);
  const filled = text?.replace(/\{(\w+)(?::([\w.-]+))?\}/g, (_, name, prefix) => {
    const value = String(values[name] ?? "");
    return prefix ? (find(`${prefix}.${value}`) ?? value) : value;
  });
  return filled ?? otherwise;
}

/** @param {string} key @param {Record<string, unknown>} values */
export function t(key, values = {}) {
  if (find(key) === undefined) console.error(`no text for ${key}`);
  return textOr(key, key, values);
}

/** @param {string} game */
export const gameName = (game) => find(`game.${game}`, game) ?? game;

/** @param {string} seat */
export const seatName = (seat) => games.get(preferred)?.get(`seat.${seat}`) ?? seat;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} change */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @param {import("./types.js").Problem} problem */
export function explain(problem) {
  return capital(textOr(`error.${problem.cause}`, "", problem.details)) || problem.message;
}

/** @param {wire.messages.Occupant | null | undefined} occupant */
export function nameOf(occupant) {
  if (!occupant) return t("seat.free");
  const name = numbered(occupant.computer ? t("seat.computer", occupant) : occupant.name, occupant.namesake);
  return occupant.bot ? t("seat.bot", { name }) : name;
}

/** Tells apart those in a room who have one name. @param {string} name @param {number} [namesake] */
export const numbered = (name, namesake) => (namesake ? `${name} (${namesake})` : name);
