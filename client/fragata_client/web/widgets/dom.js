// Builds elements from data. Nothing here parses markup, so people's text stays text.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * A button whose handler returns a promise takes no more presses until that settles, however slow the server is.
 * @param {Element} button @param {(event: Event) => unknown} handle
 */
const oneAtATime = (button, handle) => async (/** @type {Event} */ event) => {
  if (button.hasAttribute("aria-busy")) return;
  const work = handle(event);
  if (!(work instanceof Promise) || button.closest("[data-repeats]")) return;
  button.setAttribute("aria-busy", "true");
  await work.finally(() => button.removeAttribute("aria-busy"));
};

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `on…` adds a listener; false and null remove the attribute.
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      const press = name === "onclick" && element.matches("button");
      element.addEventListener(name.slice(2), press ? oneAtATime(element, value) : value);
    } else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child != null && child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/** @param {string} kind Its class. @param {string} d */
export const shape = (kind, d) => svg("path", { class: kind, d });

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws only when `data` has changed, so that focus and half-typed text survive other updates.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} draw
 */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, ...draw());
}

/**
 * Sends keys to a board while it is on the page, unless they are meant for a field, a dialog or a button.
 * @param {HTMLElement} board
 * @param {(key: string) => boolean} handle Says whether it used the key.
 * @param {string[]} repeating The keys that go on acting while they are held. Any other acts once.
 */
export function onKeys(board, handle, repeating = []) {
  let used = false;
  document.addEventListener("keydown", (event) => {
    if (!board.isConnected || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = /** @type {Element} */ (event.target);
    const sliderIgnoresIt = target.matches("[type=range]") && event.key.length === 1;
    if (document.querySelector("dialog:modal") || target.closest("dialog[open]")) return;
    if (target.closest("input, textarea, select") && !sliderIgnoresIt) return;
    if (["Enter", " "].includes(event.key) && target.closest("button, a, summary")) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!event.repeat || repeating.includes(key)) used = handle(key);
    if (used) event.preventDefault();
  });
}

/** @param {string} url */
export function loadStyle(url) {
  if (document.querySelector(`link[href="${url}"]`)) return Promise.resolve();
  return new Promise((onload, onerror) => {
    document.head.append(h("link", { rel: "stylesheet", href: url, onload, onerror }));
  });
}

/**
 * Waits for a module of seldom-used dialogs, and for their style.
 * @template Module
 * @param {Promise<Module>} module
 */
export async function withDialogStyle(module) {
  await loadStyle(new URL("dialogs.css", import.meta.url).href);
  return module;
}

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
