// Dialogs, notices and form parts that every screen uses.

import { GivenUp, playerName, Refusal, sending } from "../api.js";
import { capital, explain, t } from "../text.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {import("./dom.js").Child} Child */

const WRITTEN = "textarea, input:not([type=radio], [type=checkbox], [type=range])";

const toasts = h("div", { class: "toasts", role: "alert" });
const spoken = h("div", { class: "visually-hidden", role: "log", "aria-live": "polite" });
export const notices = [toasts, spoken];

/** @param {string} text */
export function toast(text) {
  const note = h("p", {}, text);
  fill(toasts, note);
  setTimeout(() => note.remove(), 5000);
}

/** For screen readers. @param {string} text */
export function announce(text) {
  spoken.append(h("p", {}, text));
  if (spoken.children.length > 12) spoken.firstChild?.remove();
}

/**
 * Runs `work`, shows why if it is refused, and says whether it was done.
 * @param {() => unknown} work
 * @param {(text: string) => void} report
 */
export async function attempt(work, report = toast) {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!(error instanceof GivenUp)) report(explain(error.problem));
    return false;
  }
}

/** An `attempt` that shows no refusal, for when the page already tells of a server that is down. @param {() => unknown} work */
export const quietly = (work) => attempt(work, () => {});

/** @param {Parameters<typeof icon>[0]} picture @param {string} label @param {(event: Event) => unknown} onclick */
export function iconButton(picture, label, onclick) {
  return h(
    "button",
    { type: "button", class: "bare", "aria-label": label, title: label, onclick },
    icon(picture),
  );
}

/**
 * Once something has been typed, pasted or dropped in it, a click outside leaves it open, and Escape asks first.
 * A field whose value is its `defaultValue` holds nothing to lose.
 * @param {string} title @param {Child[]} content
 */
export function dialog(title, ...content) {
  /** @type {Set<HTMLInputElement>} */
  const edited = new Set();
  const holdsWork = () =>
    [...edited].some(
      (input) => input.isConnected && input.value.trim() && input.value !== input.defaultValue,
    );
  const dismiss = () => {
    box.dispatchEvent(new Event("dismiss"));
    box.close();
  };
  const cancel = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (holdsWork())
      confirmation(t("web.discard.title"), t("web.discard.question"), t("web.discard"), dismiss);
    else dismiss();
  };
  let pressedOutside = false;
  /** @type {HTMLDialogElement} */
  const box = h("dialog", {
    "aria-label": title,
    onclose: () => box.remove(),
    oninput: ({ target }) => target.matches(WRITTEN) && edited.add(target),
    // A browser lets a page refuse only the first `cancel`, so Escape is taken before it becomes one.
    onkeydown: (event) => event.key === "Escape" && !event.isComposing && cancel(event),
    oncancel: (event) => event.target === box && cancel(event), // a file picker's bubbles
    onmousedown: (event) => (pressedOutside = event.target === box),
    onclick: (event) => pressedOutside && event.target === box && !holdsWork() && dismiss(),
  });
  const header = h(
    "div",
    { class: "dialog-top" },
    h("h2", {}, title),
    iconButton("close", t("web.close"), dismiss),
  );
  document.body.append(fill(box, h("div", { class: "dialog-body stack" }, header, ...content)));
  box.showModal();
  return box;
}

/**
 * A form that runs `submit` once at a time and shows a refusal in place, keeping what was typed.
 * If its dialog is dismissed meanwhile, what it has not got through yet is dropped.
 * @param {string} label
 * @param {(data: FormData) => unknown} submit
 * @param {Child[]} fields
 */
export function form(label, submit, ...fields) {
  const problem = h("p", { class: "problem", role: "alert" });
  const button = h("button", { class: "primary" }, label);
  const element = h("form", { class: "stack" }, ...fields, problem, button);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    fill(problem);
    const [box, wanted] = [element.closest("dialog"), new AbortController()];
    const giveUp = () => wanted.abort();
    box?.addEventListener("dismiss", giveUp);
    if (box) sending.signal = wanted.signal;
    const done = await attempt(
      () => submit(new FormData(element)),
      (text) => fill(problem, text),
    ).finally(() => {
      box?.removeEventListener("dismiss", giveUp);
      if (sending.signal === wanted.signal) sending.signal = undefined;
    });
    button.ariaDisabled = null;
    if (done) element.closest("dialog")?.close();
    else button.scrollIntoView({ block: "nearest" }); // the refusal above it may have pushed it out
  });
  return element;
}

/** @param {string} title @param {string} question @param {string} label @param {() => unknown} action */
export function confirmation(title, question, label, action) {
  return dialog(title, form(label, action, h("p", {}, question)));
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** So that typing replaces what a field suggests. @param {any} event */
export const selectAll = (event) => event.target.select();

/** @param {string} label @param {import("./dom.js").Attributes} attributes */
export const numberField = (label, attributes) =>
  field(label, h("input", { type: "number", onfocus: selectAll, ...attributes }));

/** @param {string} name @param {string[][]} options Each a value and its label. @param {string} [chosen] */
export const select = (name, options, chosen) =>
  h(
    "select",
    { name },
    ...options.map(([value, label]) => new Option(label, value, false, value === chosen)),
  );

/** For a field whose text a phone must not improve. */
export const VERBATIM = {
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "none",
  spellcheck: "false",
};

/** @param {import("./dom.js").Attributes} attributes */
export function codeInput(attributes) {
  const verbatim = { ...VERBATIM, autocapitalize: "characters" };
  return h("input", { class: "code", required: true, ...verbatim, ...attributes });
}

export function nameInput() {
  const attributes = {
    name: "name",
    value: playerName(),
    maxlength: 40,
    required: true,
    autocomplete: "nickname",
    autocorrect: "off",
  };
  return h("input", { ...attributes, onfocus: selectAll });
}

/**
 * Options side by side. Each has the texts `prefix.value` and, with `notes`, `prefix.value.note`.
 * @param {{name: string, legend: string, prefix: string, values: string[], chosen?: string, notes?: boolean}} spec
 */
export function choice({ name, legend, prefix, values, chosen = values[0], notes = true }) {
  const options = values.map((value) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value, checked: value === chosen }),
      h("strong", {}, capital(t(`${prefix}.${value}`))),
      notes && h("small", {}, t(`${prefix}.${value}.note`)),
    ),
  );
  return h(
    "fieldset",
    { class: notes ? "choice" : "choice brief" },
    h("legend", {}, legend),
    h("div", {}, ...options),
  );
}

/** A gauge that only repeats a figure beside it. @param {number} filled @param {number} count */
export const pips = (filled, count) =>
  h(
    "span",
    { class: "pips", "aria-hidden": true },
    ...Array.from({ length: count }, (_, n) => h("i", { class: n < filled && "on" })),
  );
