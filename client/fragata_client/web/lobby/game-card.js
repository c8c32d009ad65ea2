// A game in the lobby: its picture, and the ways to start it.

import { openRoom, Refusal, signIn } from "../api.js";
import { cardOf, logFailure, pictureOf, plainCard, showHelp } from "../games.js";
import { gameName, preferTexts, t, textOr } from "../text.js";
import { attempt, choice, dialog, form, iconButton, toast } from "../widgets/controls.js";
import { h } from "../widgets/dom.js";

/**
 * @param {string} game @param {import("../types.js").FullCard} card @param {() => string} name
 * @param {(error: unknown) => unknown} onFailure Hears of an error in the card's code.
 */
function draw(game, card, name, onFailure) {
  /** @param {string} label @param {() => unknown} open */
  const button = (label, open, primary = false) => {
    const onclick = () => {
      preferTexts(game);
      return attempt(open).catch(onFailure);
    };
    return h("button", { class: primary && "primary", onclick }, t(label));
  };
  preferTexts(game);
  const buttons = card.starts.map((start, place) => {
    const begin = async (/** @type {FormData} */ data) => {
      const options = await start.options(data);
      await signIn(name());
      await openRoom(game, options, data.get("visibility") === "listed", start.seated?.(data));
    };
    const open = async () => {
      if (!start.fields) return begin(new FormData());
      const values = ["listed", "unlisted"];
      const visibility =
        start.shared && choice({ name: "visibility", legend: t("room.visibility"), prefix: "room", values });
      const submit = (/** @type {FormData} */ data) =>
        begin(data).catch((error) => (error instanceof Refusal ? Promise.reject(error) : onFailure(error)));
      return dialog(t(start.label), form(t("web.create"), submit, ...(await start.fields()), visibility));
    };
    return button(start.label, open, !place);
  });
  const { quick } = card;
  if (quick) {
    const open = async () => (await import("./quick-match.js")).showQuickForm(game, quick, name);
    buttons.push(button("quick.title", open));
  }
  return h(
    "article",
    { class: "panel game-card", "aria-label": gameName(game) },
    pictureOf(card),
    h("div", { class: "about" }, h("h2", {}, gameName(game)), h("p", {}, textOr(`${game}.about`, ""))),
    iconButton("help", `${t("web.how")}: ${gameName(game)}`, () => showHelp(game)),
    h("div", { class: "starts" }, ...(buttons.length ? buttons : [h("p", {}, t("web.no_board"))])),
  );
}

/** Takes the place of `slot` once the game's card has loaded. @param {Element} slot @param {string} game @param {() => string} name */
export async function showGameCard(slot, game, name) {
  /** @param {import("../types.js").FullCard} card */
  const show = (card) => {
    const element = draw(game, card, name, (error) => {
      toast(t("web.card_failed"));
      return fallBack(error);
    });
    slot.replaceWith(element);
    slot = element;
  };
  const fallBack = async (/** @type {unknown} */ error) => {
    logFailure(game, error);
    const plain = await plainCard(game);
    if (plain.starts.length || !slot.children.length) show(plain);
  };
  await cardOf(game).then(show).catch(fallBack);
}
