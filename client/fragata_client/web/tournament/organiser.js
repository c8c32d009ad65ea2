// What the organiser can do, each after a question, and the downloads.

import { download } from "../api.js";
import { language, t } from "../text.js";
import { confirmation, dialog, field, form, select } from "../widgets/controls.js";
import { entrantName } from "./texts.js";

/** @typedef {import("./feed.js").Feed} Feed */
/** @typedef {import("../widgets/header.js").Action} Action */

const RECORDS_A_FILE = 2000;

/** @param {Feed} feed */
export function askToStart(feed) {
  const { system, standings } = feed.state;
  const question = t(`tournament.start.${system === "arena" ? "open" : "closed"}`, {
    count: standings.length,
  });
  confirmation(t("tournament.start.title"), question, t("tournament.start"), () => feed.ask("POST", "start"));
}

/** @param {Feed} feed */
function askToEnd(feed) {
  const end = () => feed.ask("POST", "end");
  confirmation(t("tournament.end.title"), t("tournament.end.question"), t("tournament.end"), end);
}

/** @param {Feed} feed */
function askWhomToRemove(feed) {
  const { state } = feed;
  const names = state.standings.map(({ entrant }) => [`${entrant}`, entrantName(state, entrant)]);
  const picker = select("entrant", [["", "—"], ...names.sort((a, b) => a[1].localeCompare(b[1], language))]);
  picker.required = true;
  const label = t("tournament.remove.action");
  const ask = () => {
    const title = t("tournament.remove.title", { name: picker.selectedOptions[0].text });
    box.close();
    confirmation(title, t("tournament.remove.question"), label, () =>
      feed.ask("DELETE", `players/${picker.value}`),
    );
  };
  const box = dialog(t("tournament.remove"), form(label, ask, field(t("tournament.remove.who"), picker)));
}

/** @param {Feed} feed @returns {Action[]} */
export function organiserActions(feed) {
  /** @type {Action[]} */
  const actions = [];
  if (feed.can("remove") && feed.state.standings.length)
    actions.push({ label: t("tournament.remove"), picture: "seat", run: () => askWhomToRemove(feed) });
  if (feed.can("end"))
    actions.push({ label: t("tournament.end"), picture: "flag", run: () => askToEnd(feed) });
  return actions;
}

/** @param {Feed} feed @returns {Action[]} */
export function downloads(feed) {
  const { code, played, status } = feed.state;
  const table = () => download(`api/tournaments/${code}/results.csv`, `fragata-${code}.csv`);
  const records = async () => {
    for (let page = 1; page <= Math.ceil(feed.state.played / RECORDS_A_FILE); page++) {
      const name = `fragata-${code}${page > 1 ? `-${page}` : ""}.zip`;
      await download(`api/tournaments/${code}/records.zip?page=${page}`, name);
    }
  };
  /** @type {Action[]} */
  const actions = [];
  if (status !== "waiting") actions.push({ label: t("tournament.csv"), picture: "download", run: table });
  if (played) actions.push({ label: t("tournament.records"), picture: "download", run: records });
  return actions;
}
