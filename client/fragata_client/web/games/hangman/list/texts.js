// The texts and style of a host's own list, which load only with the form.

import { addTexts, language, t } from "../../../text.js";
import { loadStyle } from "../../../widgets/dom.js";

export async function loadListTexts() {
  const [texts] = await Promise.all([
    fetch(new URL(`../../../locales/${language}/hangman-later.json`, import.meta.url)),
    loadStyle(new URL("list.css", import.meta.url).href),
  ]);
  addTexts("hangman", { [language]: await texts.json() });
}

/** @param {string} key @param {Record<string, unknown>} [values] */
export const say = (key, values) => t(`hangman.later.${key}`, values);
