// The buttons that choose the pen's tool, the rule and the board.

import { h, set, t, toast } from "../../../kit.js";
import { attempt, iconButton } from "../../../widgets/controls.js";
import { flipped, rotated } from "../canvas/pen.js";
import { ICONS, labelledButton, lastCopy, onShortcuts, repeating } from "../parts.js";

/** @typedef {import("../types.js").Shape} Shape */
/** @typedef {import("./selection.js").Selection} Selection */

export class Toolbox {
  #tools = {
    move: labelledButton(ICONS.move, t("life.web.move"), () => this.take("move")),
    draw: labelledButton(ICONS.draw, t("life.web.draw"), () => this.take("draw")),
    erase: labelledButton(ICONS.erase, t("life.web.erase"), () => this.take("erase")),
    stamp: labelledButton(ICONS.stamp, t("life.library"), () => this.pickPattern()),
    select: labelledButton(ICONS.select, t("life.web.select"), () => this.take("select")),
  };
  #stampName = h("strong");
  #turnButtons = () => [
    repeating(iconButton(ICONS.rotate, t("life.web.rotate"), () => this.turn(rotated))),
    iconButton(ICONS.flip, t("life.web.flip"), () => this.turn(flipped)),
  ];
  #stampBar = h(
    "div",
    { class: "stamp" },
    this.#stampName,
    ...this.#turnButtons(),
    iconButton("close", t("life.web.put_down"), () => this.take("move")),
  );
  #selectionBar = h(
    "div",
    { class: "selection" },
    iconButton("copy", t("life.web.copy"), () => this.#act((selection) => selection.copy())),
    iconButton(ICONS.cut, t("life.web.cut"), () => this.#act((selection) => selection.cut())),
    iconButton(ICONS.paste, t("life.web.paste"), () => this.paste()),
    ...this.#turnButtons(),
  );
  /** Each is shown under the board while its tool is in hand. */
  bars = [this.#stampBar, this.#selectionBar];
  /** Actions take turns, since each reads the cells that the last one left. @type {Promise<unknown>} */
  #acting = Promise.resolve();

  /**
   * @param {import("../canvas/pen.js").Pen} pen @param {() => wire.life.View} view
   * @param {import("../types.js").Send} send @param {import("./selection.js").PictureOver} pictureOver
   */
  constructor(pen, view, send, pictureOver) {
    this.pen = pen;
    this.view = view;
    this.selection = async () => new (await import("./selection.js")).Selection(pen, view, pictureOver);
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
    onShortcuts(this.#selectionBar, {
      c: () => this.#act((selection) => selection.copy()),
      x: () => this.#act((selection) => selection.cut()),
    });
    onShortcuts(this.element, {
      a: () => {
        this.take("select");
        this.#act((selection) => selection.all());
      },
    });
  }

  /** @param {import("../canvas/pen.js").Tool} tool @param {Shape} [shape] */
  take(tool, shape) {
    this.pen.take(tool, shape);
    this.pen.canvas.element.dataset.tool = tool;
    this.#stampBar.hidden = tool !== "stamp";
    this.#selectionBar.hidden = tool !== "select";
    for (const [each, button] of Object.entries(this.#tools))
      set(button, { "aria-pressed": String(each === tool) });
  }

  /** @param {(selection: Selection) => unknown} action */
  #act(action) {
    const next = () => attempt(async () => action(await this.selection()));
    this.#acting = this.#acting.then(next, next);
  }

  /** Changes the stamp, or the selected cells. @param {(shape: Shape) => Shape} change */
  turn(change) {
    if (this.pen.tool === "select") this.#act((selection) => selection.reshape(change));
    else if (this.pen.tool === "stamp") this.pen.reshape(change);
  }

  clear() {
    if (this.pen.tool === "select") this.#act((selection) => selection.clear());
  }

  /** The copy is placed like a stamp. */
  paste() {
    this.#act(() => {
      const copy = lastCopy();
      if (copy) this.hold(t("life.web.paste"), copy.shape);
      else toast(t("life.web.nothing_copied"));
    });
  }

  /** @param {string} name @param {Shape & {rule?: string}} shape */
  hold(name, shape) {
    if (shape.rule && shape.rule !== this.view().rule) toast(t("life.web.other_rule", shape));
    this.#stampName.textContent = name;
    this.take("stamp", shape);
    this.pen.canvas.element.focus();
  }

  pickPattern() {
    attempt(async () => {
      const { patternName, showLibrary } = await import("./library.js");
      await showLibrary((pattern) => this.hold(patternName(pattern), pattern));
    });
  }
}
