// The rooms and tournaments in use, and a look into one room.

import { roomPage, tournamentPage } from "../api.js";
import { gameName, nameOf, preferTexts, t } from "../text.js";
import { codeInput, confirmation, field, form } from "../widgets/controls.js";
import { h } from "../widgets/dom.js";
import { actions, button, chatLine, linkRow, PagedList, panel, playerLink, update } from "./parts.js";
import { askToBanAddress, done } from "./sanctions.js";
import { ask } from "./session.js";

/** @typedef {import("./parts.js").Screen} Screen */

const NAMES_SHOWN = 4;

/** @param {wire.admin.LiveRoom} room */
function roomRow({ code, game, status, listed, people }) {
  const names = [...new Set(people.flatMap((one) => one.name ?? []))].slice(0, NAMES_SHOWN).join(" · ");
  const facts = [gameName(game), t(`status.${status}`), t("host.connections", { count: people.length })];
  return linkRow(`#rooms/${code}`, names || code, [...facts, names && code, !listed && t("host.unlisted")]);
}

/** @param {wire.tournaments.TournamentSummary} tournament */
function tournamentRow({ code, name, game, status, entrants }) {
  const title = name || code;
  const end = async () => {
    await ask("DELETE", `tournaments/${code}`);
    done(t("host.ended"));
  };
  const link = h("a", { href: tournamentPage(code), target: "_blank", rel: "noopener" }, title);
  const facts = [gameName(game), t(`status.${status}`), t("web.players", { count: entrants })];
  return h(
    "li",
    { class: "row" },
    h("span", { class: "words" }, h("strong", {}, link), h("small", {}, facts.join(" · "))),
    button(t("host.end"), () => confirmation(title, t("host.end.note"), t("host.end"), end)),
  );
}

function codeForm() {
  const input = codeInput({ maxlength: 300 });
  const open = async () => {
    const typed = input.value.trim().replace(/\/+$/, "").split("/").at(-1) || "?";
    location.hash = `#rooms/${(await ask("GET", `rooms/${encodeURIComponent(typed)}`)).state.code}`;
  };
  return Object.assign(form(t("host.look"), open, field(t("host.any_room"), input)), { className: "inline" });
}

/** @returns {Screen} */
export function roomsScreen() {
  const rooms = new PagedList("rooms", "rooms", roomRow, t("host.no_rooms"));
  const tournaments = new PagedList("tournaments", "tournaments", tournamentRow, t("host.no_tournaments"));
  const columns = [
    panel(t("host.in_use"), codeForm(), rooms.element),
    panel(t("web.tournaments"), tournaments.element),
  ];
  return {
    title: t("host.tab.rooms"),
    content: [h("div", { class: "columns" }, ...columns)],
    refresh: () => Promise.all([rooms.refresh(), tournaments.refresh()]),
  };
}

/** The players, here or not, and then everyone else. @param {wire.admin.RoomInside} inside */
function peopleRows({ state, players, people }) {
  /** @param {import("../widgets/dom.js").Child} name @param {string} role @param {wire.admin.Visit[]} visits */
  const row = (name, role, visits) => {
    const addresses = [...new Set(visits.map((one) => one.address))];
    const about = h("small", {}, [role, addresses.join(", ") || t("seat.away")].join(" · "));
    // Someone with no name has no page of their own.
    const ban = visits[0]?.player === null && button(t("host.ban"), () => askToBanAddress(addresses[0]));
    return h("li", { class: "row" }, h("span", { class: "words" }, h("strong", {}, name), about), ban);
  };
  const seated = Object.entries(players).map(([seat, id]) =>
    row(
      playerLink(id, nameOf(state.seats[seat])),
      t("web.access.player"),
      people.filter((one) => one.player === id),
    ),
  );
  /** @type {Map<string, wire.admin.Visit>} */
  const watchers = new Map(
    people.flatMap((one) => (one.seat ? [] : [[`${one.player} ${one.address}`, one]])),
  );
  const watching = [...watchers.values()].map((one) =>
    row(one.player ? playerLink(one.player, one.name ?? "") : t("host.anonymous"), t("web.chat.watcher"), [
      one,
    ]),
  );
  return [...seated, ...watching];
}

/** Null if the game's files cannot be had: the rest of the screen does without. @param {string} game */
async function pictureOf(game) {
  try {
    preferTexts(game);
    return await (await import("../watch/picture.js")).Picture.of(game);
  } catch (error) {
    console.warn(error);
    return null;
  }
}

/** @param {string} code @returns {Promise<Screen>} */
export async function roomScreen(code) {
  const { game } = (await ask("GET", `rooms/${code}`)).state;
  const picture = await pictureOf(game);
  const [about, people] = [h("div", { class: "stack" }), h("ul", { class: "list" })];
  const chat = new PagedList(`rooms/${code}/chat`, "lines", chatLine, t("host.no_chat"));
  const close = async () => {
    await ask("DELETE", `rooms/${code}`);
    done(t("host.closed"));
  };
  const askToClose = () => confirmation(t("host.close"), t("host.close.note"), t("host.close"), close);
  const refresh = async () => {
    const [inside] = await Promise.all([ask("GET", `rooms/${code}`), chat.refresh()]);
    const { state, closed } = inside;
    picture?.draw(state);
    const guarded = (state.locked || state.has_password) && t("host.guarded");
    const facts = closed
      ? t("host.closed")
      : [t(`status.${state.status}`), guarded].filter(Boolean).join(" · ");
    update(about, facts, () => [
      h("p", { class: "quiet" }, facts),
      !closed &&
        actions(
          h(
            "a",
            { class: "button", href: roomPage(code), target: "_blank", rel: "noopener" },
            t("host.visit"),
          ),
          button(t("host.close"), askToClose, "grave"),
        ),
    ]);
    update(people, [state.seats, inside.people], () => peopleRows(inside));
  };
  const board = h("section", { class: "panel stack" }, about, h("div", { class: "look" }, picture?.element));
  const side = [panel(t("host.room_chat"), chat.element), panel(t("host.people"), people)];
  const columns = h("div", { class: "columns" }, board, h("div", { class: "stack" }, ...side));
  return { title: `${gameName(game)} · ${code}`, content: [columns], refresh };
}
