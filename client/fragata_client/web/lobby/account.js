// The lobby's dialogs about players: the leaderboard and your history.

import { call, server, token } from "../api.js";
import { cardOf } from "../games.js";
import { verdictOf } from "../room/ending.js";
import { gameName, language, nameOf, signed, t } from "../text.js";
import { attempt, dialog } from "../widgets/controls.js";
import { fill, h } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";
import { linkRow } from "./room-list.js";

/** @typedef {wire.api.RoomSummary & {result: wire.messages.Result, ended: number}} Past */

const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} game @param {Set<string>} names Gets those that it shows. */
async function ranking(game, names) {
  /** @type {wire.api.Leaderboard} */
  const { players } = await call("GET", `api/games/${game}/leaderboard`);
  if (!players.length) return null;
  for (const { name } of players) names.add(name);
  const heads = ["#", t("web.player"), t("rating.title"), t("web.games")];
  const rows = players.map(({ name, rating, games }, place) =>
    h("tr", {}, ...[place + 1, name, rating, games].map((cell) => h("td", {}, String(cell)))),
  );
  return h(
    "table",
    { class: "ranking", tabindex: 0 },
    h("caption", {}, gameName(game)),
    h("thead", {}, h("tr", {}, ...heads.map((head) => h("th", { scope: "col" }, head)))),
    h("tbody", {}, ...rows),
  );
}

export async function showLeaderboard() {
  /** @type {Set<string>} */
  const names = new Set();
  const rated = async (/** @type {string} */ game) => (await cardOf(game)).quick && ranking(game, names);
  const tables = (await Promise.all(server.games.map(rated))).filter(Boolean);
  const empty = !tables.length && h("p", { class: "quiet" }, t("leaderboard.empty"));
  const report = async () => {
    box.close();
    await (await import("../widgets/report.js")).askToReportName(names);
  };
  const reporting =
    !empty && h("button", { class: "bare quiet", onclick: report }, icon("flag"), t("web.report_name"));
  const box = dialog(t("leaderboard.title"), ...tables, empty, reporting);
}

/** @param {Past} past */
function pastRow(past) {
  const others = Object.entries(past.seats).filter(([seat, occupant]) => occupant && seat !== past.you);
  const rival = others.length === 1 && t("web.against", { name: nameOf(others[0][1]) });
  const title = [gameName(past.game), rival].filter(Boolean).join(" ");
  const change = past.rating_change != null && signed(past.rating_change);
  return linkRow(past.code, title, [outcome(past), when.format(1000 * past.ended)], change);
}

/** @param {Past} past */
function outcome(past) {
  if (past.result.winner && past.you) return t(past.result.winner === past.you ? "web.won" : "web.beaten");
  return verdictOf(past).replace(/\.$/, "");
}

export async function showHistory() {
  const list = h("ul", { class: "rooms" });
  const problem = h("p", { class: "problem", role: "alert" });
  const more = h(
    "button",
    { hidden: true, onclick: () => attempt(load, (text) => fill(problem, text)) },
    t("web.more_games"),
  );
  let after = "";
  async function load() {
    const asked = after;
    const { rooms, next } = await call("GET", `api/me/history?after=${after}`);
    if (asked !== after) return; // a second tap
    list.append(...rooms.map(pastRow));
    more.hidden = !next;
    after = next;
  }
  if (token()) await load();
  const empty = h("p", { class: "quiet" }, t("history.empty"));
  dialog(t("history.title"), list.children.length ? list : empty, problem, more);
}
