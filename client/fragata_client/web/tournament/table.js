// The entrants and their points, or a knockout's bracket, in columns that turn by themselves on a projector.

import { roomPage } from "../api.js";
import { t, textOr } from "../text.js";
import { select } from "../widgets/controls.js";
import { h, redraw, reducedMotion, set } from "../widgets/dom.js";
import { entrantName } from "./texts.js";

/** The most ties of a round that can be read as a tree from the back of a classroom. */
const TREE = 8;
const TURN_EVERY = 8000;

/** @param {wire.tournaments.Tournament} tournament */
function standingRows(tournament) {
  const begun = tournament.status !== "waiting";
  // While people enter, whoever has just done so sees their name first.
  const standings = begun
    ? tournament.standings
    : [...tournament.standings].sort((a, b) => b.entrant - a.entrant);
  if (!standings.length) return h("p", { class: "quiet" }, t("tournament.nobody"));
  const rows = standings.map((each) => {
    const [record, paused] = [t("tournament.record", each), each.paused && tournament.status === "playing"];
    return h(
      "li",
      { "aria-current": each.entrant === tournament.you, "data-rank": begun && each.points > 0 && each.rank },
      begun && h("span", { class: "rank" }, `${each.rank}`),
      h("strong", {}, entrantName(tournament, each.entrant)),
      paused && h("small", { class: "tag" }, t("tournament.paused")),
      begun &&
        !paused &&
        h(
          "small",
          { role: "img", title: record, "aria-label": record },
          `${each.won}–${each.drawn}–${each.lost}`,
        ),
      begun && h("b", {}, `${each.points}`),
    );
  });
  const size = rows.length > 34 ? "many" : rows.length > 10 ? "some" : "few";
  return h("ol", { class: `entrants ${size}` }, ...rows);
}

/** @param {wire.tournaments.Tie[]} ties @param {number} round */
const roundName = (ties, round) =>
  textOr(`tournament.round.${ties.length}`, t("tournament.round", { number: round + 1 }));

/** @param {wire.tournaments.Tournament} tournament @param {wire.tournaments.Tie} tie */
function tieBox(tournament, tie) {
  const met = !tie.entrants.includes(null);
  const sides = tie.entrants.map((entrant, side) =>
    h(
      "span",
      {
        class: tie.over && (entrant && entrant === tie.winner ? "through" : "out"),
        "data-you": entrant !== null && entrant === tournament.you,
      },
      entrant === null
        ? h("i", {}, t(tie.over ? "tournament.bye" : "tournament.undecided"))
        : h("strong", {}, entrantName(tournament, entrant)),
      met && h("b", {}, `${tie.points[side]}`),
    ),
  );
  const game =
    met && tournament.games.find(({ entrants }) => entrants.every((each) => tie.entrants.includes(each)));
  if (!game) return h("li", {}, h("div", { class: "tie" }, ...sides));
  return h("li", {}, h("a", { class: `tie ${game.status}`, href: roomPage(game.code) }, ...sides));
}

/** From this round to the final. @param {wire.tournaments.Tournament} tournament @param {number} first */
function tree(tournament, first) {
  /** @param {wire.tournaments.Tie[]} ties @param {number} at */
  const round = (ties, at) =>
    h(
      "div",
      {},
      h("h3", {}, roundName(ties, first + at)),
      h("ol", {}, ...ties.map((tie) => tieBox(tournament, tie))),
    );
  return h("div", { class: "tree" }, ...tournament.bracket.slice(first).map(round));
}

/** A round that is too wide for the tree, without its byes. @param {wire.tournaments.Tournament} tournament @param {wire.tournaments.Tie[]} ties */
function wideRound(tournament, ties) {
  const played = ties.filter((tie) => !(tie.over && tie.entrants.includes(null)));
  const count = ties.length - played.length;
  return h(
    "ol",
    { class: played.length > 2 * TREE ? "ties many" : "ties" },
    ...played.map((tie) => tieBox(tournament, tie)),
    count > 0 && h("li", { class: "quiet" }, t("tournament.byes", { count })),
  );
}

/** Shows the next screenful now and then, unless someone is using it. @param {HTMLElement} pane */
function turnPages(pane) {
  let usedAt = 0;
  for (const type of ["pointerdown", "wheel", "keydown"])
    pane.addEventListener(type, () => (usedAt = Date.now()), { passive: true });
  setInterval(() => {
    if (Date.now() - usedAt < 4 * TURN_EVERY || pane.querySelector(".tree")) return;
    const atEnd = pane.scrollLeft + pane.clientWidth >= pane.scrollWidth - 2;
    const left = atEnd ? 0 : pane.scrollLeft + pane.clientWidth;
    pane.scrollTo({ left, behavior: reducedMotion() ? "auto" : "smooth" });
  }, TURN_EVERY);
}

/** @param {import("./feed.js").Feed} feed */
export function table(feed) {
  const [heading, aside] = [h("h2"), h("div")];
  const pane = h("div", { class: "pane", tabindex: 0, role: "region" });
  /** A round's number, "standings", or null to follow the play. @type {string | null} */
  let chosen = null;
  turnPages(pane);

  /** @param {wire.tournaments.Tie[][]} bracket @param {number} first The tree's first round. */
  function viewPicker(bracket, first) {
    const rounds = bracket.slice(0, first).map((ties, at) => [`${at}`, roundName(ties, at)]);
    const last = first
      ? `${roundName(bracket[first], first)} – ${t("tournament.round.1")}`
      : t("tournament.bracket");
    const picker = select("view", [...rounds, [`${first}`, last], ["standings", t("tournament.standings")]]);
    const onchange = () => {
      chosen = picker.value;
      pane.scrollLeft = 0;
      show();
    };
    return set(picker, { "aria-label": t("tournament.show"), onchange });
  }

  function show() {
    const { state } = feed;
    const { bracket, standings, status, you } = state;
    const first = bracket.findIndex((ties) => ties.length <= TREE);
    const unfinished = bracket.findIndex((ties, at) => at === first || ties.some((tie) => !tie.over));
    const view = bracket.length ? (chosen ?? `${unfinished}`) : "standings";
    const title = status === "waiting" ? "entrants" : view === "standings" ? "standings" : "bracket";
    heading.textContent = pane.ariaLabel = t(`tournament.${title}`, { count: standings.length });
    redraw(aside, [bracket.length, status === "waiting"], () => [
      bracket.length
        ? viewPicker(bracket, first)
        : status !== "waiting" && h("small", {}, t("tournament.columns")),
    ]);
    const picker = aside.querySelector("select");
    if (picker && picker.value !== view) picker.value = view;
    redraw(pane, [view, standings, bracket, status, you, bracket.length && state.games], () => {
      if (view === "standings") return [standingRows(state)];
      return [Number(view) === first ? tree(state, first) : wideRound(state, bracket[Number(view)])];
    });
  }
  return Object.assign(h("section", { class: "panel table" }, h("div", {}, heading, aside), pane), { show });
}
