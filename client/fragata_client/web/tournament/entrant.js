// Where an entrant stands, what comes next for them, and their pause.

import { t } from "../text.js";
import { attempt, confirmation } from "../widgets/controls.js";
import { h } from "../widgets/dom.js";
import { standingOf, yourOpponents } from "./texts.js";

/** @typedef {import("./feed.js").Feed} Feed */

/** An arena begins no game this near its end. */
const LAST_SECONDS = 20;

/** One sentence for an entrant, and none for anyone else. @param {wire.tournaments.Tournament} tournament */
export function whatComesNext(tournament) {
  const { status, system, standings, bracket, you, remaining, minutes } = tournament;
  const own = standingOf(tournament, you);
  if (!own) return tournament.removed ? t("error.entrant_removed") : "";
  if (status === "waiting") return t("tournament.you.entered");
  if (status === "over") {
    const alone = own.rank === 1 && standings[1]?.rank !== 1;
    return t(`tournament.you.${alone ? "won" : "finished"}`, { rank: own.rank, count: standings.length });
  }
  if (tournament.your_game) return t("tournament.you.playing", { names: yourOpponents(tournament) });
  if (tournament.missed && isOut(tournament)) return t("tournament.you.missed_out");
  if (isOut(tournament)) return t("tournament.you.out");
  if (own.paused) return t(tournament.missed ? "tournament.you.missed" : "tournament.you.paused");
  if (remaining !== null && remaining <= Math.min(LAST_SECONDS, 6 * Number(minutes)))
    return t("tournament.you.last_seconds");
  const all = (standings.length - 1) * tournament.games_each;
  if (system === "round-robin" && own.won + own.drawn + own.lost >= all) return t("tournament.you.done");
  return t(`tournament.you.wait.${bracket.length ? "knockout" : system}`);
}

/** @param {wire.tournaments.Tournament} tournament */
const isOut = ({ bracket, you }) =>
  bracket.flat().some((tie) => tie.over && tie.winner !== you && tie.entrants.includes(you));

/** "Place 3 of 30 · 6 points", while it is being played. @param {wire.tournaments.Tournament} tournament */
export function yourPlace(tournament) {
  const own = standingOf(tournament, tournament.you);
  if (!own || tournament.status !== "playing" || tournament.system === "knockout") return "";
  const place = t("tournament.you.place", { rank: own.rank, count: tournament.standings.length });
  return `${place} · ${t("tournament.points", { count: own.points })}`;
}

/**
 * Withdrawing, pausing or coming back: whichever this entrant can do.
 * @param {Feed} feed @param {string} [room] The one that the page shows.
 * @returns {{label: string, run: () => unknown, primary?: boolean} | null}
 */
export function pauseAction(feed, room) {
  const { you, status, system, your_game } = feed.state;
  if (!you || status === "over" || isOut(feed.state)) return null;
  if (feed.can("enter"))
    return { label: t("tournament.resume"), run: () => feed.enter(), primary: !your_game };
  const stop = () => feed.ask("DELETE", "players");
  if (status === "waiting") return { label: t("tournament.withdraw"), run: stop };
  const when = !your_game ? "" : room && room !== your_game ? ".after_next" : ".after_this";
  const label = t(`tournament.pause${when}`);
  if (system === "arena") return { label, run: stop };
  const run = () => confirmation(t("tournament.pause.title"), t(`tournament.pause.${system}`), label, stop);
  return { label, run };
}

/** @param {ReturnType<typeof pauseAction>} action */
export const actionButton = (action) =>
  action &&
  h("button", { class: action.primary && "primary", onclick: () => attempt(action.run) }, action.label);
