// What surrounds a board: the facts in the header, and the strip for a free seat, a claim or the host's notice.

import { tournamentPage } from "../api.js";
import { t, textOr } from "../text.js";
import { iconButton } from "../widgets/controls.js";
import { fill, h, redraw } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { seriesOf } from "./ending.js";
import { askToSit, computersSeat, offerNote, showInvitation } from "./seating.js";

/** @typedef {import("./room.js").Room} Room */

/** A phone's header has no room for more. */
const SCORES_SHOWN = 3;

/** @param {string} kind @param {string} label @param {import("../widgets/dom.js").Child[]} content */
const fact = (kind, label, ...content) =>
  h("span", { class: kind, role: "img", "aria-label": label, title: label }, ...content);

/** @param {Room} room */
export function facts(room) {
  const element = h("div", { class: "facts" });
  const show = () => {
    const { code, tournament, wins, status, seats } = room.state;
    const count = room.presence.watchers;
    const few = Object.keys(seats).length <= SCORES_SHOWN;
    const score = status === "playing" && few && wins && Object.keys(seats).map((seat) => wins[seat]);
    redraw(element, [count, score], () => [
      score && fact("tag", seriesOf(room), score.join("–")),
      count > 0 && fact("watchers", t("room.watchers", { count }), icon("eye"), String(count)),
      tournament
        ? h("a", { class: "button bare", href: tournamentPage(tournament) }, icon("cup"), t("web.tournament"))
        : h(
            "button",
            { class: "bare code", title: t("web.invite"), onclick: () => showInvitation(room) },
            code,
          ),
    ]);
  };
  return Object.assign(element, { show });
}

/** @param {Room} room */
export function banner(room) {
  const notices = h("div", { role: "alert" });
  const fault = h("p", { class: "fault", role: "alert" });
  const offers = h("div", { class: "offers", "aria-live": "polite" });
  const show = () => {
    const { state, presence } = room;
    const playing = state.status === "playing";
    // A party's host has chosen to stand, and may be on a projector: their offer is in the menu.
    const canSit = playing && room.can("sit") && !(room.party && state.owner);
    const gone = room.can("claim") && presence.gone?.find((seat) => seat !== state.you);
    redraw(fault, state.fault ?? null, () => [
      state.fault && textOr(`fault.${state.fault}`, t("fault.rules")),
    ]);
    const offered = !room.can("sit") && !gone && offerNote(room);
    const onlyWatching =
      !(state.you || state.owner || state.tournament || room.can("sit")) && computersSeat(room);
    redraw(offers, [canSit, gone, offered, onlyWatching], () => [
      offered && h("p", {}, offered),
      offered &&
        state.owner &&
        h("button", { onclick: () => room.send("close_seat") }, t("web.offer.withdraw")),
      onlyWatching && h("p", {}, t("invite.watching")),
      canSit && h("button", { onclick: () => askToSit(room) }, icon("seat"), t("web.take_free_seat")),
      gone && h("p", {}, t("claim.note", { name: room.nameAt(gone) })),
      gone && h("button", { onclick: () => room.send("claim") }, t("claim.action")),
    ]);
  };
  const notify = (/** @type {string} */ text) => {
    const words = h("p", {}, h("strong", {}, `${t("notice.title")}: `), text);
    const close = iconButton("close", t("web.close"), () => fill(notices));
    fill(notices, h("div", { class: "notice" }, words, close));
  };
  return Object.assign(h("div", { class: "banner" }, notices, fault, offers), { show, notify });
}
