// The front page: start a game, join by code, go back to a game, or find one.

import { call, meetServer, profile, Refusal, roomPage, root, server, signIn, token } from "./api.js";
import { fill, h, redraw, withDialogStyle } from "./dom.js";
import { GAMES, showHelp } from "./games.js";
import { header, languageButton, menu } from "./header.js";
import { icon } from "./icons.js";
import { saved, savedInTab } from "./saved.js";
import { nameOf, t } from "./text.js";
import { attempt, choice, dialog, field, form, iconButton, nameInput } from "./widgets.js";

/** @typedef {import("./types.js").Summary} Summary */

const REFRESH_EVERY = 3000;
const NAMES_SHOWN = 3;

/**
 * Makes a room and goes to it, to take a seat.
 * @param {string} game @param {object} options @param {boolean} listed
 */
export async function openRoom(game, options, listed = false, seated = true) {
  const { code } = await call("POST", "api/rooms", { game, options, listed });
  if (seated) savedInTab.set("sit", code);
  location.assign(roomPage(code));
}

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
    const open = async () => (await import("./quick.js")).showQuickForm(game, quick, name);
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

function codeForm() {
  const attributes = { name: "code", class: "code", required: true, maxlength: 300, placeholder: "······" };
  const input = h("input", {
    ...attributes,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const join = async () => {
    const typed = input.value.trim().replace(/\/+$/, "").split("/").at(-1) || "?";
    try {
      location.assign(roomPage((await call("GET", `api/rooms/${encodeURIComponent(typed)}`)).code));
    } catch (error) {
      if (!(error instanceof Refusal && error.problem.code === "unauthorized")) throw error;
      location.assign(roomPage(typed)); // the room's page asks for what its door wants
    }
  };
  const element = form(t("web.join"), join, field(t("web.join_by_code"), input));
  element.className = "inline";
  return element;
}

/** @param {Summary} room @param {boolean} mine */
function roomRow(room, mine) {
  const everyone = Object.values(room.seats).filter(Boolean).map(nameOf);
  const names = everyone.slice(0, NAMES_SHOWN).join(" · ") || t("room.waiting");
  const action = mine ? "web.resume" : room.open.length ? "web.join" : "web.watch";
  const facts = [t(`game.${room.game}`), t(`status.${room.status}`), room.code];
  if (everyone.length > NAMES_SHOWN) facts.push(t("web.players", { count: everyone.length }));
  if (room.watchers) facts.push(t("room.watchers", { count: room.watchers }));
  const words = h("span", {}, h("strong", {}, names), h("small", {}, facts.join(" · ")));
  return h("li", {}, h("a", { href: roomPage(room.code) }, words, h("span", { class: "tag" }, t(action))));
}

/** @param {string} path @param {string} title @param {boolean} mine */
function roomList(path, title, mine) {
  const list = h("div");
  const element = h("section", { class: "panel", hidden: mine }, h("h2", {}, title), list);
  let pages = 1;
  const more = () => {
    pages++;
    attempt(refresh);
  };
  async function refresh() {
    /** @type {Summary[]} */
    const found = [];
    let next = "";
    for (let page = 0; page < pages && next !== null && (!mine || token()); page++) {
      const answer = await call("GET", `${path}?after=${next}`);
      found.push(...answer.rooms);
      next = answer.next;
    }
    const rooms = found.filter((room) => room.game in GAMES);
    element.hidden = mine && !rooms.length;
    redraw(list, [rooms, next], () => [
      rooms.length > 0 && h("ul", { class: "rooms" }, ...rooms.map((room) => roomRow(room, mine))),
      !rooms.length && h("p", { class: "quiet empty" }, icon("eye"), t("web.no_rooms")),
      next && h("button", { onclick: more }, t("web.more")),
    ]);
  }
  return { element, refresh };
}

/** @param {string[]} games @returns {import("./header.js").Action[]} */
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

/** A page with one thing to say or ask, in place of whatever was there. @param {string} title @param {import("./dom.js").Child[]} content */
export function showAlone(title, ...content) {
  for (const part of document.querySelectorAll("body > :is(header, main, dialog)")) part.remove();
  document.body.className = "";
  document.title = `${title} · Fragata`;
  const heading = h("h1", { tabindex: -1 }, title);
  const home = h("a", { class: "button", href: root.href }, t("web.home"));
  document.body.prepend(
    header(() => [], languageButton()),
    h("main", { class: "narrow" }, h("div", { class: "panel stack" }, heading, ...content, home)),
  );
  heading.focus();
}

/** A dead end. @param {string} text @param {boolean} mistyped Whether another code might help. */
export function showProblem(text, mistyped = false) {
  const retry = mistyped ? [h("p", { class: "quiet" }, t("web.lost.hint")), codeForm()] : [];
  showAlone(t("web.lost"), h("p", {}, text), ...retry);
}
