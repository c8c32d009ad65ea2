// What the host's screens share.

import { language, t } from "../text.js";
import { attempt } from "../widgets/controls.js";
import { h, redraw } from "../widgets/dom.js";
import { ask } from "./session.js";

/** @typedef {import("../widgets/dom.js").Child} Child */
/**
 * `refresh` is called once before the screen is shown, and again every few seconds.
 * @typedef {{title: Child, content: Child[], refresh?: (now: wire.admin.Now) => Promise<unknown>}} Screen
 */

const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} seconds */
export const date = (seconds) => dates.format(1000 * seconds);

/** @param {number} value */
export const number = (value) => value.toLocaleString(language, { maximumFractionDigits: 1 });

/** @param {string} title @param {Child[]} content */
export const panel = (title, ...content) =>
  h("section", { class: "panel stack" }, h("h2", {}, title), ...content);

/** @param {Child[]} buttons */
export const actions = (...buttons) => h("div", { class: "actions" }, ...buttons);

/** Its refusal is shown in a toast. @param {string} label @param {() => unknown} work */
export const button = (label, work, look = "") =>
  h("button", { type: "button", class: look, onclick: () => attempt(work) }, label);

/** @param {string} id @param {string} name */
export const playerLink = (id, name) => h("a", { href: `#players/${id}` }, h("bdi", {}, name));

/** @param {string} code */
export const roomLink = (code) => h("a", { class: "code", href: `#rooms/${code}` }, code);

/** @param {string} href @param {string} title @param {(string | false)[]} facts @param {string[]} tags */
export function linkRow(href, title, facts, tags = []) {
  const about = h("small", {}, facts.filter(Boolean).join(" · "));
  const words = h("span", { class: "words" }, h("strong", {}, title), about);
  return h(
    "li",
    {},
    h("a", { class: "row", href }, words, ...tags.map((tag) => h("span", { class: "tag" }, tag))),
  );
}

/** As `redraw`, and a link or a button that had the focus gets it back. @type {typeof redraw} */
export function update(element, data, draw) {
  const focused = document.activeElement;
  const item = element.contains(focused) && focused?.closest("li, .actions")?.textContent;
  redraw(element, data, draw);
  if (!item || focused?.isConnected) return;
  const same = [...element.querySelectorAll("a, button")].find(
    (each) => each.isEqualNode(focused) && each.closest("li, .actions")?.textContent === item,
  );
  /** @type {HTMLElement | null} */ (same ?? document.querySelector("h1"))?.focus({ preventScroll: true });
}

/** A list that comes a page at a time. A refresh reads again as many pages as are shown. */
export class PagedList {
  element = h("div", { class: "stack" });
  #pages = 1;
  #reads = 0;

  /** @param {string} path @param {string} key @param {(row: any) => HTMLElement} row @param {string} empty */
  constructor(path, key, row, empty) {
    this.path = path;
    this.key = key;
    this.row = row;
    this.empty = empty;
  }

  /** @param {string} path */
  change(path) {
    this.path = path;
    this.#pages = 1;
    return this.refresh();
  }

  refresh = async () => {
    const read = ++this.#reads;
    /** @type {unknown[]} */
    const rows = [];
    let next = "";
    for (let page = 0; page < this.#pages && next !== null; page++) {
      const answer = await ask("GET", `${this.path}${this.path.includes("?") ? "&" : "?"}after=${next}`);
      if (read !== this.#reads) return; // a newer one is on its way
      rows.push(...answer[this.key]);
      next = answer.next;
    }
    const more = () => {
      this.#pages++;
      return this.refresh();
    };
    update(this.element, [rows, next], () => [
      rows.length
        ? h("ul", { class: `list ${this.key}-list` }, ...rows.map(this.row))
        : h("p", { class: "quiet" }, this.empty),
      next && actions(button(t("host.more"), more)),
    ]);
  };
}

/** @param {wire.admin.Line} line */
export const chatLine = ({ player, name, text }) =>
  h("li", {}, h("strong", {}, playerLink(player, name)), ": ", h("bdi", {}, text));
