// What a room's menu offers.

import { server } from "../api.js";
import { nameOf, t } from "../text.js";
import { confirmation } from "../widgets/controls.js";
import { withDialogStyle } from "../widgets/dom.js";
import { showRenaming } from "./naming.js";
import { askToSit, computersSeat, showInvitation } from "./seating.js";

/** @typedef {import("./room.js").Room} Room */
/** @typedef {import("../widgets/header.js").Action} Action */

/** @param {Room} room */
function seatActions(room) {
  const { state, presence, link } = room;
  /** @type {Action[]} */
  const actions = [];
  if (state.status === "over") return actions;
  const offer = (/** @type {string | null} */ seat) => async () => {
    await link.command("open_seat", { seat });
    showInvitation(room);
  };
  for (const [seat, occupant] of Object.entries(state.owner ? state.seats : {})) {
    const absent = presence.away.includes(seat) && !state.offered.includes(seat);
    if (!occupant || !(absent || seat === computersSeat(room))) continue;
    const kind = occupant.computer ? "invite" : "hand_back";
    const name = nameOf(occupant);
    const run = () =>
      confirmation(t(`${kind}.title`), t(`${kind}.question`, { name }), t("web.offer"), offer(seat));
    actions.push({ id: "offer", label: t(`web.offer.${kind}`, { name }), picture: "seat", run });
  }
  if (state.owner && state.offered.length) {
    actions.push({ label: t("web.offer.withdraw"), picture: "seat", run: () => room.send("close_seat") });
  }
  if (room.party && room.can("sit")) {
    actions.push({ label: t("web.play_too"), picture: "seat", run: () => askToSit(room) });
  }
  if (state.owner && !state.you && (room.party ? state.open.length === 1 : state.open.length)) {
    actions.push({ label: t("web.offer.kept"), picture: "seat", run: offer(null) });
  }
  /** @param {string} command @param {string} label @param {string} prefix Of the question's texts. */
  const leave = (command, label, prefix = label) => {
    const run = () =>
      confirmation(t(`${prefix}.title`), t(`${prefix}.question`), t(label), () => link.command(command));
    actions.push({ id: command, label: t(label), picture: "flag", run });
  };
  const waiting = state.status === "waiting";
  if (room.can("stand") && !state.rated) {
    if (room.party && !waiting) leave("stand", "web.stand");
    else actions.push({ id: "stand", label: t("web.stand"), picture: "seat", run: () => room.send("stand") });
  }
  if (room.can("resign")) {
    if (waiting || state.kind === "shared") leave("resign", "web.call_off");
    // To leave a party is to stand.
    else if (!(room.party && room.can("stand"))) leave("resign", "web.resign", "resign");
  }
  return actions;
}

/** @param {Room} room */
function ownersActions(room) {
  const { owner, chat, shared } = room.state;
  /** @type {Action[]} */
  const actions = [];
  if (!owner) return actions;
  if (room.can("share")) {
    const run = () => room.send("configure", { shared: !shared });
    actions.push({ label: t(shared ? "web.controls.keep" : "web.controls.open"), picture: "globe", run });
  }
  const switchChat = () => room.send("configure", { chat: !chat });
  if (server.chat)
    actions.push({ label: t(chat ? "chat.turn_off" : "chat.turn_on"), picture: "chat", run: switchChat });
  const access = async () => (await withDialogStyle(import("./access.js"))).showAccess(room);
  actions.push({ label: t("access.title"), picture: "lock", run: access });
  return actions;
}

/** @param {Room} room @returns {Action[]} */
function reportActions({ state }) {
  const seats = Object.keys(state.seats).filter(
    (seat) => seat !== state.you && state.seats[seat]?.computer === false,
  );
  const run = async () => (await import("../widgets/report.js")).askToReportSeat(state, seats);
  return seats.length ? [{ label: t("web.report_name"), picture: "flag", run }] : [];
}

/** @param {Room} room @param {Action[]} own The game's. @param {boolean} [sidelined] @returns {Action[]} */
export function roomActions(room, own, sidelined) {
  /** @type {Action[]} */
  const usual = [
    ...seatActions(room).filter(({ id }) => !(sidelined && id === "resign")),
    { id: "record", label: t("web.record"), picture: "download", run: () => room.downloadRecord() },
    { label: t("name.change"), picture: "pencil", run: showRenaming },
    ...ownersActions(room),
    ...reportActions(room),
  ];
  /** @type {Action} */
  const invite = { label: t("web.invite"), picture: "share", run: () => showInvitation(room) };
  return [
    ...(room.tournament?.actions() ?? [invite]),
    ...own,
    ...usual.filter(({ id }) => !id || !own.some((action) => action.id === id)),
  ];
}
