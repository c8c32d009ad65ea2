// Small parts that Life's screens share.

import { h, language, set, svg, t } from "../../kit.js";
import { saved } from "../../saved.js";
import { icon } from "../../widgets/icons.js";

export const ICONS = {
  run: { path: "M7 4v16l13-8z" },
  pause: { path: "M8 5v14M16 5v14" },
  reset: { path: "M5 5v14M19 5v14L9 12z" },
  turns: { path: "M12 6a7.5 7.5 0 1 0 .1 0M12 10v4h3M9 2h6" },
  jump: { path: "M3 17q7-18 16-2M20 9v7h-7M3 21h18" },
  move: { path: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3" },
  draw: { path: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4" },
  erase: { path: "M9 20l-6-6L13 4l8 8-8 8zM8 9l8 8M13 20h8" },
  stamp: { path: "M11 4h2v2h-2zM18 11h2v2h-2zM4 18h2v2H4zM11 18h2v2h-2zM18 18h2v2h-2z" },
  select: { path: "M4 8V4h4M11 4h2M16 4h4v4M20 11v2M20 16v4h-4M13 20h-2M8 20H4v-4M4 13v-2" },
  cut: { path: "M7 3l9 13M17 3L8 16M6 15a3 3 0 1 0 .1 0M18 15a3 3 0 1 0 .1 0" },
  paste: { path: "M9 3h6v4H9zM9 5H5v16h14V5h-4" },
  rule: { path: "M4 7h16M4 17h16M9 4v6M15 14v6" },
  board: { path: "M6 3h8l5 5v13H6zM12.5 11v6M9.5 14h6" },
  rotate: { path: "M19 15a8 8 0 1 1 0-7M20 3v6h-6" },
  flip: { path: "M12 3v18M8 7v10H3zM16 7v10h5z" },
  undo: { path: "M9 4L4 9l5 5M4 9h10a6 6 0 0 1 0 12h-3" },
  redo: { path: "M15 4l5 5-5 5M20 9H10a6 6 0 0 0 0 12h3" },
  fit: { path: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5" },
  projector: { path: "M2 4h20M4 4v11h16V4M12 15v3M8 21l4-3 4 3" },
};

export const MAX_GENERATION = 2 ** 40;

export const figure = new Intl.NumberFormat(language).format;

/** @param {number | string} power */
const raised = (power) => String(power).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);

/** Such as 2³⁰, once a power of two has too many digits. @param {number} value */
export function doubling(value) {
  const power = Math.log2(value);
  return power < 20 || power % 1 ? figure(value) : `2${raised(power)}`;
}

/** Such as 1.5×10¹², where there is no room for every digit. @param {number} value */
export function rough(value) {
  const [lead, power] = value.toExponential(2).split("e+");
  return value < 1e8 ? figure(value) : `${figure(Number(lead))}×10${raised(power)}`;
}

/**
 * A view's numbers are rounded past 2⁵³, and then come in digits too.
 * @param {wire.life.View} view @param {"generation" | "population" | "reached"} name
 */
export const exact = (view, name) => BigInt(view.exact[name] ?? view[name]);

/** @param {wire.life.View} view */
export const census = (view) =>
  t("life.web.paused_at", { generation: exact(view, "generation"), population: exact(view, "population") });

/**
 * @param {Parameters<typeof icon>[0]} picture @param {string} label @param {() => unknown} onclick
 */
export const labelledButton = (picture, label, onclick) =>
  h("button", { type: "button", onclick }, icon(picture), h("span", {}, label));

/**
 * A drawing of some cells, in the middle of a board at least `least` cells a side.
 * @param {import("./types.js").Shape} shape
 */
export function preview({ rows, cols, cells }, least = 7) {
  const [width, height] = [cols, rows].map((side) => Math.max(least, side + 2));
  const viewBox = [(cols - width) / 2, (rows - height) / 2, width, height].join(" ");
  const d = cells.map(([row, col]) => `M${col}.06 ${row}.06h.88v.88h-.88z`).join("");
  return svg("svg", { class: "preview", viewBox, "aria-hidden": true }, svg("path", { d }));
}

/**
 * The cells that were last copied in any room, and the RLE that went to the system's clipboard.
 * @returns {{shape: import("./types.js").Shape, text: string} | null}
 */
export const lastCopy = () => saved.get("lifeCopy");

/** A sign that the server is still at work. It is seen only if that takes a while. */
export const working = () => h("label", { class: "life-working" }, t("life.web.working"), h("progress"));

/** For a button that takes every tap, however quick. @param {HTMLButtonElement} button */
export const repeating = (button) => set(button, { "data-repeats": true });

/**
 * Keys with Ctrl or ⌘. They act while `control` is shown, unless they are meant for a field, a dialog or selected text.
 * @param {HTMLElement} control @param {Record<string, (event: KeyboardEvent) => unknown>} actions
 */
export function onShortcuts(control, actions) {
  document.addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
    if (!(key in actions) || !control.offsetParent) return;
    const typing = /** @type {Element} */ (event.target).closest("input:not([type=range]), textarea");
    if (typing || document.querySelector("dialog:modal") || (key === "c" && `${getSelection()}`)) return;
    event.preventDefault();
    if (!event.repeat) actions[key](event);
  });
}
