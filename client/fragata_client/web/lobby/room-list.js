// Lists of rooms, each row a link.

import { call, roomPage, server, token } from "../api.js";
import { gameName, nameOf, t } from "../text.js";
import { attempt } from "../widgets/controls.js";
import { h, redraw, set } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";

const NAMES_SHOWN = 3;
/** One's own games come before the cards, so only the newest are listed at first. */
const OWN_SHOWN = 2;

/** @param {string} code @param {string} title @param {string[]} facts @param {string | false} tag */
export function linkRow(code, title, facts, tag, page = roomPage) {
  const words = h("span", {}, h("strong", {}, title), h("small", {}, facts.join(" · ")));
  return h("li", {}, h("a", { href: page(code) }, words, tag && h("span", { class: "tag" }, tag)));
}

/** @param {wire.api.RoomSummary} room @param {boolean} mine */
function roomRow(room, mine) {
  const everyone = Object.values(room.seats).filter(Boolean).map(nameOf);
  const names = everyone.slice(0, NAMES_SHOWN).join(" · ") || t("room.waiting");
  const action = mine ? "web.resume" : room.open.length ? "web.join" : "web.watch";
  const facts = [gameName(room.game), t(`status.${room.status}`), room.code];
  if (everyone.length > NAMES_SHOWN) facts.push(t("web.players", { count: everyone.length }));
  if (room.watchers) facts.push(t("room.watchers", { count: room.watchers }));
  return linkRow(room.code, names, facts, t(action));
}

/** @param {string} path @param {string} title @param {boolean} mine */
export function roomList(path, title, mine) {
  const list = h("div");
  const heading = h("h2", { tabindex: -1 }, title);
  const element = h("section", { class: mine ? "panel own-games" : "panel", hidden: mine }, heading, list);
  const count = h("span", { class: "tag", hidden: true });
  const onclick = () => {
    element.scrollIntoView();
    heading.focus();
  };
  /** For a phone, where the list is far below the cards. */
  const shortcut = h("button", { class: "bare to-rooms", onclick }, title, count, icon("on"));
  let pages = 1;
  let limit = mine ? OWN_SHOWN : Infinity;
  const more = () => {
    if (limit === Infinity) pages++;
    limit = Infinity;
    attempt(refresh);
  };
  async function refresh() {
    /** @type {wire.api.RoomSummary[]} */
    const found = [];
    let next = "";
    for (let page = 0; page < pages && next !== null && (!mine || token()); page++) {
      const answer = await call("GET", `${path}?after=${next}`);
      found.push(...answer.rooms);
      next = answer.next;
    }
    const rooms = found.filter((room) => server.games.includes(room.game) && !room.searching);
    element.hidden = mine && !rooms.length;
    set(count, { hidden: !rooms.length }).textContent = `${rooms.length}${next ? "+" : ""}`;
    const shown = rooms.slice(0, limit);
    const hasMore = Boolean(next) || shown.length < rooms.length;
    redraw(list, [shown, hasMore], () => [
      rooms.length > 0 && h("ul", { class: "rooms" }, ...shown.map((room) => roomRow(room, mine))),
      !rooms.length && h("p", { class: "quiet empty" }, icon("eye"), t("web.no_rooms")),
      hasMore && h("button", { onclick: more }, t("web.more")),
    ]);
  }
  return { element, shortcut, refresh };
}
