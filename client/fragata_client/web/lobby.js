// The front page: start a game, join by code, go back to a game, or find one.

import { call, meetServer, roomPage, root, server, signIn, token } from "./api.js";
import { h, redraw } from "./dom.js";
import { GAMES, showHelp } from "./games.js";
import { header, languageButton } from "./header.js";
import { icon } from "./icons.js";
import { saved, savedInTab } from "./saved.js";
import { nameOf, t } from "./text.js";
import { attempt, choice, dialog, field, form, iconButton, nameInput } from "./widgets.js";

/** @typedef {import("./types.js").Summary} Summary */

const REFRESH_EVERY = 3000;
const NAMES_SHOWN = 3;
/** A tab's storage is small, and unanswered moves need it more. */
const MAX_KEPT_OPTIONS = 200_000;

/**
 * Makes a room and goes to it, to take a seat.
 * @param {string} game @param {object} options @param {boolean} listed
 */
export async function openRoom(game, options, listed = false, seated = true) {
  const { code } = await call("POST", "api/rooms", { game, options, listed });
  if (seated) savedInTab.set("sit", code);
  savedInTab.set("opened", JSON.stringify(options).length < MAX_KEPT_OPTIONS && { code, options, listed });
  location.assign(roomPage(code));
}

/**
 * A way to open another room like this one, if this tab opened it.
 * @param {import("./types.js").State} state
 */
export function reopener({ code, game }) {
  const opened = savedInTab.get("opened");
  return opened?.code === code ? () => openRoom(game, opened.options, opened.listed) : null;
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
    location.assign(roomPage((await call("GET", `api/rooms/${encodeURIComponent(typed)}`)).code));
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
    header(() => [], languageButton()),
    h(
      "main",
      { class: "lobby" },
      h("div", { class: "welcome" }, h("h1", {}, t("web.welcome")), field(t("name.title"), name), codeForm()),
      h("div", { class: "stack" }, ...games.map((game) => card(game, () => name.value))),
      h("div", { class: "stack" }, trouble, ...lists.map((list) => list.element)),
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

/** A dead end, with the ways out. @param {string} text */
export function showProblem(text) {
  for (const part of document.querySelectorAll("body > header, body > main")) part.remove();
  document.body.className = "";
  document.title = `${t("web.lost")} · Fragata`;
  const panel = h(
    "div",
    { class: "panel stack" },
    h("h1", {}, t("web.lost")),
    h("p", {}, text),
    h("p", { class: "quiet" }, t("web.lost.hint")),
    codeForm(),
    h("a", { class: "button", href: root.href }, t("web.home")),
  );
  document.body.prepend(
    header(() => [], languageButton()),
    h("main", { class: "narrow" }, panel),
  );
}
