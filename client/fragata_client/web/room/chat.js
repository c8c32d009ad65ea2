// A room's chat: its lines, who is muted, and the button with the unread mark. The panel loads when it is opened.

import { playerId } from "../api.js";
import { saved, savedInTab } from "../saved.js";
import { t } from "../text.js";
import { iconButton } from "../widgets/controls.js";
import { h, loadStyle, set } from "../widgets/dom.js";

const MAX_MUTED = 500;

export class Chat {
  /** @type {wire.messages.ChatLine[]} */
  lines = [];
  /** @type {ReturnType<typeof import("./chat-panel.js").chatPanel> | undefined} */
  #panel;
  #mark = h("span", { class: "unread", "aria-hidden": true });
  button = iconButton("chat", t("chat.title"), () => this.#toggle());

  /** @param {import("./room.js").Room} room */
  constructor(room) {
    this.room = room;
    set(this.button, { hidden: true }).append(this.#mark);
  }

  /** Players' ids, in every room. @returns {string[]} */
  get muted() {
    return saved.get("muted_players") ?? [];
  }

  set muted(players) {
    saved.set("muted_players", players.slice(-MAX_MUTED));
    this.show();
  }

  show() {
    const { chat, code } = this.room.state;
    const muted = this.muted;
    const heard = this.lines.filter((line) => !muted.includes(line.player));
    if (!chat) this.#panel?.close();
    if (this.#panel?.open) {
      this.#panel.draw(heard);
      // Each number, not the last: the watchers' lines reach the players late.
      savedInTab.set(
        `read.${code}`,
        this.lines.map((line) => line.number),
      );
    }
    const read = savedInTab.get(`read.${code}`) ?? [];
    const count = heard.filter((line) => line.player !== playerId() && !read.includes(line.number)).length;
    set(this.#mark, { hidden: !count }).textContent = String(count);
    set(this.button, {
      hidden: !chat,
      "aria-label": count ? t("web.chat.unread", { count }) : t("chat.title"),
      "aria-expanded": String(Boolean(this.#panel?.open)),
    });
  }

  async #toggle() {
    const style = loadStyle(new URL("chat.css", import.meta.url).href);
    const [{ chatPanel }] = await Promise.all([import("./chat-panel.js"), style]);
    this.#panel ??= chatPanel(this);
    if (this.#panel.open) this.#panel.close();
    else this.#panel.reveal();
    this.show();
  }
}
