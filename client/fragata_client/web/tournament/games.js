// A tournament's games: those under way, and the latest results.

import { roomPage } from "../api.js";
import { t } from "../text.js";
import { h, redraw } from "../widgets/dom.js";
import { entrantName } from "./texts.js";

const MOST_SHOWN = 100;

/** @param {wire.tournaments.Tournament} tournament @param {wire.tournaments.TournamentGame} game */
function gameRow(tournament, { code, entrants, points }) {
  const names = entrants.map((each) => entrantName(tournament, each)).join(" · ");
  const tag = h("span", { class: "tag" }, points?.join("–") ?? t("web.watch"));
  return h("li", {}, h("a", { href: roomPage(code) }, h("span", {}, h("strong", {}, names)), tag));
}

/** @param {import("./feed.js").Feed} feed */
export function gameList(feed) {
  const list = h("ul", { class: "rooms" });
  const element = h("section", { class: "panel games" }, h("h2", {}, t("web.games")), list);
  function show() {
    const games = feed.state.games.slice(0, MOST_SHOWN);
    element.hidden = !games.length;
    redraw(list, games, () => games.map((game) => gameRow(feed.state, game)));
  }
  return Object.assign(element, { show });
}
