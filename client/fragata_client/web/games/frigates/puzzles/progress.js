// What this player has solved, and the words for it.

import { call } from "../../../api.js";
import { language, t } from "../../../kit.js";

export const PUZZLES = "api/games/frigates/puzzles";

/** By this device's calendar. @returns {Promise<wire.puzzles.Progress>} */
export function fetchProgress() {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  return call("GET", `${PUZZLES}?today=${local.toISOString().slice(0, 10)}`);
}

/** The next of the course that is unsolved, or else today's. @param {wire.puzzles.Progress} progress */
export function nextAfter({ course, solved, today }, name = "") {
  const from = course.indexOf(name) + 1;
  return [...course.slice(from), ...course, today].find((each) => !solved.includes(each));
}

/** @param {wire.puzzles.Progress} progress @param {string} name */
export function titleOf({ course, today }, name) {
  if (course.includes(name)) return `${course.indexOf(name) + 1}. ${t(`puzzle.title.${name}`)}`;
  return name === today ? t("puzzle.daily") : t("puzzle.of_day", { date: dayOf(name) });
}

/** @param {string} date */
export const dayOf = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString(language, { day: "numeric", month: "long" });

/** @param {wire.puzzles.Progress} progress */
export function streakOf({ streak, best_streak }) {
  const present = streak ? t("puzzle.streak", { count: streak }) : t("puzzle.no_streak");
  return best_streak > streak ? `${present} (${t("puzzle.best", { count: best_streak })})` : present;
}
