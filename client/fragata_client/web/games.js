// The games that this client can show.

import { h, loadStyle } from "./dom.js";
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
  const { picture, topics } = (await loadGame(game)).help();
  const words = topics.map(([title, text]) => h("div", {}, h("h3", {}, t(title)), h("p", {}, t(text))));
  const how = h("div", { class: "how" }, picture, h("div", { class: "stack" }, ...words));
  dialog(t("web.how"), how).classList.add("wide");
}
