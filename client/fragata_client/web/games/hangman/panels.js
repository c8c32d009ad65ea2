// The parts around the word: figures, scores, bonuses, and what to do between words.

import { field, h, language, t } from "../../kit.js";
import { form, pips, VERBATIM } from "../../widgets/controls.js";
import { lastGuess, wordVerdict } from "./commentary.js";
import { moveOnThisWord } from "./keyboard.js";
import { categoryName, wordWas } from "./word.js";

/** @typedef {import("./types.js").Room} Room */

const MAX_WORD = 60;

/** @param {(string | false | null)[]} texts */
const tags = (...texts) => texts.map((text) => text && h("span", { class: "tag" }, text));

/** @param {Room} room */
export function facts({ state: { view, you } }) {
  const seat = view.party === "solo" ? "1" : (view.to_move ?? you ?? "");
  const ownScore =
    view.party === "race" ? you : view.party === "solo" && (view.mode === "bonus" || view.rounds > 1);
  const bonus = view.mode === "bonus";
  return tags(
    view.category && categoryName(view.category),
    view.language !== language && !view.own_list && t(`language.${view.language}`),
    view.rounds > 1 && view.round > 0 && t("hangman.round", view),
    ownScore && t("hangman.web.points", { count: view.scores[seat] ?? 0 }),
    bonus && t("hangman.web.solved", { count: view.solved }),
    bonus && t("hangman.streak", { count: view.streaks[seat] ?? 0 }),
  );
}

/** @param {wire.hangman.View} view */
export function errorCount(view) {
  return [h("strong", {}, t("hangman.errors", view)), pips(view.errors, view.limit)];
}

/** The line under the word. @param {Room} room */
export function remark(room) {
  const { view, you } = room.state;
  if (view.phase === "ended") return "";
  const count = view.remaining === 1 ? 1 : view.remaining?.toLocaleString(language);
  const parts = [
    view.lost_turn && t("hangman.lost_turn"),
    view.word && t("hangman.web.secret", view),
    you && you !== view.setter && !view.guessers.includes(you) && t("hangman.web.late"),
    (view.party === "race" && !view.to_move && t("hangman.race.wait")) ||
      lastGuess(room) ||
      (view.previous && t("hangman.previous", { word: view.previous })),
    count && t("hangman.remaining", { count }),
  ];
  return parts.filter(Boolean).join(" · ").replaceAll(". · ", " · ");
}

/** How far a rival in a race has got. @param {wire.hangman.View} view @param {string} seat */
function progressMark({ progress, blanks }, seat) {
  const rival = progress?.[seat];
  return rival ? { guessing: `${rival.found}/${blanks}`, solved: "✓", hanged: "✗" }[rival.status] : null;
}

/** @param {Room} room */
export function scoreRows(room) {
  const { view, you } = room.state;
  const ranked = Object.entries(view.scores).sort((one, other) => other[1] - one[1]);
  return ranked.map(([seat, score]) =>
    h(
      "li",
      { "aria-current": seat === view.to_move && !view.progress, class: seat === you && "you" },
      h("span", { class: "name" }, room.nameAt(seat)),
      ...tags(
        seat === you && t("seat.you"),
        seat !== you && progressMark(view, seat),
        seat === view.setter && t("hangman.web.setter"),
        room.presence.away.includes(seat) && t("seat.away"),
      ),
      h("strong", {}, String(score)),
    ),
  );
}

/** A class does not fit the list. `scrollIntoView` would move the page too. @param {HTMLElement} scores */
export function showMover(scores) {
  const row = /** @type {HTMLElement | null} */ (scores.querySelector("[aria-current]"));
  scores.scrollTop = row ? row.offsetTop + row.offsetHeight - scores.clientHeight : 0;
}

/** @param {Room} room */
export function bonusBar(room) {
  const count = h("strong");
  const [reveal, undo] = /** @type {const} */ (["reveal", "undo"]).map((spend) =>
    h("button", { onclick: () => moveOnThisWord(room, { spend }) }, t(`hangman.${spend}`)),
  );
  const element = h("div", { class: "hangman-bonus" }, count, reveal, undo);
  const show = () => {
    const { view, you } = room.state;
    element.hidden = view.mode !== "bonus" || view.phase !== "guessing";
    count.textContent = t("hangman.bonuses", { count: view.bonuses });
    reveal.disabled = !view.bonuses || view.to_move !== you;
    undo.disabled = reveal.disabled || !view.errors;
  };
  return Object.assign(element, { show });
}

/** @param {Room} room */
export function setterForm(room) {
  const input = h("input", { name: "word", required: true, maxlength: MAX_WORD, ...VERBATIM });
  const send = () => room.link.command("move", { move: { word: input.value } });
  return form(t("hangman.web.set"), send, field(t("hangman.web.your_word"), input));
}

/** @param {Room} room */
export function nextRound(room) {
  return room.state.startable
    ? form(t("hangman.web.next"), () => room.link.command("start"))
    : h("p", { class: "quiet" }, t("hangman.web.await_next"));
}

/** @param {Room} room */
export function roundEnd(room) {
  const { view } = room.state;
  return h(
    "section",
    { class: "ending" },
    h("h2", {}, wordVerdict(room)),
    h("p", {}, wordWas(view.word)),
    nextRound(room),
  );
}

/** Of a game played alone. @param {Room} room */
export function gameEnd(room) {
  const { view } = room.state;
  if (!view.word) return room.ending();
  const total = t("hangman.total", { score: view.scores["1"] ?? 0, solved: view.solved });
  const scored = view.mode === "bonus" || view.rounds > 1;
  const score = scored ? h("p", { class: "hangman-total" }, total) : undefined;
  return room.ending(wordVerdict(room), wordWas(view.word), score);
}
