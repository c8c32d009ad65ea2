// Files that are picked, dropped or pasted.

import { Refusal } from "./api.js";
import { set } from "./dom.js";
import { t } from "./text.js";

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
