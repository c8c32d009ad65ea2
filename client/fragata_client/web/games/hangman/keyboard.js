// The letters on the screen, and those that are typed.

import { Refusal } from "../../api.js";
import { h, onKeys, play, set, t, toast } from "../../kit.js";
import { attempt, VERBATIM } from "../../widgets/controls.js";
import { capital, letterOf } from "./word.js";

const ALPHABET = "abcdefghijklmnñopqrstuvwxyz";
const TOO_LATE = ["stale_word", "between_rounds", "game_over"];

/**
 * Sends a move for the word on the screen. If that word has ended meanwhile, the move is dropped in silence.
 * @param {import("./types.js").Room} room @param {wire.hangman.Move} move
 */
export function moveOnThisWord(room, move) {
  const { word_number } = room.state.view;
  return attempt(() =>
    room.link.command("move", { move: { ...move, word_number } }).catch((error) => {
      if (!(error instanceof Refusal && TOO_LATE.includes(error.problem.cause ?? ""))) throw error;
    }),
  );
}

/** @param {import("./types.js").Room} room @param {() => boolean} paused Whether to ignore letters. */
export function keyboard(room, paused) {
  const letters = [...ALPHABET, ...(room.state.view.extra_letters ?? "")];
  /** Sent, and not yet answered. @type {Set<string>} */
  const sent = new Set();
  const keys = letters.map((letter) => h("button", { onclick: () => guess(letter) }, capital(letter)));
  // Dead keys and input methods compose only in a field. It also takes a screen reader out of its reading mode.
  const typed = h("input", {
    class: "visually-hidden",
    "aria-label": t("hangman.web.type"),
    inputmode: "none",
    ...VERBATIM,
    // Held, a word's last letter would be the next word's first guess.
    onkeydown: (event) => event.repeat && event.key.length === 1 && event.preventDefault(),
    oninput: (event) => event.isComposing || readTyped(),
    oncompositionend: readTyped,
  });
  const element = h(
    "div",
    {
      class: letters.length > ALPHABET.length ? "hangman-keys extra" : "hangman-keys",
      role: "group",
      "aria-label": t("hangman.web.letters"),
    },
    typed,
    ...keys,
  );

  /** @param {string} text */
  const lettersIn = (text) =>
    [...text.toLowerCase().normalize("NFC")].map(letterOf).filter((letter) => letters.includes(letter));

  function readTyped() {
    const found = lettersIn(typed.value);
    typed.value = "";
    if (found.length > 1) refuse(t("error.one_letter"));
    else if (found.length) guess(found[0]);
  }

  /** @param {string} why */
  function refuse(why) {
    play("refuse");
    toast(why);
  }

  /** @param {string} letter */
  async function guess(letter) {
    const { view, you } = room.state;
    if (view.phase !== "guessing" || paused()) return;
    if (!you) return refuse(t("error.not_seated"));
    if (view.to_move !== you)
      return refuse(t(view.progress ? "error.between_rounds" : "error.not_your_turn"));
    if ([...view.hits, ...view.misses].includes(letter)) {
      return refuse(t("error.repeated_letter", { letter: capital(letter) }));
    }
    if (sent.has(letter)) return;
    sent.add(letter);
    mark();
    await moveOnThisWord(room, { guess: letter });
    sent.delete(letter);
    mark();
  }

  function mark() {
    const { view, you } = room.state;
    const yours = you !== null && view.to_move === you && !paused();
    for (const [place, letter] of letters.entries()) {
      const kind = view.hits.includes(letter) ? "hit" : view.misses.includes(letter) && "miss";
      set(keys[place], {
        class: kind || (sent.has(letter) && "sent"),
        "aria-label": kind && t(`hangman.web.key.${kind}`, { letter: capital(letter) }),
        "aria-disabled": Boolean(kind) || !yours,
      });
    }
  }

  onKeys(element, (key) => {
    if (key === "Dead" || key === "Process") typed.focus({ preventScroll: true });
    const [letter] = key.length === 1 ? lettersIn(key) : [];
    if (letter) guess(letter);
    return Boolean(letter);
  });

  const show = () => {
    mark();
    const idle = document.activeElement === document.body && matchMedia("(pointer: fine)").matches;
    if (idle && room.state.you) typed.focus({ preventScroll: true });
  };
  return Object.assign(element, { show });
}
