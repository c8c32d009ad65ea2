// Opens a game's puzzles, whose screens are the game's own.

import { cardOf, hasCard } from "../games.js";
import { addTexts, language, preferTexts, t } from "../text.js";
import { loadStyle } from "../widgets/dom.js";
import { showProblem } from "../widgets/message-page.js";

/** @param {string} game */
export async function showPuzzles(game) {
  const card = hasCard(game) ? await cardOf(game) : null;
  if (!card?.puzzles) return showProblem(t("error.no_puzzles"));
  const [screens, texts] = await Promise.all([
    card.puzzles(),
    fetch(new URL(`../locales/${language}/${game}-puzzles.json`, import.meta.url)),
    card.style && loadStyle(card.style),
  ]);
  if (texts.ok) addTexts(game, { [language]: await texts.json() });
  preferTexts(game);
  await screens.show();
}
