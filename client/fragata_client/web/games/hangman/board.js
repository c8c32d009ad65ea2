// Hangman in a room.

import { countdown, h, play, redraw, t } from "../../kit.js";
import { headline, tell } from "./commentary.js";
import { gallows } from "./gallows.js";
import { keyboard } from "./keyboard.js";
import {
  bonusBar,
  errorCount,
  facts,
  gameEnd,
  remark,
  roundEnd,
  scoreRows,
  setterForm,
  showMover,
} from "./panels.js";
import { clueLine, isSolved, wordSlots } from "./word.js";

/** With more players than this, their scores take the width of the screen. */
const CROWD = 8;
/** In bonus mode the next word comes at once. For so many milliseconds, the solved one is shown in its place. */
const SOLVED_FOR = 1500;

/** @param {import("../../kit.js").Room} room @returns {import("../../types.js").Board} */
export function board(room) {
  const guessing = guessingBoard(room);
  if (!room.party) return guessing;
  const element = h("div", { class: "hangman-party" });
  const loaded = import("./party/board.js").then(async ({ partyBoard, styled }) => {
    await styled;
    party = partyBoard(room, element, guessing);
  });
  /** @type {{show(): void, actions(): import("../../widgets/header.js").Action[]} | undefined} */
  let party;
  const show = () => (party ? party.show() : loaded.then(() => party?.show()));
  return Object.assign(element, { show, actions: () => party?.actions() ?? [] });
}

/** @param {import("../../kit.js").Room} room */
function guessingBoard(room) {
  const part = (/** @type {string} */ name) => h("div", { class: `hangman-${name}` });
  const [tags, errors, word, note, controls] = ["facts", "errors", "word", "remark", "controls"].map(part);
  const [turn, drawing, bonuses] = [h("span"), gallows(), bonusBar(room)];
  // Nobody should lose an error on a word that they have not seen yet.
  const keys = keyboard(room, () => Boolean(justSolved));
  const clock = countdown(room, () => room.state.view.to_move === room.state.you && play("tick"));
  const status = h("p", { class: "status" }, turn, clock);
  const scores = h("ol", { class: "hangman-scores", tabindex: 0, "aria-label": t("hangman.scores") });
  const clue = h("p", { class: "hangman-clue" });
  const element = h(
    "div",
    { class: "hangman" },
    status,
    h("div", { class: "hangman-scene" }, drawing.element, h("div", {}, tags, errors)),
    room.party && scores,
    h("div", { class: "hangman-table" }, word, clue, note, bonuses, controls),
  );
  /** @type {wire.hangman.View | undefined} */
  let before;
  let [justSolved, solvedTimer] = ["", 0];

  function showWord() {
    const { view } = room.state;
    const answer = view.phase === "ended" ? view.word : null;
    if (view.last || answer) justSolved = "";
    word.classList.toggle("solved", Boolean(justSolved));
    redraw(word, [view.pattern, answer, view.last, justSolved], () => [
      justSolved
        ? wordSlots(justSolved, justSolved)
        : view.pattern && wordSlots(view.pattern, answer, answer ? undefined : view.last?.letter),
    ]);
  }

  /** @param {string} solved */
  function holdSolved(solved) {
    justSolved = solved;
    clearTimeout(solvedTimer);
    solvedTimer = setTimeout(() => {
      justSolved = "";
      showWord();
      showControls();
    }, SOLVED_FOR);
  }

  function showControls() {
    const { view, you, result, startable } = room.state;
    const setting = view.phase === "setting" && view.to_move === you;
    const between = view.phase === "ended" && !result;
    redraw(controls, [result, setting, between && [startable, view.round, you]], () => {
      if (result) return [gameEnd(room)];
      return [between ? roundEnd(room) : setting ? setterForm(room) : keys];
    });
    if (keys.isConnected) keys.show();
    else if (document.activeElement === document.body && before?.phase !== view.phase) {
      /** @type {HTMLElement | null} */ (controls.querySelector("input, .primary"))?.focus();
    }
  }

  function show() {
    const { state, presence } = /** @type {import("./types.js").Room} */ (room);
    const { view, you } = state;
    const yours = you !== null && view.to_move === you;
    room.setTurn(yours);
    turn.textContent = headline(room);
    status.classList.toggle("yours", yours);
    clock.show();
    drawing.show(view.errors, view.limit, isSolved(view));
    redraw(tags, view, () => facts(room));
    redraw(errors, view.errors, () => errorCount(view));
    if (before && view.previous && view.solved > before.solved) holdSolved(view.previous);
    showWord();
    note.textContent = remark(room);
    clue.textContent = clueLine(view);
    clue.hidden = !view.clue;
    const players = Object.keys(view.scores).length;
    scores.hidden = view.party === "race" && players > CROWD;
    element.classList.toggle("with-scores", room.party && !scores.hidden);
    element.classList.toggle("crowded", !scores.hidden && players > CROWD);
    redraw(
      scores,
      [view.scores, view.progress, view.to_move, view.setter, state.seats, you, presence.away],
      () => scoreRows(room),
    );
    if (view.to_move !== before?.to_move) showMover(scores);
    bonuses.show();
    if (view !== before && view.round) tell(room, before);
    showControls();
    before = view;
  }
  return Object.assign(element, { show });
}

export function help() {
  const drawing = gallows();
  drawing.show(7, 10, false);
  const picture = h(
    "figure",
    { class: "hangman-example" },
    h("div", { class: "hangman-scene" }, drawing.element),
    h("div", { class: "hangman-word" }, wordSlots("_ra_a_a", null)),
  );
  const topics = [
    ...["goal", "letters", "race", "party"].map((name) => [
      `hangman.how.${name}.title`,
      `hangman.how.${name}`,
    ]),
    ...["bonus", "crazy"].map((mode) => [`mode.${mode}`, `mode.${mode}.note`]),
  ];
  return { picture, topics };
}
