// Files that are picked, dropped or pasted.

import { Refusal } from "../api.js";
import { t } from "../text.js";
import { iconButton } from "./controls.js";
import { h, set } from "./dom.js";

/** In Base64, this still fits a message of 4 MiB. */
export const MAX_FILE_MB = 3;

/**
 * A file's bytes in Base64. The server works out its format.
 * @param {Blob} file @param {string} tooLarge A text's key.
 * @returns {Promise<string>}
 */
export function base64(file, tooLarge = "web.file_too_large") {
  return new Promise((resolve, reject) => {
    const refuse = (/** @type {string} */ message) => reject(new Refusal({ code: "bad_message", message }));
    if (file.size > MAX_FILE_MB * 1e6) return refuse(t(tooLarge, { limit: MAX_FILE_MB }));
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => refuse(t("web.file_unreadable"));
    reader.readAsDataURL(file);
  });
}

/**
 * Takes what is dropped on an element, which has the class `dropping` meanwhile.
 * @param {HTMLElement} element @param {(event: Event, data: DataTransfer | null) => void} take
 */
export function onDrop(element, take, welcome = () => true) {
  set(element, {
    ondragover: (event) => {
      event.preventDefault();
      element.classList.toggle("dropping", welcome());
    },
    ondragleave: () => element.classList.remove("dropping"),
    ondrop: (event) => {
      element.classList.remove("dropping");
      take(event, event.dataTransfer);
    },
  });
}

/**
 * A field named `file`. The browser's own speaks the browser's language, and cannot be emptied.
 * @param {string} label
 */
export function fileField(label, required = false) {
  const input = h("input", { type: "file", name: "file", required, "aria-label": label, oninput: show });
  const name = h("span");
  const remove = iconButton("close", t("web.file_remove"), () => {
    take(new DataTransfer().files);
    input.focus();
  });
  function show() {
    name.textContent = input.files?.[0]?.name ?? t("web.file_choose");
    remove.hidden = !input.value;
  }
  /** @param {FileList} files */
  function take(files) {
    input.files = files;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  show();
  const picker = h("div", { class: "file" }, h("label", { class: "button" }, name, input), remove);
  const element = h("div", { class: "field" }, h("span", { "aria-hidden": true }, label), picker);
  return { element, input, take };
}
