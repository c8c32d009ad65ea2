// What is said and sounded as a game goes on.

import { announce, play, t } from "../../kit.js";
import { capital, clueLine, isSolved, spokenPattern, wordWas } from "./word.js";

/** @typedef {import("./types.js").Room} Room */

/** Whether this player won the word. Null for someone who had no part in it. @param {Room} room */
function wonWord({ state: { view, you } }) {
  if (view.cut_short) return null;
  if (you && you === view.setter) return !isSolved(view);
  return you && (view.party === "solo" || view.guessers.includes(you)) ? isSolved(view) : null;
}

/** @param {wire.hangman.View} view */
function outcome(view) {
  if (view.cut_short) return t("hangman.cut_short");
  return t(
    isSolved(view) ? "reason.solved" : view.errors < view.limit ? "hangman.web.unsolved" : "reason.hanged",
  );
}

/** @param {Room} room */
export function wordVerdict(room) {
  const won = wonWord(room);
  return won === null ? outcome(room.state.view) : t(won ? "hangman.won" : "hangman.lost");
}

/** Whose turn it is, or how the word ended. @param {Room} room */
export function headline(room) {
  const { view, you } = room.state;
  const own = you ? view.progress?.[you] : undefined;
  if (own?.status === "guessing") return t("hangman.web.pick");
  if (own) return t(own.status === "solved" ? "hangman.race.solved" : "reason.hanged", own);
  if (isSolved(view) && view.party !== "solo" && view.last && room.state.seats[view.last.seat]) {
    return t("hangman.web.finished_by", { name: room.nameAt(view.last.seat) });
  }
  if (!view.to_move) return view.word ? outcome(view) : t("room.title", room.state);
  const [yours, name] = [view.to_move === you, room.nameAt(view.to_move)];
  if (view.phase === "setting") return t(yours ? "hangman.web.you_set" : "hangman.web.setting", { name });
  if (!yours) return t("hangman.web.turn_of", { name });
  return t(view.party === "solo" ? "hangman.web.pick" : "web.your_turn");
}

/** @param {Room} room */
export function lastGuess(room) {
  const { last, party } = room.state.view;
  if (!last) return "";
  const values = { letter: capital(last.letter), count: last.found };
  const who =
    !["solo", "race"].includes(party) && room.state.seats[last.seat] ? `${room.nameAt(last.seat)}: ` : "";
  return who + t(last.found ? "hangman.web.hit" : "hangman.web.miss", values);
}

/** @param {Room} room @param {wire.hangman.View | undefined} before */
export function tell(room, before) {
  const { view, result } = room.state;
  /** @param {wire.hangman.View} each */
  const tried = (each) => [...each.hits, ...each.misses].join("");
  const guessed = before && view.last && tried(view) !== tried(before);
  const lines = [guessed && lastGuess(room)];
  if (view.errors && view.errors !== before?.errors) lines.push(t("hangman.errors", view));
  if (view.phase === "ended") {
    if (before?.phase === "ended") return;
    if (!result) lines.push(wordVerdict(room), wordWas(view.word));
    // The room sounds the end of a game that has a winner.
    if (before && !view.cut_short && !(result?.winner && room.state.you))
      play((wonWord(room) ?? isSolved(view)) ? "win" : "lose");
  } else {
    const onward = before && view.mode === "bonus" && view.solved > before.solved;
    if (onward && view.previous) lines.push(t("hangman.previous", { word: view.previous }));
    if (view.pattern && (onward || view.pattern !== before?.pattern)) lines.push(spokenPattern(view.pattern));
    if (view.clue !== before?.clue) lines.push(clueLine(view));
    if (view.to_move !== before?.to_move || view.phase !== before?.phase) lines.push(headline(room));
    if (view.lost_turn && !before?.lost_turn) lines.push(t("hangman.lost_turn"));
    if (onward || (guessed && isSolved(view))) play("win");
    else if (guessed) play(view.last?.found ? "right" : "wrong");
  }
  if (lines.some(Boolean)) announce(lines.filter(Boolean).join(" "));
}
