// The waiting room, and taking a seat.

import { showHelp } from "../games.js";
import { gameName, nameOf, t, textOr } from "../text.js";
import { dialog, field, form, nameInput } from "../widgets/controls.js";
import { h, redraw } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { invitation } from "./invite.js";

/** @typedef {import("./room.js").Room} Room */

/** @param {Room} room */
function sitForm(room) {
  return form(
    t("web.sit"),
    (data) => room.sit(String(data.get("name"))),
    field(t("name.title"), nameInput()),
  );
}

/** @param {Room} room */
export const askToSit = (room) => dialog(t("web.sit"), sitForm(room));

/** @param {Room} room */
export function showInvitation(room) {
  dialog(t("web.invite"), invitation(room.state.code)).classList.add("inviting");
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

/** @param {Room} room */
export function waitingRoom(room) {
  const [title, count, offer] = [
    h("h2"),
    h("p", { class: "quiet", role: "status" }),
    h("div", { class: "stack" }),
  ];
  const seats = h("ul", { class: "seats", tabindex: room.party && 0, "aria-label": t("web.seats") });
  const { game } = room.state;
  const about = h("p", { class: "quiet" }, textOr(`${game}.about`, ""));
  const how = h("button", { class: "bare", onclick: () => showHelp(game) }, icon("help"), t("web.learn"));
  const panel = h("div", { class: "panel stack" }, title, !room.party && about, count, seats, offer, how);
  const invite = h(
    "div",
    { class: room.party ? "panel stack inviting" : "panel stack" },
    h("p", {}, t("web.invite.hint")),
    invitation(room.state.code),
  );
  const show = () => {
    const { state, presence } = room;
    const [canSit, canStart] = [room.can("sit"), room.can("start")];
    const asked = canSit && !canStart;
    const players = Object.values(state.seats).filter(Boolean).length;
    title.textContent = `${gameName(game)}: ${t(asked ? "web.seat_free" : "web.waiting")}`;
    redraw(count, players, () => [room.party && t("web.players", { count: players })]);
    redraw(seats, [state.seats, state.you, presence.away], () => seatList(room));
    redraw(offer, [canSit, canStart], () => [
      canStart && form(t("web.start"), () => room.link.command("start")),
      asked && sitForm(room),
      canSit && !asked && h("button", { onclick: () => askToSit(room) }, t("web.play_too")),
      room.party && !canSit && !canStart && h("p", { class: "status" }, t("web.await_start")),
    ]);
  };
  const layout = room.party ? "narrow stack gathering" : "narrow stack";
  return Object.assign(h("div", { class: layout }, panel, invite), { show });
}
