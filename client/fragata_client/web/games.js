// Finds each game's card. What a game lacks, or fails to load, comes from the plain one.

import { loadTextsOf, preferTexts, t } from "./text.js";
import { dialog } from "./widgets/controls.js";
import { h, loadStyle } from "./widgets/dom.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./types.js").FullCard} FullCard */

const WITH_CARD = document.documentElement.dataset.cards?.split(" ") ?? [];

/** @type {Map<string, Promise<FullCard>>} */
const cards = new Map();

/** @param {string} game */
export const hasCard = (game) => WITH_CARD.includes(game);

/** @param {string} game @param {unknown} error */
export const logFailure = (game, error) => console.error(`The browser code of ${game} failed:`, error);

/** @param {string} game @param {Card} own */
export const plainCard = async (game, own = {}) => (await import("./plain/card.js")).plainCard(game, own);

/** @param {string} game @returns {Promise<FullCard>} */
async function loadCard(game) {
  if (!hasCard(game)) return plainCard(game);
  try {
    await loadTextsOf(game); // first, since a card may use them as it loads
    const own = (await import(`./games/${game}/card.js`)).default;
    return own.picture && own.starts ? own : await plainCard(game, own);
  } catch (error) {
    logFailure(game, error);
    return plainCard(game);
  }
}

/** @param {string} game */
export function cardOf(game) {
  const card = cards.get(game) ?? loadCard(game);
  cards.set(game, card);
  return card;
}

/** @param {FullCard} card */
export const pictureOf = ({ picture }) =>
  typeof picture === "string" ? h("img", { class: "picture", src: picture, alt: "" }) : picture();

/** The module with the game's own board and help, if it has one. @param {string} game */
export async function loadGame(game) {
  const { load, style } = await cardOf(game);
  return (await Promise.all([load?.(), style && loadStyle(style)]))[0];
}

/** @param {string} game */
export async function showHelp(game) {
  const draw = (/** @type {import("./types.js").Help} */ { picture, topics }) => {
    const words = topics.map(([title, text]) => h("div", {}, h("h3", {}, t(title)), h("p", {}, t(text))));
    const how = h("div", { class: "how" }, picture, h("div", { class: "stack" }, ...words));
    dialog(t("web.how"), how).classList.toggle("wide", Boolean(picture));
  };
  preferTexts(game);
  try {
    const own = await loadGame(game);
    if (own?.help) return draw(own.help());
  } catch (error) {
    logFailure(game, error);
  }
  draw((await import("./plain/card.js")).plainHelp(game));
}
