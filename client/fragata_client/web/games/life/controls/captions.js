// The words around the board: the pattern's name, and what has interfered with its run.

import { h, redraw, t } from "../../../kit.js";
import { dialog, iconButton } from "../../../widgets/controls.js";
import { exact, figure } from "../parts.js";
import { askFirst } from "./undo.js";

const LONGEST_TITLE = 34;

export class Title {
  element = h("div", { class: "life-title" });

  /** @param {wire.life.View} view */
  show({ name, comments, library }) {
    const title = library ? t(`pattern.${library}`) : name;
    redraw(this.element, [title, comments], () => {
      const letters = [...(title || t("life.web.about"))];
      const short = letters.length > LONGEST_TITLE && `${letters.slice(0, LONGEST_TITLE - 1).join("")}…`;
      if (!comments.length && !short) return [title && h("strong", {}, title)];
      const words = h(
        "p",
        { class: "life-comments" },
        title && h("strong", {}, title, "\n"),
        comments.join("\n"),
      );
      const onclick = () => dialog(t("life.web.about"), words).classList.add("wide");
      return [h("button", { class: "bare", title: t("life.web.about"), onclick }, short || letters.join(""))];
    });
  }
}

export class Notice {
  element = h("div", { class: "life-notice", role: "status" });
  #dismissed = "";

  /** @param {import("../types.js").Send} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {wire.life.View} view @param {boolean} driving */
  show(view, driving) {
    const { outgrown: megabytes, reached_edge: edge } = view;
    const text = megabytes
      ? t("error.plane_memory", { generation: figure(exact(view, "generation")), megabytes })
      : edge !== null && t("life.web.reached_edge", { generation: figure(edge) });
    // An edge's notice stays dismissed while the timeline is dragged back and forth across it.
    if (!text && (view.edges === "none" || !view.generation)) this.#dismissed = "";
    const shown = text !== this.#dismissed && text;
    const dismiss = () => {
      this.#dismissed = shown || "";
      this.show(view, driving);
    };
    const label = t("life.web.without_edges");
    const onclick = () =>
      askFirst(
        label,
        label,
        () => this.send({ edges: "none" }),
        h("p", {}, t("life.web.without_edges.note")),
      );
    redraw(this.element, [shown, driving], () =>
      shown
        ? [
            h("p", {}, shown),
            driving && !megabytes && h("button", { onclick }, label),
            iconButton("close", t("life.web.dismiss"), dismiss),
          ]
        : [],
    );
  }
}
