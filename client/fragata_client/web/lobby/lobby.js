// The front page: start a game, join by code, go back to a game, or find one.

import { keepUnsentName, meetServer, playerName, profile, server, signIn, token } from "../api.js";
import { gameName, t } from "../text.js";
import { tournamentList } from "../tournament/list.js";
import { attempt, field, nameInput, quietly } from "../widgets/controls.js";
import { fill, h, pause, redraw, withDialogStyle } from "../widgets/dom.js";
import { header, languageButton, menu } from "../widgets/header.js";
import { codeForm } from "../widgets/message-page.js";
import { showGameCard } from "./game-card.js";
import { hostTexts } from "./host-texts.js";
import { roomList } from "./room-list.js";
import { beginSearch, endSearch, searchList } from "./searches.js";

const REFRESH_EVERY = 3000;
const CARD_PATIENCE = 1500;

/** @returns {import("../widgets/header.js").Action[]} */
function accountActions() {
  const account = () => withDialogStyle(import("./account.js"));
  const recovery = () => withDialogStyle(import("./recovery.js"));
  const tournaments = async () => (await import("../tournament/hold.js")).showTournaments();
  return [
    { label: t("web.tournaments"), picture: "flag", run: tournaments },
    {
      label: t("leaderboard.title"),
      picture: "cup",
      run: async () => (await account()).showLeaderboard(),
    },
    { label: t("history.title"), picture: "clock", run: async () => (await account()).showHistory() },
    { label: t("recovery.title"), picture: "phone", run: async () => (await recovery()).showRecovery() },
  ];
}

function accountPanel() {
  const ratings = h("div");
  const load = async () => {
    const lines = Object.entries((await profile())?.ratings ?? {}).map(([game, { rating, games: count }]) => {
      const about = h("small", {}, `${gameName(game)} · ${t("rating.games", { count })}`);
      return h(
        "p",
        { class: "rating" },
        h("span", {}, t("web.your_rating"), about),
        h("strong", {}, String(rating)),
      );
    });
    fill(ratings, ...lines);
  };
  quietly(load);
  return h("section", { class: "panel account" }, ratings, menu(accountActions()));
}

export async function showLobby() {
  const name = nameInput();
  name.addEventListener("change", () => {
    if (token()) attempt(() => signIn(name.value));
  });
  name.addEventListener("input", () => keepUnsentName(name.value));
  // The name may have changed on another device, or not have reached the server from here.
  const catchUp = async () => {
    await signIn();
    name.defaultValue = playerName(); // which leaves alone what has been typed meanwhile
  };
  if (token()) quietly(catchUp);
  const searches = searchList(({ game, options }) => beginSearch(game, options, name.value));
  searches.element.classList.add("panel");
  const own = roomList("api/me/rooms", t("web.your_games"), true);
  const rooms = roomList("api/rooms", t("web.rooms"), false);
  const lists = [searches, tournamentList(), rooms];
  const fromHost = hostTexts();
  const live = h("section", { class: "panel", hidden: true });
  const trouble = h("p", { class: "problem", role: "status" });
  const side = h("div", { class: "stack lobby-lists" });
  const cards = h("div", { class: "stack lobby-cards" });
  const loading = server.games
    .filter((game) => !server.cards?.[game])
    .map((game) => showGameCard(cards.appendChild(h("div")), game, () => name.value));
  // The cards appear together with what lies above them, so that none moves under a finger, unless one is slow.
  const parts = [...loading, fromHost.refresh(), own.refresh()];
  await Promise.race([Promise.allSettled(parts), pause(CARD_PATIENCE)]);
  document.body.prepend(
    header(accountActions, languageButton()),
    h(
      "main",
      { class: "lobby" },
      h(
        "div",
        { class: "welcome" },
        fromHost.heading,
        fromHost.element,
        field(t("name.title"), name),
        codeForm(),
        rooms.shortcut,
      ),
      own.element,
      cards,
      fill(side, trouble, ...lists.map((list) => list.element), accountPanel()),
    ),
  );
  const refresh = async () => {
    if (!document.hidden) {
      const ask = async () => {
        if (trouble.textContent) await meetServer();
        await Promise.all([fromHost, own, ...lists].map((list) => list.refresh()));
        redraw(trouble, "", () => []);
      };
      await attempt(ask, (text) => redraw(trouble, text, () => [text]));
    }
    setTimeout(refresh, REFRESH_EVERY);
  };
  await endSearch();
  refresh();
  rooms.element.before(live);
  // The lobby is whole without them.
  import("../watch/live-list.js").then(({ showLiveGames }) => showLiveGames(live, side)).catch(console.warn);
}
