// A tournament's page, for a projector and for each entrant's phone.

import { forgetToken, signIn, token, tournamentPage } from "../api.js";
import { cardOf, showHelp } from "../games.js";
import { invitation } from "../room/invite.js";
import { showRenaming } from "../room/naming.js";
import { savedInTab } from "../saved.js";
import { explain, gameName, preferTexts, t } from "../text.js";
import { attempt, dialog, field, form, iconButton, nameInput } from "../widgets/controls.js";
import { h, loadStyle, redraw, set } from "../widgets/dom.js";
import { header } from "../widgets/header.js";
import { showProblem } from "../widgets/message-page.js";
import { standings } from "../widgets/standings.js";
import { actionButton, pauseAction, whatComesNext, yourPlace } from "./entrant.js";
import { featuredGame } from "./featured.js";
import { follow, markAsReplaceable } from "./feed.js";
import { gameList } from "./games.js";
import { askToStart, downloads, organiserActions } from "./organiser.js";
import { table } from "./table.js";
import { entrantName, loaded, loadOwnStyle, titleOf } from "./texts.js";

/** @typedef {import("./feed.js").Feed} Feed */

/** @param {wire.tournaments.Tournament} tournament */
const invite = ({ code }) =>
  invitation(code, "t", { code: "tournament.code", link: "tournament.link", qr: "tournament.qr" });

/** @param {wire.tournaments.Tournament} tournament */
const showInvitation = (tournament) => dialog(t("web.invite"), invite(tournament)).classList.add("inviting");

/** @param {wire.tournaments.Tournament} tournament */
function facts({ game, system, minutes, games_each, rated, played }) {
  const all = [
    gameName(game),
    t(`tournament.system.${system}`),
    minutes && t("tournament.length", { count: minutes }),
    games_each > 1 && t("tournament.games_each.count", { count: games_each }),
    rated && t("tournament.rated"),
    played && t("tournament.played", { count: played }),
  ];
  return all.filter(Boolean).join(" · ");
}

/** @param {Feed} feed */
function timeLeft(feed) {
  const element = h("p", { class: "time-left", role: "timer", "aria-label": t("tournament.time_left") });
  function show() {
    const seconds = Math.max(0, Math.ceil(((feed.deadline ?? 0) - performance.now()) / 1000));
    const face = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    element.hidden = feed.deadline === null;
    element.classList.toggle("urgent", seconds <= 60);
    redraw(element, [face, feed.link.up], () => [feed.link.up ? face : "?"]);
  }
  setInterval(show, 250);
  return Object.assign(element, { show });
}

/** @param {Feed} feed */
function entryForm(feed) {
  const name = nameInput();
  const enter = async () => {
    const before = token();
    await signIn(name.value);
    if (token() !== before) feed.link.reconnect();
    await feed.enter();
  };
  return form(t("tournament.enter"), enter, field(t("name.title"), name));
}

/** What this visitor is told, and can do for themselves. @param {Feed} feed */
function ownPanel(feed) {
  const [said, controls] = [h("p", { role: "status" }), h("div", { class: "button-row" })];
  const element = h("section", { class: "panel your-part" }, said, controls);
  function show() {
    const { you, owner, your_game, status } = feed.state;
    const [next, place] = [whatComesNext(feed.state), yourPlace(feed.state)];
    redraw(said, [next, place], () => [next, Boolean(place) && h("small", {}, place)]);
    // The organiser's screen may be the projector, so their own entry is one step away.
    const newcomer = !you && !owner && feed.can("enter");
    const toGame = your_game
      ? { label: t("tournament.to_game"), run: () => feed.goToGame(), primary: true }
      : null;
    const action = pauseAction(feed);
    redraw(controls, [newcomer, toGame, action], () => [
      newcomer && entryForm(feed),
      actionButton(toGame),
      actionButton(action),
    ]);
    set(element, { hidden: !(next || newcomer), "data-status": status });
  }
  return Object.assign(element, { show });
}

/** @param {Feed} feed */
const askToEnter = (feed) => dialog(t("tournament.enter_too"), entryForm(feed));

/** The QR code, the rules in two lines, and the organiser's start. @param {Feed} feed */
function invitationPanel(feed) {
  const controls = h("div", { class: "button-row" });
  const element = h(
    "section",
    { class: "panel stack gather inviting" },
    h("h2", {}, t("tournament.invite")),
    invite(feed.state),
    h(
      "p",
      { class: "quiet" },
      `${t(`tournament.system.${feed.state.system}.note`)} ${t("tournament.scoring")}`,
    ),
    controls,
  );
  function show() {
    const { owner, can } = feed.state;
    element.classList.toggle("organising", owner);
    const start = { class: "primary", disabled: !feed.can("start"), onclick: () => askToStart(feed) };
    redraw(controls, [owner, can], () => [
      owner && h("button", start, t("tournament.start")),
      owner &&
        feed.can("enter") &&
        h("button", { onclick: () => askToEnter(feed) }, t("tournament.enter_too")),
      owner && !feed.can("start") && h("small", {}, t("tournament.start.too_few")),
    ]);
  }
  return Object.assign(element, { show });
}

