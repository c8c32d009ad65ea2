// How the server is doing: warnings, counts, the last hour, and its data.

import { linkButtons } from "../room/invite.js";
import { t } from "../text.js";
import { dialog, field, selectAll } from "../widgets/controls.js";
import { h, svg } from "../widgets/dom.js";
import { actions, button, date, number, panel, update } from "./parts.js";
import { ask } from "./session.js";

const MINUTES = 60;
const HEIGHT = 20;
const MIB = 2 ** 20;
/** Each figure, and the tab with more about it. @type {["players" | "rooms" | "tournaments" | "reports", string][]} */
const FIGURES = [
  ["players", "players"],
  ["rooms", "rooms"],
  ["tournaments", "rooms"],
  ["reports", "reports"],
];
/** @type {(keyof wire.admin.Minute)[]} */
const CHARTS = ["players", "moves", "delay", "refusals", "memory"];
/** These are told as the hour's total, and the others as their latest value. */
const COUNTED = ["moves", "refusals"];

/** @param {keyof wire.admin.Minute} measure @param {wire.admin.Now} now */
function chart(measure, { players, history }) {
  const known = history.filter((minute) => minute[measure] !== null);
  if (!known.length) return null;
  const values = known.map((minute) => minute[measure] ?? 0);
  const latest = { ...known[known.length - 1], players };
  const peak = Math.max(...values);
  const bars = known.map((minute, n) => {
    const height = (HEIGHT * values[n]) / (peak || 1);
    const x = MINUTES - 1 - (latest.at - minute.at) / 60;
    const label = svg("title", {}, `${date(minute.at)}: ${number(values[n])}`);
    return svg("rect", { x, y: HEIGHT - height, width: 0.8, height }, label);
  });
  const value = COUNTED.includes(measure) ? values.reduce((sum, each) => sum + each) : (latest[measure] ?? 0);
  const box = { viewBox: `0 0 ${MINUTES} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": true };
  return h(
    "figure",
    { class: measure },
    h("figcaption", {}, t(`host.chart.${measure}`), " ", h("strong", {}, number(value))),
    svg("svg", box, ...bars),
    h("small", {}, t("host.chart.peak", { value: number(peak) })),
  );
}

async function showInvitation() {
  const [{ url, members_only }, code] = await Promise.all([
    ask("GET", "invitation"),
    ask("GET", "invitation/qr", undefined, "blob"),
  ]);
  const src = URL.createObjectURL(code);
  const input = h("input", { readonly: true, value: url, onfocus: selectAll });
  // Whoever scans a room's or a tournament's QR code is asked for it.
  const typed = new URLSearchParams(new URL(url).hash.slice(1)).get("members");
  dialog(
    t("host.invite"),
    h("p", {}, t(members_only ? "host.invite.members" : "host.invite.open")),
    h("img", { class: "invitation-code", src, alt: t("host.invite.code") }),
    field(t("host.invite.link"), input),
    h("div", { class: "actions" }, ...linkButtons(input)),
    typed && field(t("host.invite.typed"), h("input", { readonly: true, value: typed, onfocus: selectAll })),
  ).addEventListener("close", () => URL.revokeObjectURL(src));
}

/** @param {wire.admin.Now} now */
function dataLines({ database, cap, backup, daily_backups, nodes }) {
  const sizes = { size: number(database / MIB), cap: number((cap ?? 0) / MIB) };
  return [
    t(cap ? "host.database.capped" : "host.database", sizes),
    backup ? t("host.backup", { date: date(backup) }) : daily_backups && t("host.backup.coming"),
    !daily_backups && t("host.backup.off"),
    nodes > 1 && t("host.nodes", { count: nodes }),
  ].filter(Boolean);
}

/** @returns {import("./parts.js").Screen} */
export function nowScreen() {
  const warnings = h("ul", { class: "warnings" });
  const figures = h("ul", { class: "figures" });
  const charts = h("div", { class: "charts" });
  const data = h("ul");
  /** @param {wire.admin.Now} now */
  const refresh = async (now) => {
    const texts = now.warnings.map((each) => t(`host.warning.${each.kind}`, each.details));
    update(warnings, texts, () =>
      texts.length
        ? texts.map((text) => h("li", {}, text))
        : [h("li", { class: "well" }, t("host.no_warnings"))],
    );
    const counts = FIGURES.map(([figure, tab]) => [figure, tab, number(now[figure])]);
    update(figures, counts, () =>
      counts.map(([figure, tab, count]) =>
        h(
          "li",
          {},
          h("a", { class: "panel", href: `#${tab}` }, h("strong", {}, count), t(`host.figure.${figure}`)),
        ),
      ),
    );
    update(charts, [now.players, now.history], () => CHARTS.map((measure) => chart(measure, now)));
    const lines = dataLines(now);
    update(data, lines, () => lines.map((line) => h("li", {}, line)));
  };
  const server = panel(t("host.server"), data, actions(button(t("host.invite"), showInvitation)));
  return {
    title: t("host.tab.now"),
    content: [warnings, figures, server, panel(t("host.hour"), charts)],
    refresh,
  };
}
