// The queue of reports. Acting on the player from here also takes the report off it.

import { Refusal } from "../api.js";
import { t } from "../text.js";
import { h, set } from "../widgets/dom.js";
import { actions, button, chatLine, date, PagedList, playerLink, roomLink } from "./parts.js";
import { askToRename, askToSanction, done } from "./sanctions.js";
import { ask } from "./session.js";

/** @param {wire.admin.Report} report */
function reportCard(report) {
  const player = { id: report.player, name: report.present_name };
  const resolve = () =>
    ask("DELETE", `reports/${report.id}`).catch((error) => {
      // Another host was first.
      if (!(error instanceof Refusal && error.problem.cause === "no_such_report")) throw error;
    });
  const dismiss = async () => {
    await resolve();
    done(t("host.resolved"));
  };
  const context = report.context.map((line) =>
    set(chatLine(line), {
      class: line.number === report.line && "reported",
      "aria-current": line.number === report.line,
    }),
  );
  const reporters = report.reporters.map(({ player, name, reason }) =>
    h("li", {}, t("host.report.by"), " ", playerLink(player, name), reason && ": ", h("bdi", {}, reason)),
  );
  return h(
    "li",
    { class: "panel stack" },
    h(
      "h2",
      {},
      t(report.line ? "host.report.line" : "host.report.name"),
      " ",
      playerLink(player.id, report.name),
    ),
    h("small", {}, date(report.at), report.room && " · ", report.room && roomLink(report.room)),
    report.name !== player.name && h("p", {}, t("host.report.renamed", player)),
    context.length > 0 && h("ul", { class: "context" }, ...context),
    h("ul", { class: "reporters" }, ...reporters),
    actions(
      button(t("host.rename"), () => askToRename(player, resolve)),
      button(t("host.mute"), () => askToSanction("mute", player, resolve)),
      button(t("host.ban"), () => askToSanction("ban", player, resolve)),
      button(t("host.dismiss"), dismiss),
    ),
  );
}

/** @returns {import("./parts.js").Screen} */
export function reportsScreen() {
  const list = new PagedList("reports", "reports", reportCard, t("host.no_reports"));
  return { title: t("host.tab.reports"), content: [list.element], refresh: list.refresh };
}
