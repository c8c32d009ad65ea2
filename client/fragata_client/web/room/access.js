// Who may enter a room: what its owner sets, and what a visitor is asked.

import { call, keepPassword, Refusal, signIn } from "../api.js";
import { explain, numbered, t } from "../text.js";
import { attempt, confirmation, dialog, field, form, nameInput, VERBATIM } from "../widgets/controls.js";
import { fill, h, redraw } from "../widgets/dom.js";
import { showMessagePage } from "../widgets/message-page.js";

/** @typedef {import("./room.js").Room} Room */

const MAX_PASSWORD = 200;

/** @param {import("../widgets/dom.js").Attributes} attributes */
const passwordInput = (attributes) =>
  h("input", {
    name: "password",
    type: "password",
    maxlength: MAX_PASSWORD,
    ...VERBATIM,
    ...attributes,
  });

/**
 * Asks for the password or the name that a room wants, and comes in again with it.
 * @param {string} code @param {import("../types.js").Problem} problem
 */
export function askToEnter(code, problem) {
  const nameless = problem.cause === "name_needed";
  const input = nameless ? nameInput() : passwordInput({ required: true });
  const tryPassword = async () => {
    keepPassword(code, input.value);
    try {
      await call("GET", `api/rooms/${encodeURIComponent(code)}`);
    } catch (error) {
      if (!(error instanceof Refusal && error.problem.cause === "name_needed")) throw error;
    }
  };
  const enter = async () => {
    await (nameless ? signIn(input.value) : tryPassword());
    location.reload();
  };
  showMessagePage(
    t("web.access.ask"),
    h("p", {}, nameless ? explain(problem) : t("error.password_needed")),
    form(t("web.access.enter"), enter, field(t(nameless ? "name.title" : "access.password"), input)),
  );
  input.focus();
}

/** @param {wire.api.Person} person */
const nameOfPerson = ({ name, namesake }) => numbered(name ?? t("access.anonymous"), namesake);

/** @param {Room} room @param {wire.api.Person} person */
function removedRow(room, person) {
  const name = nameOfPerson(person);
  const onclick = () => room.send("readmit", { who: person.who });
  const button = h(
    "button",
    { class: "readmit", "aria-label": t("access.readmit", { name }), onclick },
    t("web.access.readmit"),
  );
  return h("li", {}, h("span", {}, name), button);
}

/** @param {Room} room @param {wire.api.Person} person */
function personRow(room, person) {
  const [{ who, seat }, called] = [person, nameOfPerson(person)];
  const label = t("access.remove", { name: called });
  const remove = () => room.link.command("remove", { who });
  const ask = () => confirmation(label, t("web.access.remove.question"), t("web.access.remove"), remove);
  return h(
    "li",
    {},
    h("span", {}, called, seat && h("small", {}, ` · ${t("web.access.player")}`)),
    h("button", { "aria-label": label, onclick: ask }, t("web.access.remove")),
  );
}

/** Asks again whenever someone comes, goes, sits, is renamed or is removed: each brings a presence. @param {Room} room */
function peopleList(room) {
  const element = h("div", { class: "people" });
  /** @type {unknown} */
  let asked;
  function show() {
    const company = room.presence;
    if (company === asked) return;
    asked = company;
    const load = async () => {
      /** @type {wire.api.People} */
      const { people, removed = [] } = await call("GET", `api/rooms/${room.state.code}/people`);
      if (company !== asked) return;
      const inside = people.filter((person) => !removed.some(({ who }) => who === person.who));
      const rows = inside.map((person) => personRow(room, person));
      redraw(element, [people, removed], () => [
        rows.length ? h("ul", {}, ...rows) : h("p", { class: "quiet" }, t("access.nobody")),
        removed.length > 0 && h("h3", {}, t("web.access.removed")),
        removed.length > 0 && h("ul", {}, ...removed.map((person) => removedRow(room, person))),
      ]);
    };
    attempt(load, (text) => redraw(element, text, () => [h("p", { class: "problem" }, text)]));
  }
  return Object.assign(element, { show });
}

/** @param {Room} room */
export function showAccess(room) {
  const status = h("p", { role: "status" });
  const problem = h("p", { class: "problem", role: "alert" });
  const lock = h("button", { onclick: () => guard({ locked: !room.state.locked }) });
  const input = passwordInput({ type: "text" });
  const takeOff = h("button", { onclick: () => guard({ password: "" }) }, t("access.password.remove"));
  const saved = h("strong", { role: "status" });
  const people = peopleList(room);
  const show = () => {
    const { locked, has_password: guarded } = room.state;
    const words = t(locked ? "web.access.locked" : guarded ? "web.access.needs_password" : "web.access.open");
    redraw(status, words, () => [words]);
    redraw(lock, Boolean(locked), () => [t(locked ? "access.unlock" : "access.lock")]);
    input.placeholder = guarded ? "••••••" : "";
    takeOff.hidden = !guarded;
    people.show();
  };
  /** @param {{locked?: boolean, password?: string}} change */
  function guard(change) {
    fill(problem);
    fill(saved);
    if (change.password === "") input.value = "";
    const send = () => room.link.command("guard", change);
    return attempt(send, (text) => fill(problem, text));
  }
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    // The server reads an empty password as none, which has a button of its own.
    const password = input.value;
    if (!password.trim()) return fill(problem, t("access.password.empty"));
    if (!(await guard({ password }))) return;
    input.defaultValue = password;
    fill(saved, t("access.password.saved"), " ");
  };
  const password = h(
    "form",
    { class: "inline", onsubmit },
    field(t("access.password"), input),
    h("button", {}, t("web.save")),
    h("small", {}, saved, t("access.password.note")),
  );
  const box = dialog(
    t("access.title"),
    status,
    problem,
    lock,
    password,
    takeOff,
    h("h3", {}, t("web.access.people")),
    people,
  );
  room.addEventListener("change", show);
  box.addEventListener("close", () => room.removeEventListener("change", show));
  show();
}
