// A double tap or a held key acts once, on every page and board.
// A control that is meant to be tapped in quick succession has `data-repeats`, or is inside something that does.

import { savedInTab } from "../saved.js";

const DOUBLE_TAP = 350;
const CONTROL = "button, a[href]";
/** How far a finger strays between two taps, in pixels. */
const STRAY = 16;

/** @type {Record<string, number> | null} */
let covered = null;
let uncover = 0;

/**
 * Lays an unseen cover (in controls.css) over what was tapped. It also takes the taps meant for whatever
 * appears there meanwhile: a dialog, an ending, or the next page.
 * @param {Record<string, number>} box @param {number} milliseconds
 */
function cover(box, milliseconds) {
  const { style, classList } = document.documentElement;
  for (const [side, pixels] of Object.entries(box)) style.setProperty(`--tapped-${side}`, `${pixels}px`);
  covered = box;
  classList.add("tapped");
  savedInTab.set("tapped", { box, until: Date.now() + milliseconds });
  clearTimeout(uncover);
  uncover = setTimeout(() => {
    covered = null;
    classList.remove("tapped");
  }, milliseconds);
}

/** Whether a press fell on the cover, which belongs to the body or to the dialog on top. @param {MouseEvent} event */
function onCover({ target, clientX: x, clientY: y }) {
  if (!covered || !(target === document.body || target instanceof HTMLDialogElement)) return false;
  const { left, top, width, height } = covered;
  return Math.abs(x - left - width / 2) <= width / 2 + 1 && Math.abs(y - top - height / 2) <= height / 2 + 1;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function tapped(event) {
  if (onCover(event)) return ignore(event);
  const target = /** @type {Element} */ (event.target);
  const byKey = event.detail === 0;
  if (byKey || target.closest("[data-repeats]")) return;
  // A click on the backdrop closes a dialog, and so uncovers what is behind it.
  const { clientX: x, clientY: y } = event;
  const spot = target instanceof HTMLDialogElement && new DOMRect(x - STRAY, y - STRAY, 2 * STRAY, 2 * STRAY);
  const box = target.closest(CONTROL)?.getBoundingClientRect() ?? spot;
  if (box) cover({ left: box.left, top: box.top, width: box.width, height: box.height }, DOUBLE_TAP);
}

/** The last key that acted, unless something else has been done since. */
let last = { key: "", at: 0 };

/** Enter, Space and Escape press buttons, send forms and close dialogs. `onKeys` sees to a board's other keys. @param {KeyboardEvent} event */
function pressed(event) {
  const { key, repeat, timeStamp } = event;
  const target = /** @type {Element} */ (event.target);
  const control = target.closest(CONTROL);
  const acts =
    key === "Escape" || (key === "Enter" && !target.matches("textarea")) || (key === " " && control);
  if (acts && !control?.closest("[data-repeats]")) {
    const doubled = key !== "Escape" && key === last.key && timeStamp - last.at < DOUBLE_TAP;
    if (repeat || doubled) return ignore(event);
  }
  last = { key, at: timeStamp };
}

export function ignoreRepeats() {
  addEventListener("mousedown", (event) => onCover(event) && ignore(event), true);
  addEventListener("click", tapped, true);
  addEventListener("keydown", pressed, true);
  for (const type of ["pointerdown", "input"]) addEventListener(type, () => (last.key = ""), true);
  const { box, until = 0 } = savedInTab.get("tapped") ?? {};
  if (until > Date.now()) cover(box, Math.min(until - Date.now(), DOUBLE_TAP));
}
