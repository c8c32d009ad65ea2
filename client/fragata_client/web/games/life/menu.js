// What Life adds to a room's menu.

import { t } from "../../kit.js";
import { showInvitation } from "../../room/seating.js";
import { attempt, confirmation } from "../../widgets/controls.js";
import { ICONS } from "./parts.js";

const SEAT = "driver";

/** @param {import("../../kit.js").Room} room */
export const takeCopy = (room) => attempt(async () => (await import("./controls/saving.js")).openCopy(room));

/** @param {import("../../kit.js").Room} room @param {HTMLCanvasElement} canvas @param {() => void} project */
export function menuActions(room, canvas, project) {
  const { state, link } = room;
  /** @type {import("../../widgets/header.js").Action[]} */
  const actions = [
    { label: t("life.web.projector"), picture: ICONS.projector, run: project },
    {
      id: "record",
      label: t("life.web.download"),
      picture: "download",
      run: async () => (await import("./controls/saving.js")).showDownloads(room, canvas),
    },
    { label: t("life.web.take_copy"), picture: "copy", run: () => takeCopy(room) },
  ];
  if (state.status !== "playing") return actions;
  if (state.owner && state.seats[SEAT] && !state.offered.includes(SEAT)) {
    const run = async () => (await room.send("open_seat", { seat: SEAT })) && showInvitation(room);
    actions.push({ id: "offer", label: t("life.hand_over"), picture: "seat", run });
  }
  if (room.can("stand"))
    actions.push({ id: "stand", label: t("life.web.stand"), picture: "eye", run: () => room.send("stand") });
  if (room.can("resign")) {
    const label = t("life.web.close");
    const run = () => confirmation(label, t("life.web.close_question"), label, () => link.command("resign"));
    actions.push({ id: "resign", label, picture: "flag", run });
  }
  return actions;
}
