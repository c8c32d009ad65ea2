// The waiting room, and taking a seat.

import { showHelp } from "../games.js";
import { gameName, nameOf, t, textOr } from "../text.js";
import { dialog, form } from "../widgets/controls.js";
import { h, redraw } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { invitation } from "./invite.js";
import { nameField } from "./naming.js";

/** @typedef {import("./room.js").Room} Room */

/** @param {Room} room */
function sitForm(room) {
  return form(t("web.sit"), (data) => room.sit(String(data.get("name"))), nameField());
}

/** @param {Room} room */
export const askToSit = (room) => dialog(t("web.sit"), sitForm(room)).querySelector("input")?.focus();

/** The seats on offer, in words. @param {Room} room */
export function offerNote(room) {
  const { offered, status } = room.state;
  if (!offered.length || status === "over") return null;
  const names = offered.map((seat) => room.nameAt(seat)).join(", ");
  return t("web.offer.stands", { names, count: offered.length });
}

/** A computer's seat that is not yet on offer. @param {Room} room */
export function computersSeat({ state }) {
  if (state.status === "over") return undefined;
  return Object.keys(state.seats).find(
    (seat) => state.seats[seat]?.computer && !state.offered.includes(seat),
  );
}

/** What awaits whoever is invited, if it is not a free seat. @param {Room} room */
function invitationNote(room) {
  const { seats, owner, kind } = room.state;
  if (offerNote(room)) return [h("p", {}, offerNote(room))];
  if (kind === "shared" || Object.values(seats).includes(null)) return [];
  const seat = owner && computersSeat(room);
  const offer = () => room.send("open_seat", { seat });
  return [
    h("p", {}, t("invite.watch_only")),
    seat && h("button", { class: "primary", onclick: offer }, t("web.offer.invite")),
  ];
}

/** @param {Room} room */
export function showInvitation(room) {
  const note = h("div", { class: "stack invitation-note", role: "status" });
  const show = () =>
    redraw(note, [room.state.seats, room.state.offered, room.state.status], () => invitationNote(room));
  const box = dialog(t("web.invite"), note, invitation(room.state.code));
  box.classList.add("inviting");
  room.addEventListener("change", show);
  box.addEventListener("close", () => room.removeEventListener("change", show));
  show();
}

/** @param {Room} room */
function seatList({ state, presence, party }) {
  // A party's seats are mostly empty, so one stands for them all.
  let free = 0;
  const shown = Object.entries(state.seats).filter(([, occupant]) => occupant || !party || !free++);
  return shown.map(([seat, occupant]) =>
    h(
      "li",
      { class: occupant ? "" : "free" },
      nameOf(occupant),
      seat === state.you && h("span", { class: "tag" }, t("seat.you")),
      presence.away.includes(seat) && h("span", { class: "tag" }, t("seat.away")),
    ),
  );
}

/** @param {Room} room @param {string[]} terms */
export function waitingRoom(room, terms) {
  const [title, count, offer] = [
    h("h2"),
    h("p", { class: "quiet", role: "status" }),
    h("div", { class: "stack" }),
  ];
  // A crowd may be gathering in front of a projector.
  const crowd = room.party || Object.keys(room.state.seats).length > 2;
  const seats = h("ul", { class: "seats", tabindex: crowd && 0, "aria-label": t("web.seats") });
  const { game } = room.state;
  const about = h("p", { class: "quiet" }, textOr(`${game}.about`, ""));
  const how = h("button", { class: "bare", onclick: () => showHelp(game) }, icon("help"), t("web.learn"));
  const setUp = terms.length > 0 && h("p", { class: "terms" }, h("strong", {}, terms.join(" · ")));
  const panel = h(
    "div",
    { class: "panel stack" },
    title,
    !room.party && about,
    setUp,
    count,
    seats,
    offer,
    how,
  );
  const invite = h(
    "div",
    { class: crowd ? "panel stack inviting" : "panel stack" },
    h("p", {}, t("web.invite.hint")),
    invitation(room.state.code),
  );
  const show = () => {
    const { state, presence } = room;
    const [canSit, canStart] = [room.can("sit"), room.can("start")];
    const asked = canSit && !canStart && !(crowd && state.owner);
    const players = Object.values(state.seats).filter(Boolean).length;
    title.textContent = `${gameName(game)}: ${t(asked ? "web.seat_free" : "web.waiting")}`;
    redraw(count, players, () => [room.party && t("web.players", { count: players })]);
    redraw(seats, [state.seats, state.you, presence.away], () => seatList(room));
    redraw(offer, [canSit, canStart], () => [
      canStart && form(t("web.start"), () => room.link.command("start")),
      asked && sitForm(room),
      canSit && !asked && h("button", { onclick: () => askToSit(room) }, t("web.play_too")),
      room.party && !canSit && !canStart && h("p", { class: "status" }, t("web.await_start")),
      crowd && room.rivals && !asked && h("p", { class: "quiet" }, t("web.starts_when_full")),
    ]);
  };
  const layout = crowd ? "narrow stack gathering" : "narrow stack";
  return Object.assign(h("div", { class: layout }, panel, invite), { show });
}
