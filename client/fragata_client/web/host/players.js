// Finding players, and one player's page.

import { Refusal } from "../api.js";
import { gameName, nameOf, t } from "../text.js";
import { attempt, field, VERBATIM } from "../widgets/controls.js";
import { h } from "../widgets/dom.js";
import { actions, button, date, linkRow, PagedList, panel, roomLink, update } from "./parts.js";
import { askToBanAddress, askToErase, askToRename, askToSanction, sanctionRow } from "./sanctions.js";
import { ask } from "./session.js";

/** @typedef {import("./parts.js").Screen} Screen */

const TYPING_PAUSE = 250;
/** @type {(keyof wire.admin.FoundPlayer)[]} */
const MARKS = ["online", "bot", "muted", "banned"];

/** It is still there on coming back from a player. */
let searched = "";

/** @param {wire.admin.FoundPlayer} player */
function playerRow(player) {
  const tags = MARKS.filter((mark) => player[mark]).map((mark) => t(`host.${mark}`));
  const facts = [t("host.rooms_of", { count: player.rooms ?? 0 }), player.id];
  return linkRow(`#players/${player.id}`, player.name, facts, tags);
}

/** @returns {Screen} */
export function playersScreen() {
  const path = () => `players?name=${encodeURIComponent(searched)}`;
  const found = new PagedList(path(), "players", playerRow, t("host.no_players"));
  const sanctions = new PagedList(
    "sanctions",
    "sanctions",
    (each) => sanctionRow(each),
    t("host.no_sanctions"),
  );
  let timer = 0;
  const oninput = () => {
    searched = input.value;
    clearTimeout(timer);
    timer = setTimeout(() => attempt(() => found.change(path())), TYPING_PAUSE);
  };
  const input = h("input", { type: "search", value: searched, maxlength: 40, oninput, ...VERBATIM });
  /** A search reads every name, so it is repeated only when the sanctions have changed. @type {string | null} */
  let seen = null;
  const refresh = async () => {
    await sanctions.refresh();
    if (seen !== sanctions.element.textContent) await found.refresh();
    seen = sanctions.element.textContent;
  };
  const columns = h(
    "div",
    { class: "columns" },
    h("section", { class: "panel stack" }, field(t("host.search"), input), found.element),
    panel(t("host.sanctions"), sanctions.element, actions(button(t("host.ban.address"), askToBanAddress))),
  );
  return { title: t("host.tab.players"), content: [columns], refresh };
}

/** @param {wire.api.RoomSummary} room */
function gameRow(room) {
  const names = Object.values(room.seats).filter(Boolean).map(nameOf).join(" · ") || t("room.waiting");
  const when = room.ended ? date(room.ended) : t(`status.${room.status}`);
  return linkRow(`#rooms/${room.code}`, names, [gameName(room.game), when, room.code]);
}

/** @param {wire.admin.PlayerDetails} player */
function summary(player) {
  const facts = [
    t("host.since", { date: date(player.created), id: player.id }),
    ...Object.entries(player.ratings).map(([game, { rating, games }]) =>
      t("host.rating", { game, rating, count: games }),
    ),
    ...player.addresses.map((address) => t("host.connected_from", { address })),
    !player.addresses.length && t("host.offline"),
  ];
  const inForce = player.sanctions.map((each) => sanctionRow(each, false));
  return [
    h("ul", { class: "quiet" }, ...facts.map((fact) => fact && h("li", {}, fact))),
    inForce.length > 0 && h("ul", { class: "list in-force" }, ...inForce),
    actions(
      button(t("host.rename"), () => askToRename(player)),
      button(t("host.mute"), () => askToSanction("mute", player)),
      button(t("host.ban"), () => askToSanction("ban", player)),
      button(t("host.erase"), () => askToErase(player), "grave"),
    ),
  ];
}

/** @param {string} id @returns {Screen} */
export function playerScreen(id) {
  const [title, about] = [h("bdi"), h("section", { class: "panel stack" })];
  /** @param {wire.admin.Line} line */
  const said = (line) => h("li", {}, roomLink(line.room), " ", h("bdi", {}, line.text));
  const chat = new PagedList(`players/${id}/chat`, "lines", said, t("host.no_chat"));
  const unfinished = new PagedList(`players/${id}/rooms`, "rooms", gameRow, t("host.no_games"));
  const finished = new PagedList(`players/${id}/history`, "rooms", gameRow, t("host.no_games"));
  const refresh = async () => {
    const player = await ask("GET", `players/${id}`).catch((error) => {
      if (!(error instanceof Refusal && error.problem.cause === "no_such_player")) throw error;
    });
    if (!player) {
      title.textContent = t("host.gone");
      about.hidden = lists.hidden = true;
      return;
    }
    title.textContent = player.bot ? t("seat.bot", player) : player.name;
    update(about, player, () => summary(player));
    await Promise.all([chat, unfinished, finished].map((list) => list.refresh()));
  };
  const games = [
    panel(t("host.unfinished"), unfinished.element),
    panel(t("host.finished"), finished.element),
  ];
  const columns = [panel(t("host.recent_chat"), chat.element), h("div", { class: "stack" }, ...games)];
  const lists = h("div", { class: "columns" }, ...columns);
  return { title, content: [about, lists], refresh };
}
