// Between a race's rounds: the word, and the top five.

import { announce, h, redraw, t } from "../../../kit.js";
import { nextRound } from "../panels.js";
import { clueLine, wordSlots, wordWas } from "../word.js";
import { ownPlace, standingRow, standings } from "./standings.js";

const TOP = 5;

/** @param {import("../types.js").Room} room */
function summary({ state: { view, you } }) {
  const { played = 0, missed = 0 } = view.tally ?? {};
  const own = you ? view.progress?.[you] : undefined;
  if (own?.status === "solved") return t("hangman.race.solved", own);
  if (view.cut_short && !played) return t("hangman.cut_short");
  return t("hangman.race.tally", { count: played - missed, players: played });
}

/** @param {import("../types.js").Room} room */
export function roundResult(room) {
  const [status, word] = [h("p", { class: "status" }), h("div", { class: "hangman-word" })];
  const [clue, own, next] = [h("p", { class: "hangman-clue" }), h("p", { class: "own" }), h("div")];
  const round = h("p", { class: "quiet" });
  const top = h("ol", { class: "hangman-top", "aria-label": t("hangman.race.top") });
  const element = h(
    "div",
    { class: "hangman-round" },
    h("div", {}, round, status, word, clue),
    h("div", {}, top, own, next),
  );
  let told = 0;

  function show() {
    const { view, you, seats, startable } = room.state;
    const answer = view.word ?? "";
    status.textContent = summary(room);
    round.textContent = t("hangman.round", view);
    clue.textContent = clueLine(view);
    own.textContent = ownPlace(room);
    redraw(word, answer, () => [wordSlots(answer, answer)]);
    redraw(top, [view.scores, seats, you], () =>
      standings(room)
        .filter(({ score }) => score)
        .slice(0, TOP)
        .map((each) => standingRow(room, each)),
    );
    redraw(next, [startable, view.round], () => [nextRound(room)]);
    if (told === view.round) return;
    told = view.round;
    announce([wordWas(view.word), summary(room), ownPlace(room)].join(" "));
    if (document.activeElement === document.body) next.querySelector("button")?.focus();
  }
  return Object.assign(element, { show });
}
