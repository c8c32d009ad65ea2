// What the host tells everyone: the announcement, the server's name and welcome, and a notice to the rooms.

import { t } from "../text.js";
import { field, form, toast, VERBATIM } from "../widgets/controls.js";
import { h } from "../widgets/dom.js";
import { button, panel } from "./parts.js";
import { ask } from "./session.js";

/** @param {string} value @param {number} maxlength */
const textArea = (value, maxlength) => h("textarea", { rows: 4, maxlength, autocorrect: "off" }, value);

/** @param {string} present */
function announcementPanel(present) {
  const input = textArea(present, 500);
  const publish = async (/** @type {string} */ text) => {
    const { announcement } = await ask("PATCH", "lobby", { announcement: text });
    input.value = announcement;
    if (!announcement) input.focus();
    takeDown.hidden = !announcement;
    toast(t(announcement ? "host.announced" : "host.taken_down"));
  };
  const takeDown = button(t("host.take_down"), () => publish(""));
  takeDown.hidden = !present;
  const editor = form(
    t("host.announce"),
    () => publish(input.value),
    field(t("host.announcement.note"), input),
  );
  return panel(t("host.text.announcement"), editor, takeDown);
}

/** @param {wire.club.LobbyTexts} present */
function welcomePanel(present) {
  const name = h("input", { value: present.name, maxlength: 60, placeholder: "Fragata", ...VERBATIM });
  const welcome = textArea(present.welcome, 600);
  const save = async () => {
    await ask("PATCH", "lobby", { name: name.value, welcome: welcome.value });
    toast(t("host.saved"));
  };
  const fields = [field(t("host.text.name"), name), field(t("host.welcome.note"), welcome)];
  return panel(t("host.text.welcome"), form(t("host.save"), save, ...fields));
}

function noticePanel() {
  const input = h("input", { required: true, maxlength: 500, autocorrect: "off" });
  const send = async () => {
    toast(t("host.noticed", await ask("POST", "notice", { text: input.value })));
    input.value = "";
  };
  return panel(t("host.notice"), form(t("web.chat.send"), send, field(t("host.notice.note"), input)));
}

/** @returns {Promise<import("./parts.js").Screen>} */
export async function lobbyScreen() {
  const texts = await ask("GET", "lobby");
  const panels = [announcementPanel(texts.announcement), welcomePanel(texts), noticePanel()];
  return { title: t("host.tab.lobby"), content: [h("div", { class: "columns" }, ...panels)] };
}
