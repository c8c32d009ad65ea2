// What the host has written for the lobby: the server's name, a welcome and an announcement.

import { call } from "../api.js";
import { t } from "../text.js";
import { h, redraw } from "../widgets/dom.js";

export function hostTexts() {
  const heading = h("h1", {}, t("web.welcome"));
  const element = h("div", { class: "from-host", hidden: true });
  async function refresh() {
    const { name, welcome, announcement } = await call("GET", "api/lobby");
    redraw(heading, name, () => [name || t("web.welcome")]);
    document.title = name || "Fragata";
    element.hidden = !welcome && !announcement;
    redraw(element, [welcome, announcement], () => [
      announcement && h("p", { class: "announcement", role: "status", dir: "auto" }, announcement),
      welcome && h("p", { dir: "auto" }, welcome),
    ]);
  }
  return { heading, element, refresh };
}
