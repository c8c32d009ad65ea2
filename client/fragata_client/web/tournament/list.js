// The lobby's list of tournaments: yours, and the listed ones.

import { call, tournamentPage } from "../api.js";
import { linkRow } from "../lobby/room-list.js";
import { gameName, t } from "../text.js";
import { h, redraw } from "../widgets/dom.js";

/** @returns {Promise<wire.tournaments.TournamentSummary[]>} */
export const askTournaments = async () => (await call("GET", "api/tournaments")).tournaments;

/** @param {wire.tournaments.TournamentSummary[]} tournaments */
export function tournamentRows(tournaments) {
  /** @param {wire.tournaments.TournamentSummary} tournament */
  const row = ({ code, name, game, system, status, entrants, yours }) => {
    const facts = [
      name && gameName(game),
      t(`status.${status}`),
      code,
      t("web.players", { count: entrants }),
    ];
    const open = status === "waiting" || system === "arena";
    const action = status === "over" ? null : yours ? "web.resume" : open ? "web.join" : "web.watch";
    return linkRow(
      code,
      name || gameName(game),
      facts.filter(Boolean),
      action ? t(action) : false,
      tournamentPage,
    );
  };
  return h("ul", { class: "rooms" }, ...tournaments.map(row));
}

/** Hidden unless one is unfinished. */
export function tournamentList() {
  const list = h("div");
  const element = h("section", { class: "panel", hidden: true }, h("h2", {}, t("web.tournaments")), list);
  async function refresh() {
    const unfinished = (await askTournaments()).filter(({ status }) => status !== "over");
    element.hidden = !unfinished.length;
    redraw(list, unfinished, () => [unfinished.length > 0 && tournamentRows(unfinished)]);
  }
  return { element, refresh };
}
