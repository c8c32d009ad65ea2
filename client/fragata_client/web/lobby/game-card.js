// A game in the lobby: its picture, and the ways to start it.

import { openRoom, Refusal, root, server, signIn } from "../api.js";
import { cardOf, hasCard, logFailure, pictureOf, plainCard, showHelp } from "../games.js";
import { gameName, preferTexts, t, textOr } from "../text.js";
import { attempt, choice, dialog, form, iconButton, toast } from "../widgets/controls.js";
import { h } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";

/** The games that are shown on this one's card. @param {string} game */
const variantsOf = (game) => server.games.filter((other) => server.cards?.[other] === game);

/** Opens the variant's own card over the lobby. @param {string} game @param {() => string} name */
function variantRow(game, name) {
  const onclick = async () => {
    const holder = h("div", { class: "variant-card" }, h("div"));
    await showGameCard(holder.children[0], game, name);
    dialog(gameName(game), holder);
  };
  return row(gameName(game), textOr(`${game}.about`, ""), onclick);
}

/** @param {string} game */
function puzzlesRow(game) {
  const onclick = () => location.assign(new URL(`puzzles/${game}`, root));
  return row(t(`${game}.puzzles`), textOr(`${game}.puzzles.note`, ""), onclick);
}

/** @param {string} title @param {string} about @param {() => unknown} onclick */
function row(title, about, onclick) {
  const words = h("span", {}, h("strong", {}, title), h("small", {}, about));
  return h("button", { class: "variant", onclick }, words, icon("on"));
}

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
    ...variantsOf(game).map((variant) => variantRow(variant, name)),
    card.puzzles && puzzlesRow(game),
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
  // A variant's own card loads when it is opened, but one that has none gets its name with the plain card.
  const unnamed = variantsOf(game).filter((variant) => !hasCard(variant));
  await Promise.all([game, ...unnamed].map(cardOf))
    .then(([card]) => show(card))
    .catch(fallBack);
}
