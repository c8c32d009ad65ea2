// Reporting a name or a chat line to the host.

import { call, signIn } from "../api.js";
import { loadMoreTexts, nameOf, t } from "../text.js";
import { dialog, field, form, select, toast } from "./controls.js";
import { h } from "./dom.js";

const MAX_REASON = 200;

/**
 * @param {"name" | "line"} kind
 * @param {string} path
 * @param {[string, object][]} choices What can be reported: each one's label, and how the route names it.
 */
export async function askToReport(kind, path, choices) {
  await loadMoreTexts("report");
  const options = choices.map(([label], at) => [String(at), label]);
  const picker = select("which", [["", t("report.choose")], ...options]);
  picker.required = true;
  const which =
    choices.length > 1 ? field(t(`report.which.${kind}`), picker) : h("p", {}, h("q", {}, choices[0][0]));
  const reason = h("input", { maxlength: MAX_REASON, autocomplete: "off", autocorrect: "off" });
  // On a phone the keyboard would cover what is being reported.
  reason.autofocus = choices.length === 1 && matchMedia("(hover: hover)").matches;
  const send = async () => {
    await signIn();
    await call("POST", path, { ...choices[Number(picker.value)][1], reason: reason.value });
    sent = true;
  };
  let sent = false;
  const fields = [which, field(t("report.reason"), reason), h("small", {}, t("report.note"))];
  dialog(t(`report.${kind}`), form(t("report.send"), send, ...fields)).addEventListener("close", () => {
    if (sent) toast(t("report.sent"));
  });
}

/** @param {Iterable<string>} names */
export const askToReportName = (names) =>
  askToReport(
    "name",
    "api/reports",
    [...new Set(names)].map((name) => [name, { name }]),
  );

/** @param {import("../types.js").State} state @param {string[]} seats */
export const askToReportSeat = (state, seats) =>
  askToReport(
    "name",
    `api/rooms/${state.code}/reports`,
    seats.map((seat) => [nameOf(state.seats[seat]), { seat }]),
  );
