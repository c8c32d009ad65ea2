// The waiting room, and what a room's menu offers about seats.

import { h, redraw } from "./dom.js";
import { invitation } from "./invite.js";
import { nameOf, t } from "./text.js";
import { confirmation, dialog, field, form, nameInput } from "./widgets.js";

/** @typedef {import("./room.js").Room} Room */

const MAX_FREE_SEATS_SHOWN = 1;

/** @param {Room} room */
export function sitForm(room) {
  return form(
    t("web.sit"),
    (data) => room.sit(String(data.get("name"))),
    field(t("name.title"), nameInput()),
  );
}

/** @param {Room} room */
export function showInvitation(room) {
  dialog(t("web.invite"), invitation(room.state.code));
}

/** @param {Room} room */
function seatList({ state, presence }) {
  let free = 0;
  const shown = Object.entries(state.seats).filter(
    ([, occupant]) => occupant || free++ < MAX_FREE_SEATS_SHOWN,
  );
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
  const [title, seats, offer] = [h("h2"), h("ul", { class: "seats" }), h("div", { class: "stack" })];
  const panel = h("div", { class: "panel stack" }, title, seats, offer);
  const invite = h(
    "div",
    { class: "panel stack" },
    h("p", {}, t("web.invite.hint")),
    invitation(room.state.code),
  );
  const show = () => {
    const { state, presence } = room;
    const canSit = state.open.length > 0;
    title.textContent = `${t(`game.${state.game}`)}: ${t(canSit ? "web.seat_free" : "web.waiting")}`;
    redraw(seats, [state.seats, state.you, presence.away], () => seatList(room));
    redraw(offer, canSit, () => [canSit && sitForm(room)]);
  };
  return Object.assign(h("div", { class: "narrow stack" }, panel, invite), { show });
}

/**
 * @param {Room} room
 * @returns {import("./header.js").Action[]}
 */
export function seatActions(room) {
  const { state, presence, link } = room;
  /** @type {import("./header.js").Action[]} */
  const actions = [];
  if (state.status === "over") return actions;
  const offer = (/** @type {string | null} */ seat) => async () => {
    await link.command("open_seat", { seat });
    showInvitation(room);
  };
  for (const [seat, occupant] of Object.entries(state.owner ? state.seats : {})) {
    if (!occupant || state.offered.includes(seat) || !(occupant.computer || presence.away.includes(seat)))
      continue;
    const kind = occupant.computer ? "invite" : "hand_back";
    const name = nameOf(occupant);
    const run = () =>
      confirmation(t(`${kind}.title`), t(`${kind}.question`, { name }), t("web.offer"), offer(seat));
    actions.push({ id: "offer", label: t(`web.offer.${kind}`, { name }), picture: "seat", run });
  }
  if (state.owner && !state.you && state.open.length) {
    actions.push({ label: t("web.offer.kept"), picture: "seat", run: () => room.send("open_seat") });
  }
  if (state.you && state.status === "waiting") {
    actions.push({ label: t("web.stand"), picture: "seat", run: () => room.send("stand") });
  }
  if (state.you && state.status === "playing") {
    const run = () =>
      confirmation(t("resign.title"), t("resign.question"), t("web.resign"), () => link.command("resign"));
    actions.push({ id: "resign", label: t("web.resign"), picture: "flag", run });
  }
  return actions;
}
