// A race for the host and the watchers: how far each player has got, and no letter.

import { announce, countdown, fill, h, redraw, t } from "../../../kit.js";
import { facts } from "../panels.js";
import { clueLine, wordSlots } from "../word.js";
import { fitEveryone } from "./standings.js";

/** @typedef {import("../types.js").Room} Room */

/** @param {Room} room @param {string} seat @param {wire.hangman.Progress} progress */
function lane(room, seat, { status, found, errors, points }) {
  const { blanks = 1, limit } = room.state.view;
  const away = room.presence.away.includes(seat);
  const said = t(`hangman.race.progress.${status}`, { found, blanks, errors, limit, points });
  const figure = status === "solved" ? `✓ ${points}` : away ? t("seat.away") : errors ? `✗ ${errors}` : "";
  const element = h(
    "li",
    { class: status },
    h("span", { class: "name" }, room.nameAt(seat)),
    h("strong", { role: "img", "aria-label": said }, figure),
  );
  element.style.setProperty("--found", `${(100 * found) / blanks}%`);
  return element;
}

/** @param {import("../../../kit.js").Room} room */
export function projector(room) {
  const [finished, clock] = [h("span"), countdown(room)];
  const [tags, word] = [h("div", { class: "hangman-facts" }), h("div", { class: "hangman-word" })];
  const clue = h("p", { class: "hangman-clue" });
  const lanes = h("ul", {
    class: "hangman-everyone lanes",
    tabindex: 0,
    "aria-label": t("hangman.race.lanes"),
  });
  const status = h("p", { class: "status" }, finished, clock);
  const element = h("div", { class: "hangman-projector" }, status, tags, word, clue, lanes);
  let round = 0;

  function show() {
    const { view } = /** @type {Room} */ (room).state;
    const racers = Object.entries(view.progress ?? {});
    const count = racers.filter(([, { status }]) => status !== "guessing").length;
    finished.textContent = t("hangman.race.finished", { count, players: racers.length });
    clock.show();
    clue.textContent = clueLine(view);
    redraw(tags, view.round, () => facts(room));
    redraw(word, view.pattern, () => [wordSlots(view.pattern, null)]);
    fill(lanes, ...racers.map(([seat, progress]) => lane(room, seat, progress)));
    fitEveryone(lanes, 2);
    if (round !== view.round) announce(t("hangman.round", view));
    round = view.round;
  }
  return Object.assign(element, { show });
}
