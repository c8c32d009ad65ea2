// The open chat: beside the board on a wide screen, and over it on any other.

import { nameIsSuggested, playerId, signIn, token } from "../api.js";
import { numbered, t } from "../text.js";
import { attempt, field, iconButton, nameInput } from "../widgets/controls.js";
import { fill, h } from "../widgets/dom.js";

/** @typedef {import("./chat.js").Chat} Chat */

const MAX_LINE = 300;
const roomBeside = matchMedia("(min-width: 75rem)");

/** @param {Chat} chat @param {wire.messages.ChatLine} line @param {HTMLElement} list */
function lineItem(chat, line, list) {
  const own = line.player === playerId();
  const mute = () => {
    chat.muted = [...chat.muted, line.player];
    list.focus();
  };
  const name = numbered(line.name, line.namesake);
  const report = async () => {
    const path = `api/rooms/${chat.room.state.code}/reports`;
    await (await import("../widgets/report.js")).askToReport("line", path, [
      [line.text, { line: line.number }],
    ]);
  };
  const speaker = h(
    "div",
    { class: "speaker" },
    h("strong", {}, name),
    !line.seat && h("small", {}, t("web.chat.watcher")),
    !own && iconButton("muted", t("chat.mute", { name }), mute),
  );
  const flag = !own && iconButton("flag", t("web.report_line", { name }), report);
  const said = h("div", { class: "said" }, h("p", { dir: "auto" }, line.text), flag);
  return h("div", { class: own ? "line own" : "line" }, speaker, said);
}

/** @param {Chat} chat */
function sayForm({ room }) {
  const name = nameInput();
  const naming = field(t("name.title"), name);
  const input = h("input", {
    maxlength: MAX_LINE,
    autocomplete: "off",
    enterkeyhint: "send",
    autofocus: true,
    placeholder: t("chat.say"),
    "aria-label": t("chat.say"),
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    fill(problem);
    const say = async () => {
      if (!naming.hidden) await signIn(name.value);
      else if (!playerId()) await signIn();
      await room.link.command("chat", { text });
    };
    if (!(await attempt(say, (why) => fill(problem, why)))) input.value ||= text;
  };
  const send = h("button", { class: "primary" }, t("web.chat.send"));
  return { naming, element: h("form", { onsubmit }, naming, problem, input, send) };
}

/** @param {Chat} chat */
export function chatPanel(chat) {
  const list = h("div", { class: "lines", role: "log", tabindex: 0, "aria-label": t("web.chat.lines") });
  const empty = h("p", { class: "quiet" }, t("web.chat.empty"));
  const note = h("small", {}, t("chat.hidden"));
  const unmuteAll = () => {
    chat.muted = [];
    list.focus();
  };
  const unmute = h("button", { onclick: unmuteAll }, t("chat.unmute"));
  const say = sayForm(chat);
  /** @type {HTMLDialogElement} */
  const box = h("dialog", {
    class: "chat",
    "aria-label": t("chat.title"),
    onclose: () => chat.show(),
    onkeydown: (event) => event.key === "Escape" && box.close(),
    onmousedown: (event) => event.target === box && box.close(),
  });
  const close = iconButton("close", t("web.close"), () => box.close());
  const top = h("div", { class: "dialog-top" }, h("h2", {}, t("chat.title")), close);
  const body = h("div", { class: "dialog-body stack" }, top, note, empty, list, unmute, say.element);
  document.body.append(fill(box, body));
  roomBeside.addEventListener("change", () => box.close());

  /** @type {Map<string, HTMLElement>} */
  let items = new Map();

  /** Lines that are already there stay put, so that a screen reader reads only the new. @param {wire.messages.ChatLine[]} lines */
  function draw(lines) {
    const { state, rivals } = chat.room;
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    note.hidden = !rivals || state.status === "over";
    empty.hidden = lines.length > 0;
    unmute.hidden = !chat.muted.length;
    say.naming.hidden = Boolean(token()) && !nameIsSuggested();
    const before = items;
    items = new Map(
      lines.map((line) => {
        const key = `${line.number} ${numbered(line.name, line.namesake)}`;
        return [key, before.get(key) ?? lineItem(chat, line, list)];
      }),
    );
    for (const [key, item] of before) if (!items.has(key)) item.remove();
    [...items.values()].forEach((item, at) => {
      item.classList.toggle("follows", lines[at - 1]?.player === lines[at].player);
      if (!item.isConnected) list.insertBefore(item, list.children[at] ?? null);
    });
    if (atEnd) list.scrollTop = list.scrollHeight;
  }

  function reveal() {
    if (roomBeside.matches) box.show();
    else box.showModal();
    // On a phone the keyboard would cover what was opened to be read.
    if (matchMedia("(hover: none)").matches) list.focus();
    list.scrollTop = list.scrollHeight;
  }
  return Object.assign(box, { draw, reveal });
}