/** @param {Feed} feed */
function podium(feed) {
  const element = h("section", { class: "panel stack results" });
  function show() {
    const { state } = feed;
    const places = state.standings
      // Or a whole class with no points could share second place.
      .filter(({ rank, points }) => rank <= 3 && (points > 0 || state.bracket.length))
      .map(({ entrant, rank, points }) => ({
        rank,
        name: entrantName(state, entrant),
        score: state.bracket.length ? "" : t("tournament.points", { count: points }),
        you: entrant === state.you,
      }));
    redraw(element, places, () => [
      h("h2", {}, t("web.ranks")),
      state.played ? places.length > 0 && standings(places) : h("p", {}, t("tournament.called_off")),
      h("div", { class: "button-row" }, ...downloads(feed).map(actionButton)),
    ]);
  }
  return Object.assign(element, { show });
}

/** @param {Feed} feed @returns {import("../widgets/header.js").Action[]} */
function menuActions(feed) {
  /** @type {import("../widgets/header.js").Action[]} */
  const actions = [{ label: t("web.invite"), picture: "share", run: () => showInvitation(feed.state) }];
  if (feed.state.you) actions.push({ label: t("name.change"), picture: "pencil", run: showRenaming });
  else if (feed.can("enter"))
    actions.push({ label: t("tournament.enter_too"), picture: "seat", run: () => askToEnter(feed) });
  actions.push(...organiserActions(feed), ...downloads(feed));
  const { standings, you } = feed.state;
  const names = standings.filter((each) => !each.computer && each.entrant !== you).map((each) => each.name);
  const report = async () => (await import("../widgets/report.js")).askToReportName(names);
  if (names.length) actions.push({ label: t("web.report_name"), picture: "flag", run: report });
  return actions;
}

/** Draws the page, and returns what keeps it up to date. @param {Feed} feed */
function draw(feed) {
  const { code, game } = feed.state;
  const linkState = h("span", { class: "link-state", role: "status" });
  const codeButton = {
    class: "bare code",
    title: t("web.invite"),
    onclick: () => showInvitation(feed.state),
  };
  const about = h("p", { class: "quiet" });
  const [time, own, entrants] = [timeLeft(feed), ownPanel(feed), table(feed)];
  const side = h("div", { class: "side" });
  const heading = h(
    "div",
    { class: "title-row" },
    h("div", {}, h("h1", {}, titleOf(feed.state)), about),
    time,
  );
  const main = h("main", { class: "tournament" }, heading, own, side, entrants);
  const sides = { waiting: [invitationPanel], playing: [featuredGame, gameList], over: [podium, gameList] };
  /** @type {(HTMLElement & {show(): void, close?(): void})[]} */
  let parts = [];
  document.title = `${titleOf(feed.state)} · Fragata`;
  document.body.className = "in-tournament";
  document.body.prepend(
    header(
      () => menuActions(feed),
      linkState,
      h("div", { class: "facts" }, h("button", codeButton, code)),
      iconButton("help", t("web.how"), () => showHelp(game)),
    ),
    main,
  );
  return () => {
    const [{ status }, link] = [feed.state, feed.link.up ? "up" : "down"];
    linkState.dataset.link = link;
    redraw(linkState, link, () => [h("span", {}, t(`link.${link}`))]);
    main.dataset.status = status;
    about.textContent = facts(feed.state);
    redraw(side, status, () => {
      for (const part of parts) part.close?.();
      parts = sides[status].map((part) => part(feed));
      return parts;
    });
    for (const part of [time, own, entrants, ...parts]) part.show();
  };
}

/** @param {string} typed The code, as the address has it. */
export async function showTournament(typed) {
  if (savedInTab.get("from-game")) markAsReplaceable();
  savedInTab.set("from-game", null);
  const feed = follow(typed);
  const styled = loadStyle(new URL("../widgets/standings.css", import.meta.url).href);
  while (!feed.state) {
    await new Promise((resolve) => feed.addEventListener("change", resolve, { once: true }));
    if (feed.problem && !(await recover(feed))) return;
  }
  history.replaceState(history.state, "", tournamentPage(feed.state.code));
  await Promise.all([loaded, styled, loadOwnStyle(), cardOf(feed.state.game)]);
  preferTexts(feed.state.game);
  const show = draw(feed);
  feed.addEventListener("change", () => (feed.problem ? recover(feed) : show()));
  show();
}

/** Comes in again as a stranger if the server has forgotten this player, and otherwise says what is wrong. @param {Feed} feed */
async function recover(feed) {
  const { problem } = feed;
  feed.problem = null;
  if (problem?.cause === "wrong_token" || problem?.cause === "members_only") {
    await attempt(() => forgetToken(token()));
    feed.link.reconnect();
    return true;
  }
  if (problem) showProblem(explain(problem), problem.code === "not_found");
  return false;
}
