// Loads a file that is dropped or pasted on the board.

import { fill, h, t } from "../../kit.js";
import { attempt, iconButton } from "../../widgets/controls.js";
import { onDrop } from "../../widgets/files.js";
import { encoded } from "./setup.js";

/**
 * Returns the place where a refusal is shown.
 * @param {HTMLElement} board @param {() => boolean} driving @param {import("./types.js").Send} send
 */
export function acceptFiles(board, driving, send) {
  const problem = h("div", { class: "life-float problem", role: "alert" });
  const report = (/** @type {string} */ text) =>
    fill(
      problem,
      h("p", {}, text),
      iconButton("close", t("web.close"), () => fill(problem)),
    );

  /** @param {Event} event @param {DataTransfer | null} data */
  function load(event, data) {
    if (!board.isConnected || document.querySelector("dialog[open]") || !data) return;
    const file = data.files[0] ?? new Blob([data.getData("text/plain")]);
    if (!file.size && !data.files.length) return;
    event.preventDefault();
    fill(problem);
    if (driving()) attempt(async () => send({ load: { file: await encoded(file) } }), report);
    else report(t("life.web.only_driver"));
  }

  onDrop(board, load, driving);
  document.addEventListener("paste", (event) => load(event, event.clipboardData));
  return problem;
}
