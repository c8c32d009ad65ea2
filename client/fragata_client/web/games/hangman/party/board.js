// A party's screens: which one each person sees, and what the host can do from it.

import { fill, h, t } from "../../../kit.js";
import { confirmation } from "../../../widgets/controls.js";
import { loadStyle } from "../../../widgets/dom.js";
import { downloadScores, finalScreen } from "./final.js";
import { projector } from "./projector.js";
import { roundResult } from "./round.js";

/** @typedef {import("../types.js").Room} Room */
/** @typedef {import("../../../widgets/header.js").Action} Action */

export const styled = loadStyle(new URL("party.css", import.meta.url).href);

/** @param {Room} room */
function hostActions(room) {
  const { owner, view } = room.state;
  const end = () =>
    confirmation(t("hangman.end.title"), t("hangman.end.question"), t("hangman.end"), () =>
      room.link.command("end"),
    );
  /** @type {[boolean, Action][]} */
  const actions = [
    [room.can("skip"), { label: t("hangman.skip"), picture: "on", run: () => room.send("skip") }],
    [room.can("end"), { label: t("hangman.end"), picture: "flag", run: end }],
    [
      owner && view.round > 0,
      { label: t("hangman.csv"), picture: "download", run: () => downloadScores(room) },
    ],
  ];
  return actions.filter(([offered]) => offered).map(([, action]) => action);
}

/**
 * @param {import("../../../kit.js").Room} room
 * @param {HTMLElement} element Where to draw.
 * @param {import("../../../types.js").Board} guessing The gallows and the keyboard.
 */
export function partyBoard(room, element, guessing) {
  const skip = h("button", { class: "hangman-skip", onclick: () => room.send("skip") }, t("hangman.skip"));
  const [crowd, round, final] = [projector(room), roundResult(room), finalScreen(room)];

  function screen() {
    const { view, you, result } = room.state;
    if (result) return final;
    if (view.party !== "race") return guessing;
    if (view.phase === "ended") return round;
    return you && view.progress?.[you] ? guessing : crowd;
  }

  function show() {
    const shown = screen();
    if (shown !== element.firstChild) fill(element, shown);
    if (shown !== guessing) room.setTurn(false);
    shown.show();
    // A host who plays has it in the menu, away from the letters.
    if (!room.can("skip") || room.state.you) skip.remove();
    else if (!shown.contains(skip)) shown.querySelector(".status")?.append(skip);
  }
  return { show, actions: () => hostActions(room) };
}
