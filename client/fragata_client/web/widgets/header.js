// The bar at the top of every page, and the settings behind it.

import { root } from "../api.js";
import { saved } from "../saved.js";
import { language, switchLanguage, t } from "../text.js";
import { attempt, dialog, iconButton } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { muted, toggleSound } from "./sound.js";

/** @typedef {{id?: string, label: string, picture: Parameters<typeof icon>[0], run: () => unknown}} Action */

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", applyTheme);

export function applyTheme() {
  document.documentElement.dataset.theme = saved.get("theme") ?? (systemIsDark.matches ? "dark" : "light");
}

/** @returns {Action[]} */
function settings() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  const switchTheme = () => {
    saved.set("theme", theme);
    applyTheme();
  };
  return [
    { label: t(muted() ? "web.unmute" : "web.mute"), picture: muted() ? "sound" : "muted", run: toggleSound },
    { label: t(`web.theme.${theme}`), picture: "theme", run: switchTheme },
    { label: t("web.other_language"), picture: "globe", run: switchLanguage },
  ];
}

/** @param {Action[]} actions */
export function menu(actions) {
  const item = (/** @type {Action} */ { label, picture, run }) => {
    const onclick = () => {
      element.closest("dialog")?.close();
      return attempt(run);
    };
    return h("button", { class: "bare", onclick }, icon(picture), label);
  };
  const element = h("div", { class: "menu" }, ...actions.map(item));
  return element;
}

/** @param {Action[]} actions */
function openMenu(actions) {
  dialog(t("web.menu"), actions.length > 0 && menu(actions), menu(settings()));
}

/**
 * @param {() => Action[]} actions What this page adds to the menu.
 * @param {import("./dom.js").Child[]} content
 */
export function header(actions, ...content) {
  const logo = h("img", { src: new URL("../favicon.svg", import.meta.url).href, alt: "" });
  const home = h(
    "a",
    { class: "brand", href: root.href, title: t("web.home") },
    logo,
    h("span", {}, "Fragata"),
  );
  return h(
    "header",
    { class: "top" },
    home,
    ...content,
    iconButton("menu", t("web.menu"), () => openMenu(actions())),
  );
}

export function languageButton() {
  const lang = language === "es" ? "en" : "es";
  return h(
    "button",
    { class: "bare", lang, onclick: switchLanguage },
    icon("globe"),
    t("web.other_language"),
  );
}
