// The waiting room, and what a room's menu offers about seats.

import { h, redraw } from "./dom.js";
import { invitation } from "./invite.js";
import { nameOf, t } from "./text.js";
import { confirmation, dialog, field, form, nameInput } from "./widgets.js";

/** @typedef {import("./room.js").Room} Room */

const MAX_FREE_SEATS_SHOWN = 1;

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
  const [title, count, offer] = [
    h("h2"),
    h("p", { class: "quiet", role: "status" }),
    h("div", { class: "stack" }),
  ];
  const seats = h("ul", { class: "seats", tabindex: room.party && 0, "aria-label": t("web.seats") });
  const panel = h("div", { class: "panel stack" }, title, count, seats, offer);
  const invite = h(
    "div",
    { class: "panel stack" },
    h("p", {}, t("web.invite.hint")),
    invitation(room.state.code),
  );
  const show = () => {
    const { state, presence } = room;
    const canSit = state.open.length > 0;
    const asked = canSit && !state.startable;
    const players = Object.values(state.seats).filter(Boolean).length;
    title.textContent = `${t(`game.${state.game}`)}: ${t(asked ? "web.seat_free" : "web.waiting")}`;
    redraw(count, players, () => [room.party && t("web.players", { count: players })]);
    redraw(seats, [state.seats, state.you, presence.away], () => seatList(room));
    redraw(offer, [canSit, state.startable], () => [
      state.startable && form(t("web.start"), () => room.link.command("start")),
      asked && sitForm(room),
      canSit && !asked && h("button", { onclick: () => askToSit(room) }, t("web.play_too")),
      room.party && !canSit && !state.startable && h("p", { class: "status" }, t("web.await_start")),
    ]);
  };
  const layout = room.party ? "narrow stack gathering" : "narrow stack";
  return Object.assign(h("div", { class: layout }, panel, invite), { show });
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
  if (room.party && state.open.length) {
    actions.push({ label: t("web.play_too"), picture: "seat", run: () => askToSit(room) });
  }
  if (state.owner && !state.you && (room.party ? state.open.length === 1 : state.open.length)) {
    actions.push({ label: t("web.offer.kept"), picture: "seat", run: () => room.send("open_seat") });
  }
  if (state.you && state.status === "waiting" && !state.rated) {
    actions.push({ label: t("web.stand"), picture: "seat", run: () => room.send("stand") });
  }
  /** @param {string} label @param {string} title @param {string} question @param {string} command */
  const leave = (label, title, question, command) => {
    const run = () => confirmation(t(title), t(question), t(label), () => link.command(command));
    actions.push({ id: "resign", label: t(label), picture: "flag", run });
  };
  if (state.owner && state.status === "waiting") {
    leave("web.call_off", "web.call_off.title", "web.call_off.question", "resign");
  } else if (state.you && state.status === "playing") {
    if (room.party) leave("web.stand", "web.stand.title", "web.stand.question", "stand");
    else leave("web.resign", "resign.title", "resign.question", "resign");
  }
  return actions;
}
