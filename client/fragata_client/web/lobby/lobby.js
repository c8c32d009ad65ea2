// The front page: start a game, join by code, go back to a game, or find one.

import { meetServer, openRoom, profile, server, signIn, token } from "../api.js";
import { GAMES, showHelp } from "../games.js";
import { saved } from "../saved.js";
import { t } from "../text.js";
import { attempt, choice, dialog, field, form, iconButton, nameInput } from "../widgets/controls.js";
import { fill, h, redraw, withDialogStyle } from "../widgets/dom.js";
import { header, languageButton, menu } from "../widgets/header.js";
import { codeForm } from "../widgets/message-page.js";
import { roomList } from "./room-list.js";

const REFRESH_EVERY = 3000;

/** @param {string} game @param {() => string} name */
function card(game, name) {
  const buttons = GAMES[game].starts.map((start, place) => {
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
      return dialog(t(start.label), form(t("web.create"), begin, ...(await start.fields()), visibility));
    };
    return h("button", { class: place ? "" : "primary", onclick: () => attempt(open) }, t(start.label));
  });
  const { quick } = GAMES[game];
  if (quick) {
    const open = async () => (await import("./quick-match.js")).showQuickForm(game, quick, name);
    buttons.push(h("button", { onclick: () => attempt(open) }, t("quick.title")));
  }
  const help = iconButton("help", `${t("web.how")}: ${t(`game.${game}`)}`, () => showHelp(game));
  return h(
    "article",
    { class: "panel game-card" },
    h("img", { src: GAMES[game].picture, alt: "" }),
    h("div", { class: "about" }, h("h2", {}, t(`game.${game}`)), h("p", {}, t(`${game}.about`))),
    help,
    h("div", { class: "starts" }, ...buttons),
  );
}

/** @param {string[]} games @returns {import("../widgets/header.js").Action[]} */
function accountActions(games) {
  const account = () => withDialogStyle(import("./account.js"));
  const rated = games.filter((game) => GAMES[game].quick);
  return [
    {
      label: t("leaderboard.title"),
      picture: "cup",
      run: async () => (await account()).showLeaderboard(rated),
    },
    { label: t("history.title"), picture: "clock", run: async () => (await account()).showHistory() },
    { label: t("recovery.title"), picture: "phone", run: async () => (await account()).showRecovery() },
  ];
}

/** @param {string[]} games */
function accountPanel(games) {
  const ratings = h("div");
  const load = async () => {
    const lines = Object.entries((await profile())?.ratings ?? {}).map(([game, { rating, games: count }]) => {
      const about = h("small", {}, `${t(`game.${game}`)} · ${t("rating.games", { count })}`);
      return h(
        "p",
        { class: "rating" },
        h("span", {}, t("web.your_rating"), about),
        h("strong", {}, String(rating)),
      );
    });
    fill(ratings, ...lines);
  };
  attempt(load, () => {}); // the lists tell of a server that is down
  return h("section", { class: "panel account" }, ratings, menu(accountActions(games)));
}

export function showLobby() {
  const name = nameInput();
  name.addEventListener("change", () => {
    if (token()) attempt(() => signIn(name.value));
    else saved.set("name", name.value.trim());
  });
  const lists = [
    roomList("api/me/rooms", t("web.your_games"), true),
    roomList("api/rooms", t("web.rooms"), false),
  ];
  const trouble = h("p", { class: "problem", role: "status" });
  const games = server.games.filter((game) => game in GAMES);
  document.body.prepend(
    header(() => accountActions(games), languageButton()),
    h(
      "main",
      { class: "lobby" },
      h("div", { class: "welcome" }, h("h1", {}, t("web.welcome")), field(t("name.title"), name), codeForm()),
      h("div", { class: "stack" }, ...games.map((game) => card(game, () => name.value))),
      h("div", { class: "stack" }, trouble, ...lists.map((list) => list.element), accountPanel(games)),
    ),
  );
  const refresh = async () => {
    if (!document.hidden) {
      const ask = async () => {
        if (trouble.textContent) await meetServer();
        await Promise.all(lists.map((list) => list.refresh()));
        redraw(trouble, "", () => []);
      };
      await attempt(ask, (text) => redraw(trouble, text, () => [text]));
    }
    setTimeout(refresh, REFRESH_EVERY);
  };
  refresh();
}
