// The buttons that choose the pen's tool, the rule and the board.

import { h, set, t } from "../../../kit.js";
import { attempt, iconButton } from "../../../widgets/controls.js";
import { ICONS, labelledButton, repeating } from "../parts.js";

export class Toolbox {
  #tools = {
    move: labelledButton(ICONS.move, t("life.web.move"), () => this.take("move")),
    draw: labelledButton(ICONS.draw, t("life.web.draw"), () => this.take("draw")),
    erase: labelledButton(ICONS.erase, t("life.web.erase"), () => this.take("erase")),
    stamp: labelledButton(ICONS.stamp, t("life.library"), () => this.pickPattern()),
  };
  #stampName = h("strong");
  /** Shown under the board while a pattern is in hand. */
  stampBar = h(
    "div",
    { class: "stamp" },
    this.#stampName,
    repeating(iconButton(ICONS.rotate, t("life.web.rotate"), () => this.pen.rotate())),
    iconButton(ICONS.flip, t("life.web.flip"), () => this.pen.flip()),
    iconButton("close", t("life.web.put_down"), () => this.take("move")),
  );

  /**
   * @param {import("../canvas/pen.js").Pen} pen @param {() => import("../types.js").View} view
   * @param {import("../types.js").Send} send
   */
  constructor(pen, view, send) {
    this.pen = pen;
    this.element = h(
      "div",
      { class: "life-tools" },
      ...Object.values(this.#tools),
      labelledButton(ICONS.rule, t("life.rule"), () =>
        attempt(async () => (await import("./dialogs.js")).askRule(view(), send)),
      ),
      labelledButton(ICONS.board, t("life.web.new"), () =>
        attempt(async () => (await import("./dialogs.js")).askBoard(view(), send)),
      ),
    );
    this.take("move");
  }

  /** @param {import("../canvas/pen.js").Tool} tool @param {import("../types.js").Shape} [shape] */
  take(tool, shape) {
    this.pen.take(tool, shape);
    this.pen.canvas.element.dataset.tool = tool;
    this.stampBar.hidden = tool !== "stamp";
    for (const [each, button] of Object.entries(this.#tools))
      set(button, { "aria-pressed": String(each === tool) });
  }

  pickPattern() {
    attempt(async () => {
      const { patternName, showLibrary } = await import("./library.js");
      await showLibrary((pattern) => {
        this.#stampName.textContent = patternName(pattern);
        this.take("stamp", pattern);
        this.pen.canvas.element.focus();
      });
    });
  }
}
