// The games that this client can show.

import { loadStyle } from "./dom.js";
import frigates from "./frigates/card.js";
import hangman from "./hangman/card.js";
import life from "./life/card.js";
import { t } from "./text.js";
import { dialog } from "./widgets.js";

/** @type {Record<string, import("./types.js").Card>} */
export const GAMES = { frigates, life, hangman };

/** @param {string} game */
export async function loadGame(game) {
  const [parts] = await Promise.all([GAMES[game].load(), loadStyle(GAMES[game].style)]);
  return parts;
}

/** @param {string} game */
export async function showHelp(game) {
  dialog(t("web.how"), (await loadGame(game)).help()).classList.add("wide");
}
