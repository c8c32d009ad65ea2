// A file that is dropped or pasted on the board replaces it or becomes a stamp, after asking.

import { fill, h, t } from "../../kit.js";
import { attempt, iconButton } from "../../widgets/controls.js";
import { onDrop } from "../../widgets/files.js";
import { askFirst } from "./controls/undo.js";
import { lastCopy } from "./parts.js";

/** An empty clipboard may be one that the browser kept the copy from. @param {string} text */
function isLastCopy(text) {
  const [pasted, copied] = [text, lastCopy()?.text].map((each) => each?.replace(/\s/g, ""));
  return copied !== undefined && (!pasted || pasted === copied);
}

/** @param {string} text */
function excerpt(text) {
  const start = text.trim().slice(0, 160).split("\n", 5).join("\n");
  return start === text.trim() ? start : `${start}…`;
}

/**
 * Returns the place where a refusal is shown.
 * @param {HTMLElement} board @param {() => boolean} driving @param {import("./types.js").Send} send
 * @param {import("./controls/toolbox.js").Toolbox} toolbox
 */
export function acceptFiles(board, driving, send, toolbox) {
  const problem = h("div", { class: "life-float problem", role: "alert" });
  const report = (/** @type {string} */ text) =>
    fill(
      problem,
      h("p", {}, text),
      iconButton("close", t("web.close"), () => fill(problem)),
    );

  /** @param {Event} event @param {DataTransfer | null} data */
  function load(event, data) {
    if (event.type === "drop") event.preventDefault(); // or the browser would leave the room for the file
    if (event.target instanceof Element && event.target.closest("input:not([type=range]), textarea")) return;
    if (!board.isConnected || document.querySelector("dialog[open]") || !data) return;
    const file = data.files[0] ?? new Blob([data.getData("text/plain")]);
    const copied = event.type === "paste" && !data.files.length && isLastCopy(data.getData("text/plain"));
    if (!file.size && !data.files.length && !copied) return;
    event.preventDefault();
    fill(problem);
    if (!driving()) return report(t("life.web.only_driver"));
    if (copied) return toolbox.paste();
    const name = data.files[0]?.name;
    const add = async () => {
      addButton.closest("dialog")?.close();
      toolbox.hold(t("life.web.paste"), await (await import("./setup.js")).shapeOf(file));
    };
    const addButton = h(
      "button",
      { type: "button", onclick: () => attempt(add, report) },
      t("life.web.as_stamp"),
    );
    askFirst(
      t(name ? "life.web.load_file" : "life.web.load_pasted"),
      t("life.web.replace"),
      async () => send({ load: { file: await (await import("./setup.js")).encoded(file), endless: true } }),
      h("pre", { class: "life-excerpt" }, name ?? excerpt(data.getData("text/plain"))),
      addButton,
      h("p", {}, t("life.web.or_replace")),
    );
  }

  onDrop(board, load, driving);
  document.addEventListener("paste", (event) => load(event, event.clipboardData));
  return problem;
}
