// The end of a party: the winners, a podium, everyone's score, and the words that were missed.

import { download } from "../../../api.js";
import { fill, h, language, redraw, t } from "../../../kit.js";
import { attempt } from "../../../widgets/controls.js";
import { wordWas } from "../word.js";
import { fitEveryone, namesOf, ownPlace, standingRow, standings } from "./standings.js";

/** @typedef {import("../types.js").Room} Room */

const [WINNERS_NAMED, NAMES_ON_A_STEP, STEPS] = [6, 2, 3];
/** More scores than this need the podium's width. */
const BIG_PODIUM_UP_TO = 60;

/** @param {Room} room */
export function downloadScores({ state: { code } }) {
  const format = language === "es" ? "csv-es" : "csv";
  return attempt(() => download(`api/rooms/${code}/record?format=${format}`, `hangman-${code}.csv`));
}

/** @param {Room} room */
function verdict(room) {
  const winners = standings(room).filter(({ rank, score }) => rank === 1 && score);
  if (!winners.length) return t("hangman.no_winner");
  return t("hangman.winners", { names: namesOf(room, winners, WINNERS_NAMED), count: winners.length });
}

/** @param {Room} room */
function podium(room) {
  const scorers = standings(room).filter(({ rank, score }) => rank <= STEPS && score);
  const steps = [...new Set(scorers.map(({ rank }) => rank))].map((place) => {
    const tied = scorers.filter(({ rank }) => rank === place);
    return h(
      "li",
      { class: `place-${place}` },
      h("span", {}, namesOf(room, tied, NAMES_ON_A_STEP)),
      h("div", {}, h("b", {}, String(place)), h("small", {}, t("hangman.points", { count: tied[0].score }))),
    );
  });
  return h("ol", { class: "hangman-podium", "aria-label": t("hangman.podium") }, ...steps);
}

/** @param {Room} room */
function missedWords(room) {
  const { view, owner, next } = room.state;
  const missed = (view.missed ?? []).map((tally) =>
    h("li", {}, tally.word, view.party === "race" && h("small", {}, t("hangman.missed_by", tally))),
  );
  const again = () => room.send("rematch", { variant: "missed" });
  const replayable = missed.length > 0 && view.party !== "setter" && room.can("rematch") && !next;
  return [
    h("h3", {}, t(missed.length ? "hangman.missed" : "hangman.none_missed")),
    missed.length > 0 && h("ul", { tabindex: 0, "aria-label": t("hangman.missed") }, ...missed),
    replayable && h("button", { onclick: again }, t("hangman.play_missed")),
    owner && h("button", { onclick: () => downloadScores(room) }, t("hangman.csv")),
  ];
}

/** @param {Room} room */
export function finalScreen(room) {
  const [ending, words] = [h("div"), h("section", { class: "hangman-lesson" })];
  const scores = h("ol", { class: "hangman-everyone", tabindex: 0, "aria-label": t("hangman.scores") });
  const element = h("div", { class: "hangman-final" }, ending, words, scores);

  function show() {
    const { view, you, seats, can, next, result } = room.state;
    if (!view.round) return redraw(element, result, () => [room.ending()]);
    if (!ending.firstChild) {
      const stopped = result?.reason === "stopped" && t("reason.stopped");
      const said = [stopped, view.word && wordWas(view.word), ownPlace(room)].filter(Boolean).join(" ");
      fill(ending, room.ending(verdict(room), said, podium(room)));
      if (document.activeElement === document.body && room.state.owner)
        ending.querySelector("button")?.focus({ preventScroll: true });
    }
    redraw(words, [can, next], () => missedWords(room));
    redraw(scores, [seats, you], () => standings(room).map((each) => standingRow(room, each)));
    element.classList.toggle("few", fitEveryone(scores, 5).children.length <= BIG_PODIUM_UP_TO);
  }
  return Object.assign(element, { show });
}
