// Undo and redo, and the questions that come before anything is lost.

import { h, set, t } from "../../../kit.js";
import { attempt, dialog, form, iconButton } from "../../../widgets/controls.js";
import { figure, ICONS, onShortcuts } from "../parts.js";

const WAYS = /** @type {const} */ (["undo", "redo"]);

/** What a change at that generation would discard, if anything. @param {wire.life.View} view @param {number | bigint} generation */
export const discards = (view, generation) =>
  view.last_edit > Number(generation) && t("life.discards", { generation: figure(generation) });

/**
 * Resolves when it closes, answered or not. Enter alone does not agree: the focus starts on the way out.
 * @param {string} title @param {string} label @param {() => unknown} action
 * @param {import("../../../widgets/dom.js").Child[]} content
 */
export function askFirst(title, label, action, ...content) {
  const cancel = h("button", { type: "button", onclick: () => box.close() }, t("life.web.cancel"));
  const box = dialog(title, form(label, action, ...content), cancel);
  return new Promise((resolve) => box.addEventListener("close", resolve));
}

export class UndoButtons {
  #buttons = {
    undo: iconButton(ICONS.undo, t("life.undo"), () => this.#go("undo")),
    redo: iconButton(ICONS.redo, t("life.redo"), () => this.#go("redo")),
  };
  element = h("div", {}, ...Object.values(this.#buttons));

  /** @param {import("../types.js").Send} send */
  constructor(send) {
    this.send = send;
    onShortcuts(this.element, {
      z: ({ shiftKey }) => this.#go(shiftKey ? "redo" : "undo"),
      y: () => this.#go("redo"),
    });
  }

  /** @param {wire.life.View} view */
  show(view) {
    for (const way of WAYS) {
      const kind = view[way];
      const title = kind ? t(`life.${way}_change`, { kind }) : t(`error.nothing_to_${way}`);
      set(this.#buttons[way], { title, "aria-disabled": kind ? null : "true" });
    }
  }

  /** @param {typeof WAYS[number]} way */
  #go(way) {
    if (!this.#buttons[way].getAttribute("aria-disabled")) attempt(() => this.send({ [way]: true }));
  }
}
