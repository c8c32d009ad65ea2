// The tournaments' texts and style, which load only when they are needed, and what several screens word alike.

import { addTexts, language, nameOf, t } from "../text.js";
import { loadStyle } from "../widgets/dom.js";

async function load() {
  const texts = await fetch(new URL(`../locales/${language}/tournament.json`, import.meta.url));
  addTexts("", { [language]: await texts.json() });
}

/** A game's room does without it. */
export const loadOwnStyle = () => loadStyle(new URL("tournament.css", import.meta.url).href);

/** Await this before drawing anything. */
export const loaded = load();

/** @param {wire.tournaments.Tournament} tournament */
export const titleOf = (tournament) => tournament.name || t("tournament.unnamed", tournament);

/** @param {wire.tournaments.Tournament} tournament @param {number | null} entrant */
export const standingOf = ({ standings }, entrant) => standings.find((each) => each.entrant === entrant);

/** @param {wire.tournaments.Tournament} tournament @param {number | null} entrant */
export function entrantName(tournament, entrant) {
  const standing = standingOf(tournament, entrant);
  return standing ? nameOf({ computer: false, ...standing }) : t("tournament.gone");
}

/** @param {wire.tournaments.Tournament} tournament */
export function yourOpponents(tournament) {
  const { games, you, your_game } = tournament;
  const others = games.find((game) => game.code === your_game)?.entrants.filter((each) => each !== you);
  return new Intl.ListFormat(language).format(others?.map((each) => entrantName(tournament, each)) ?? []);
}
