// Life in a room: the board, its figures, and the controls for whoever may drive.

import { roomLink, signIn, token } from "../../api.js";
import { announce, fill, h, onKeys, redraw, set, t } from "../../kit.js";
import { qrImage } from "../../room/invite.js";
import { savedInTab } from "../../saved.js";
import { attempt, iconButton } from "../../widgets/controls.js";
import { BoardCanvas } from "./canvas/canvas.js";
import { FrameReader } from "./canvas/frames.js";
import { followGestures } from "./canvas/gestures.js";
import { flipped, Pen, rotated } from "./canvas/pen.js";
import { Notice, Title } from "./controls/captions.js";
import { Playback } from "./controls/playback.js";
import { Timeline } from "./controls/timeline.js";
import { Toolbox } from "./controls/toolbox.js";
import { askFirst, discards, UndoButtons } from "./controls/undo.js";
import { acceptFiles } from "./drop.js";
import { keyList } from "./help.js";
import { menuActions, takeCopy } from "./menu.js";
import { census, exact, figure, ICONS, repeating, working } from "./parts.js";

export { help } from "./help.js";

/** Down and right. @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const REPEATING = [...Object.keys(ARROWS), ...",.<>+=-"];
const PAN = 48;
const ZOOM = 1.5;

class LifeBoard extends HTMLElement {
  /** @type {import("./types.js").Send} */
  #send = async (move) => {
    if (!token()) await signIn();
    const sign = working();
    this.#pending.append(sign);
    await this.room.link.command("move", { move }).finally(() => sign.remove());
    if ("load" in move || "edges" in move) this.#viewpoint?.reset();
  };
  /** A sign for each move that the server has not answered. */
  #pending = h("div", { class: "life-pending" });
  #canvas = new BoardCanvas();
  #pen = new Pen(this.#canvas, (draw) => this.#draw(draw));
  #toolbox = new Toolbox(
    this.#pen,
    () => this.#view,
    this.#send,
    (area, paused) => this.#pictureOver(area, paused),
  );
  #undo = new UndoButtons(this.#send);
  #playback = new Playback(this.#send, (generation) => this.#canvas.pictureOf(generation));
  #timeline = new Timeline((generation) => this.#playback.seek(generation));
  #frames = new FrameReader(
    (picture) => {
      this.#lastFrame = picture;
      if (!this.#endless) this.#showPicture(picture);
    },
    () => this.room.link.reconnect(),
  );
  /** @type {import("./types.js").Picture | null} */
  #lastFrame = null;
  /** Loaded when the room is first on the plane. @type {import("./canvas/viewpoint.js").Viewpoint | undefined} */
  #viewpoint;
  #title = new Title();
  #notice = new Notice(this.#send);
  #fitButton = iconButton(ICONS.fit, t("life.web.fit"), () => this.#fit());
  #figures = { generation: h("dd"), population: h("dd"), rule: h("dd") };
  #facts = h("small");
  #progress = h("p", { class: "life-progress" });
  #note = h("div", { class: "life-note" });
  /** It is kept, so that it stays busy with its copy when the driver runs or pauses. */
  #copyButton = h("button", { onclick: () => takeCopy(this.room) }, t("life.web.take_copy"));
  #keys = h("div", { class: "life-hints" });
  #invitation = h("div", { class: "life-invitation" });
  #projector = iconButton(ICONS.projector, t("life.web.projector"), () => this.#project(!this.#projecting));
  #projecting = false;
  #announced = "";

  /** @param {import("../../kit.js").Room} room */
  constructor(room) {
    super();
    this.room = room;
    const viewButtons = h(
      "div",
      { class: "lens" },
      repeating(iconButton("minus", t("life.web.zoom_out"), () => this.#zoom(1 / ZOOM))),
      repeating(iconButton("plus", t("life.web.zoom_in"), () => this.#zoom(ZOOM))),
      this.#fitButton,
      set(this.#projector, { class: "bare projector", "aria-pressed": "false" }),
    );
    const figures = Object.entries(this.#figures).map(([name, value]) =>
      h("div", { class: name }, h("dt", {}, t(`life.${name}`)), value),
    );
    const problem = acceptFiles(this, () => this.#driving, this.#send, this.#toolbox);
    fill(
      this,
      h("div", { class: "life-figures" }, this.#title.element, h("dl", {}, ...figures), this.#facts),
      h(
        "div",
        { class: "life-window" },
        h("div", { class: "cells" }, this.#canvas.element, problem, this.#pending),
        h(
          "div",
          { class: "life-bar" },
          this.#undo.element,
          ...this.#toolbox.bars,
          this.#progress,
          viewButtons,
        ),
        this.#notice.element,
      ),
      this.#timeline.element,
      h(
        "div",
        { class: "life-controls" },
        this.#playback.element,
        this.#toolbox.element,
        this.#note,
        this.#keys,
        this.#invitation,
      ),
    );
    this.#canvas.painted = () => this.#showPlace();
    followGestures(this.#canvas, this.#pen);
    onKeys(this, (key) => this.#press(key), REPEATING);
    // A button that was clicked lets go of the focus, or Space would press it again instead of running.
    const letGo = (/** @type {MouseEvent} */ { target, detail }) => {
      const button = this.isConnected && detail && target instanceof Element && target.closest("button");
      if (button && !button.closest("dialog, form")) button.blur();
    };
    document.addEventListener("click", letGo, true);
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.#project(false));
    if (savedInTab.get("lifeProjector") === room.state.code) this.#project(true);
  }

  /** @returns {wire.life.View} */
  get #view() {
    return this.room.state.view;
  }

  get #endless() {
    return this.#view.edges === "none";
  }

  get #driving() {
    const { status, you, owner, shared } = this.room.state;
    return status === "playing" && Boolean(you || owner || shared);
  }

  /** Asks first if it would discard what was drawn further on. @param {object} draw */
  async #draw(draw) {
    const loss = discards(this.#view, this.#canvas.picture?.generation ?? 0);
    if (!loss) return attempt(() => this.#send({ draw }));
    let taken = false;
    const agree = async () => {
      await this.#send({ draw });
      taken = true;
    };
    await askFirst(t("life.change_past"), t("life.web.draw_anyway"), agree, h("p", {}, loss));
    return taken;
  }

  /** @param {ArrayBuffer} data */
  frame(data) {
    this.#frames.add(data);
  }

  /** @param {wire.messages.WindowFrame} frame */
  window(frame) {
    return this.#viewpoint?.read(frame);
  }

  actions() {
    return menuActions(this.room, this.#canvas.element, () => this.#project(true));
  }

  show() {
    const { status, seats, shared } = this.room.state;
    const { edges, rule, running } = this.#view;
    const driving = this.#driving;
    this.#playback.element.hidden = this.#toolbox.element.hidden = this.#undo.element.hidden = !driving;
    if (!driving) this.#toolbox.take("move");
    this.#playback.show(this.#view);
    this.#undo.show(this.#view);
    this.#pen.wraps = edges === "wrap";
    // A long rule breaks only at its slash: anywhere else, its first line would read as another rule.
    redraw(this.#figures.rule, rule, () => [rule.replace(/S.*/, ""), h("wbr"), rule.replace(/.*\//, "")]);
    this.#figures.rule.classList.toggle("long", rule.length > "B36/S23".length);
    this.#title.show(this.#view);
    this.#notice.show(this.#view, driving);
    redraw(this.#keys, driving, () => [!driving && h("p", {}, t("life.how.cells")), keyList(driving)]);
    redraw(this.#note, status === "over" || [driving, shared, seats, running], () => this.#noteNow());
    this.#showFigures();
    const said = running ? t("life.web.running") : census(this.#view);
    if (said !== this.#announced) announce(said);
    this.#announced = said;
    return this.#showSpace();
  }

  /** The cells come in frames for a board, and in windows for the plane. */
  async #showSpace() {
    if (this.#endless && !this.#viewpoint) {
      const { Viewpoint } = await import("./canvas/viewpoint.js");
      this.#viewpoint ??= new Viewpoint(this.room, this.#canvas, (picture) => this.#showPicture(picture));
      this.#fitButton.after(this.#viewpoint.followButton);
    }
    // A new board's frame may have come before the state that told of it.
    const [frame, { rows, cols }] = [this.#lastFrame, this.#view];
    if (this.#canvas.camera.endless && frame?.rows === rows && frame.cols === cols) this.#showPicture(frame);
    this.#showPlace();
  }

  #showPlace() {
    const { rows, cols, edges } = this.#view;
    const viewpoint = this.#viewpoint;
    viewpoint?.update();
    const label = t(this.#endless ? "life.web.fit_pattern" : "life.web.fit");
    const pressed = this.#endless && String(Boolean(viewpoint?.fitting));
    set(this.#fitButton, { "aria-label": label, title: label, "aria-pressed": pressed });
    const facts = this.#endless
      ? viewpoint?.place
      : `${rows} × ${cols} · ${t("life.edges")}: ${t(`edges.${edges}`).toLowerCase()}`;
    redraw(this.#facts, facts, () => [facts]);
    const { goal } = this.#view;
    const generation = this.#canvas.picture?.generation ?? 0n;
    const counting = goal !== null && generation <= goal;
    const progress = counting
      ? t("life.turn_of", { turn: figure(generation), count: figure(goal) })
      : viewpoint?.remark;
    redraw(this.#progress, progress ?? "", () => [progress]);
  }

  /** Every cell of an area. @param {import("./types.js").Area} area @param {boolean} paused */
  async #pictureOver(area, paused) {
    if (paused && this.#view.running) {
      await this.#send({ pause: true });
      // The state may come after the move's answer.
      if (this.#view.running)
        await new Promise((go) => this.room.addEventListener("change", go, { once: true }));
    }
    if (this.#endless && this.#viewpoint) return this.#viewpoint.closeUp(area);
    const { running, generation } = this.#view;
    return running && this.#canvas.picture ? this.#canvas.picture : this.#canvas.pictureOf(generation);
  }

  #noteNow() {
    const { status, seats, shared } = this.room.state;
    if (status === "over") return [this.room.ending(t("life.web.closed"))];
    if (this.#driving) return [shared && h("small", {}, t("life.web.shared"))];
    // With the seat empty, the owner may still be driving.
    const driver = seats.driver ? `${t("life.web.drives", seats.driver)} · ` : "";
    return [
      h("p", { class: "status" }, driver, t(this.#view.running ? "life.web.running" : "life.web.paused")),
      this.#copyButton,
    ];
  }

  /** @param {import("./types.js").Picture} picture */
  #showPicture(picture) {
    this.#pen.settle();
    this.#canvas.show(picture);
    this.#showFigures();
  }

  /** The figures are those of the cells on the screen, which in a run are newer than the state. */
  #showFigures() {
    const shown = (/** @type {"generation" | "population"} */ name) =>
      this.#canvas.picture?.[name] ?? exact(this.#view, name);
    for (const name of /** @type {const} */ (["generation", "population"])) {
      const [text, place] = [figure(shown(name)), this.#figures[name]];
      // A long figure breaks after any group of digits.
      const long = place.classList.toggle("long", text.length > "1,000,000".length);
      fill(place, ...(long ? text.split(/\b(?=\d)/).flatMap((group) => [group, h("wbr")]) : [text]));
    }
    this.#timeline.show(this.#view, shown("generation"), this.#driving);
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.#canvas.camera.zoom(factor);
    this.#canvas.repaint();
  }

  #fit() {
    if (this.#endless) return this.#viewpoint?.fit();
    this.#canvas.camera.fit();
    this.#canvas.repaint();
  }

  /** Where full screen is refused, as on an iPhone, the board still fills the page. @param {boolean} on */
  #project(on) {
    const { code } = this.room.state;
    this.#projecting = this.classList.toggle("projecting", on);
    savedInTab.set("lifeProjector", on && code);
    set(this.#projector, { "aria-pressed": String(on) });
    fill(this.#invitation);
    if (on) {
      const address = h("span", {}, roomLink(code).replace(/^https?:\/\//, ""));
      const words = h("p", {}, h("small", {}, t("room.code")), h("strong", { class: "code" }, code), address);
      fill(this.#invitation, qrImage(code), words);
      document.documentElement.requestFullscreen?.().catch(() => {});
    } else if (document.fullscreenElement) {
      document.exitFullscreen();
    }
  }

  /** @param {number} down @param {number} right */
  #arrow(down, right) {
    this.#canvas.element.focus();
    if (this.#pen.tool === "move") this.#canvas.camera.pan(-right * PAN, -down * PAN);
    else this.#pen.nudge(down, right);
    this.#canvas.repaint();
  }

  /** @param {string} key */
  #press(key) {
    const [playback, toolbox, pen] = [this.#playback, this.#toolbox, this.#pen];
    /** @type {Record<string, () => unknown>} */
    const keys = {
      "+": () => this.#zoom(ZOOM),
      "=": () => this.#zoom(ZOOM),
      "-": () => this.#zoom(1 / ZOOM),
      0: () => this.#fit(),
      l: () => this.#viewpoint?.follow(),
      v: () => this.#project(!this.#projecting),
      Escape: () => (pen.tool === "move" ? this.#project(false) : toolbox.take("move")),
      ...(this.#driving && {
        " ": () => playback.toggle(),
        ",": () => playback.step(-1),
        ".": () => playback.step(1),
        g: () => playback.askGeneration(),
        "<": () => playback.changeSpeed(-1),
        ">": () => playback.changeSpeed(1),
        m: () => toolbox.take("move"),
        d: () => toolbox.take("draw"),
        e: () => toolbox.take("erase"),
        s: () => toolbox.take("select"),
        p: () => toolbox.pickPattern(),
        r: () => toolbox.turn(rotated),
        f: () => toolbox.turn(flipped),
        Delete: () => toolbox.clear(),
        Backspace: () => toolbox.clear(),
        Enter: () => pen.tap(),
      }),
    };
    if (key in ARROWS) this.#arrow(...ARROWS[key]);
    else keys[key]?.();
    return key in ARROWS || key in keys;
  }
}

customElements.define("life-board", LifeBoard);

/** @param {import("../../kit.js").Room} room */
export const board = (room) => new LifeBoard(room);
