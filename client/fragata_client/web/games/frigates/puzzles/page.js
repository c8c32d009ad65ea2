// The puzzles' page: the list, or the puzzle that the address names after its #.

import { call, signIn, token } from "../../../api.js";
import { showHelp } from "../../../games.js";
import { fill, h, t } from "../../../kit.js";
import { attempt, quietly } from "../../../widgets/controls.js";
import { loadStyle } from "../../../widgets/dom.js";
import { header } from "../../../widgets/header.js";
import { showProblem } from "../../../widgets/message-page.js";
import { dayOf, fetchProgress, nextAfter, PUZZLES, streakOf, titleOf } from "./progress.js";
import { Puzzle } from "./puzzle.js";

/** @typedef {import("../../../widgets/header.js").Action} Action */

const stage = h("div", { class: "stage" });
const toList = h("a", { class: "to-list", href: "#" }, t("frigates.puzzles"));

/** @param {wire.puzzles.Progress} progress */
function list(progress) {
  const { course, solved, today } = progress;
  const next = nextAfter(progress);
  const tick = (/** @type {string} */ name) =>
    solved.includes(name) &&
    h("span", { class: "tick", role: "img", "aria-label": t("puzzle.is_solved") }, "✓");
  const row = (/** @type {string} */ name) => {
    const attributes = { class: "button", href: `#${name}`, "aria-current": name === next && "step" };
    return h("li", {}, h("a", attributes, titleOf(progress, name), tick(name)));
  };
  const count = course.filter((name) => solved.includes(name)).length;
  const play = (/** @type {string} */ name, /** @type {string} */ label, primary = true) =>
    h("a", { class: primary ? "button primary" : "button", href: `#${name}` }, label, tick(name));
  const todayDone = solved.includes(today);
  return h(
    "div",
    { class: "narrow stack puzzle-list" },
    h("h1", { tabindex: -1 }, t("frigates.puzzles")),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, dayOf(today)),
      h("p", {}, streakOf(progress)),
      play(today, t("puzzle.daily"), !todayDone),
    ),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, t("puzzle.course")),
      h("p", {}, t("puzzle.count", { count, total: course.length })),
      count > 0 && next && next !== today && play(next, t("puzzle.next"), todayDone),
      h("ol", {}, ...course.map(row)),
    ),
  );
}

let visits = 0;

async function visit() {
  const [name, number] = [location.hash.slice(1), ++visits];
  const [progress, opening] = await Promise.all([
    fetchProgress(),
    name && call("GET", `${PUZZLES}/${encodeURIComponent(name)}`),
  ]);
  if (number !== visits) return; // the address has changed again
  const screen = name ? new Puzzle(name, opening.view, progress) : list(progress);
  document.title = `${name ? titleOf(progress, name) : t("frigates.puzzles")} · Fragata`;
  toList.hidden = !name;
  fill(stage, screen).scrollTo(0, 0);
  screen.querySelector("h1")?.focus({ preventScroll: true });
}

/** A puzzle that cannot be opened, such as an old day's, gives way to the list. */
async function visitOrList() {
  if ((await attempt(visit)) || !location.hash) return;
  history.replaceState(null, "", location.pathname);
  await quietly(visit);
}

/** @returns {Action[]} */
function actions() {
  const puzzle = stage.firstChild instanceof Puzzle ? stage.firstChild.actions() : [];
  return [...puzzle, { label: t("web.how"), picture: "help", run: () => showHelp("frigates") }];
}

export async function show() {
  // Signing in replaces a token that the server has forgotten.
  await Promise.all([loadStyle(new URL("puzzles.css", import.meta.url).href), token() && signIn()]);
  await visitOrList();
  if (!stage.firstChild) return showProblem(t("web.unreachable"));
  document.body.classList.add("in-room");
  document.body.prepend(header(actions, toList), h("main", { class: "puzzles" }, stage));
  addEventListener("hashchange", visitOrList);
}
