// The games that this client can show.

import frigates from "./games/frigates/card.js";
import hangman from "./games/hangman/card.js";
import life from "./games/life/card.js";
import { t } from "./text.js";
import { dialog } from "./widgets/controls.js";
import { h, loadStyle } from "./widgets/dom.js";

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
