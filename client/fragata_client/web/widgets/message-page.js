// Pages with one thing to say or ask, and the way on from them.

import { call, Refusal, roomPage, root, tournamentPage } from "../api.js";
import { t } from "../text.js";
import { codeInput, field, form } from "./controls.js";
import { h } from "./dom.js";
import { header, languageButton } from "./header.js";

export function codeForm() {
  const input = codeInput({ maxlength: 300, placeholder: "······" });
  const join = async () => {
    const typed = input.value.trim().replace(/\/+$/, "").split("/").at(-1) || "?";
    try {
      location.assign(roomPage((await call("GET", `api/rooms/${encodeURIComponent(typed)}`)).code));
    } catch (error) {
      if (error instanceof Refusal && error.problem.code === "not_found") {
        const tournament = await call("GET", `api/tournaments/${encodeURIComponent(typed)}`).catch(
          () => null,
        );
        if (tournament) return location.assign(tournamentPage(tournament.code));
      }
      if (!(error instanceof Refusal && error.problem.code === "unauthorized")) throw error;
      location.assign(roomPage(typed)); // the room's page asks for a password or a name
    }
  };
  const element = form(t("web.join"), join, field(t("web.join_by_code"), input));
  element.className = "inline";
  return element;
}

/** In place of whatever was there. @param {string} title @param {import("./dom.js").Child[]} content */
export function showMessagePage(title, ...content) {
  for (const part of document.querySelectorAll("body > :is(header, main, dialog)")) part.remove();
  document.body.className = "";
  document.title = `${title} · Fragata`;
  const heading = h("h1", { tabindex: -1 }, title);
  const home =
    location.pathname !== root.pathname && h("a", { class: "button", href: root.href }, t("web.home"));
  document.body.prepend(
    header(() => [], languageButton()),
    h("main", { class: "narrow" }, h("div", { class: "panel stack" }, heading, ...content, home)),
  );
  heading.focus();
}

/** For someone who is banned, removed or locked out. @param {string} text */
export function showKeptOut(text) {
  const again = h("button", { onclick: () => location.reload() }, t("web.again"));
  showMessagePage(t("web.access.refused"), h("p", {}, text), again);
}

/** @param {string} text @param {boolean} mistyped Whether another code might help. */
export function showProblem(text, mistyped = false) {
  const retry = mistyped
    ? [h("p", { class: "quiet" }, t("web.lost.hint")), codeForm()]
    : [h("button", { class: "primary", onclick: () => location.reload() }, t("web.again"))];
  showMessagePage(t("web.lost"), h("p", {}, text), ...retry);
}
