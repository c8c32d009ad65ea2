// What Life adds to a room's menu.

import { showInvitation } from "../../room/seating.js";
import { t } from "../../text.js";
import { confirmation } from "../../widgets/controls.js";
import { showDownloads } from "./controls/dialogs.js";
import { ICONS } from "./parts.js";

const SEAT = "driver";

/** @param {import("../../room/room.js").Room} room @param {() => void} project */
export function menuActions(room, project) {
  const { state, link } = room;
  /** @type {import("../../widgets/header.js").Action[]} */
  const actions = [
    { label: t("life.web.projector"), picture: ICONS.projector, run: project },
    {
      id: "record",
      label: t("life.web.download"),
      picture: "download",
      run: () => showDownloads(state.code),
    },
  ];
  if (state.status !== "playing") return actions;
  if (state.owner) {
    const run = () => room.send("configure", { shared: !state.shared });
    actions.push({ label: t(state.shared ? "life.unshare" : "life.share"), picture: "globe", run });
  }
  if (state.owner && state.seats[SEAT] && !state.offered.includes(SEAT)) {
    const run = async () => (await room.send("open_seat", { seat: SEAT })) && showInvitation(room);
    actions.push({ id: "offer", label: t("life.hand_over"), picture: "seat", run });
  }
  if (state.you) actions.push({ label: t("life.web.stand"), picture: "eye", run: () => room.send("stand") });
  if (state.you || state.owner) {
    const label = t("life.web.close");
    const run = () => confirmation(label, t("life.web.close_question"), label, () => link.command("resign"));
    actions.push({ id: "resign", label, picture: "flag", run });
  }
  return actions;
}
