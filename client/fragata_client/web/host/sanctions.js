// The dialogs for acting on a player. Each takes what to do once it has been done.

import { t } from "../text.js";
import { confirmation, dialog, field, form, select, toast, VERBATIM } from "../widgets/controls.js";
import { h } from "../widgets/dom.js";
import { button, date, playerLink } from "./parts.js";
import { ask } from "./session.js";

/** @typedef {wire.api.Player} Player */

/** In minutes. */
const LENGTHS = { hour: 60, day: 1440, week: 7 * 1440, month: 30 * 1440, always: "" };

/** Says what was done, and has the page read everything again. @param {string} text */
export function done(text) {
  toast(text);
  dispatchEvent(new Event("host-acted"));
}

/** @param {string} chosen */
function termsFields(chosen) {
  const lengths = Object.entries(LENGTHS).map(([key, minutes]) => [String(minutes), t(`host.for.${key}`)]);
  return [
    field(t("host.for"), select("minutes", lengths, chosen)),
    field(t("host.reason"), h("input", { name: "reason", maxlength: 500, ...VERBATIM })),
  ];
}

/** @param {"ban" | "mute"} kind @param {unknown} who @param {FormData} data */
const impose = (kind, who, data) =>
  ask("POST", `${kind}s`, { who, reason: data.get("reason"), minutes: Number(data.get("minutes")) || null });

/** @param {"ban" | "mute"} kind @param {Player} player @param {() => unknown} [then] */
export async function askToSanction(kind, { id, name }, then) {
  /** @type {string[]} */
  const addresses = kind === "ban" ? (await ask("GET", `players/${id}`)).addresses : [];
  const hasCode = kind === "ban" && (await ask("GET", "invitation")).members_only;
  const alsoAddress = (/** @type {string} */ address) =>
    h(
      "label",
      { class: "switch" },
      h("input", { type: "checkbox", name: "address", value: address }),
      t("host.ban.address_too", { address }),
    );
  const submit = async (/** @type {FormData} */ data) => {
    for (const who of [id, ...data.getAll("address")]) await impose(kind, who, data);
    await then?.();
    done(t(`host.done.${kind}`, { name }));
  };
  const fields = [
    h("p", {}, t(`host.${kind}.note`)),
    ...(hasCode ? [h("p", { class: "quiet" }, t("host.ban.members"))] : []),
    ...termsFields(String(LENGTHS.day)),
    ...addresses.map(alsoAddress),
  ];
  dialog(t(`host.${kind}.title`, { name }), form(t(`host.${kind}`), submit, ...fields));
}

export function askToBanAddress(address = "") {
  const input = h("input", {
    required: true,
    value: address,
    maxlength: 64,
    placeholder: "203.0.113.0/24",
    ...VERBATIM,
  });
  const submit = async (/** @type {FormData} */ data) => {
    await impose("ban", input.value, data);
    done(t("host.done.ban", { name: input.value }));
  };
  const fields = [
    h("p", {}, t("host.ban.address.note")),
    field(t("host.address"), input),
    ...termsFields(String(LENGTHS.day)),
  ];
  dialog(t("host.ban.address"), form(t("host.ban"), submit, ...fields));
}

/** @param {Player} player @param {() => unknown} [then] */
export function askToRename({ id, name }, then) {
  const input = h("input", { required: true, maxlength: 40, autofocus: true, ...VERBATIM });
  const submit = async () => {
    const renamed = await ask("PATCH", `players/${id}`, { name: input.value });
    await then?.();
    done(t("host.renamed", renamed));
  };
  const fields = [field(t("host.rename.name"), input), h("p", { class: "quiet" }, t("host.rename.note"))];
  dialog(t("host.rename.title", { name }), form(t("host.rename"), submit, ...fields));
}

/** @param {Player} player */
export function askToErase({ id, name }) {
  confirmation(t("host.erase.title", { name }), t("host.erase.note"), t("host.erase"), async () => {
    await ask("DELETE", `players/${id}`);
    location.replace("#players");
    toast(t("host.erased"));
  });
}

/** With the button that lifts it. @param {wire.admin.Sanction} sanction @param {boolean} named */
export function sanctionRow({ kind, who, name, reason, until }, named = true) {
  const lift = async () => {
    await ask("DELETE", `${kind}s`, { who });
    done(t(`host.lifted.${kind}`, { name: name ?? who }));
  };
  const what = until ? t(`host.${kind}.until`, { date: date(until) }) : t(`host.${kind}.always`);
  const title = named ? (name ? playerLink(who, name) : who) : what;
  const about = h("small", {}, [named && what, reason].filter(Boolean).join(" · "));
  const words = h("span", { class: "words" }, h("strong", {}, title), about);
  return h("li", { class: "row" }, words, button(t(`host.lift.${kind}`), lift));
}
