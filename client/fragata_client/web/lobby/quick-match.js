// Quick match: asking for one, and the wait for an opponent.

import { openRoom, roomPage, root } from "../api.js";
import { pictureOf } from "../games.js";
import { saved, savedInTab } from "../saved.js";
import { t } from "../text.js";
import { dialog, form, quietly } from "../widgets/controls.js";
import { fill, h, pause, redraw } from "../widgets/dom.js";
import { askForMatch, beginSearch, poolName, searchList } from "./searches.js";

const ASK_EVERY = 3000;
const OFFER_COMPUTER_AFTER = 15_000;

/** @param {string} game @param {import("../types.js").Quick} quick @param {() => string} name */
export async function showQuickForm(game, quick, name) {
  const begin = (/** @type {FormData} */ data) => beginSearch(game, quick.options(data), name());
  const others = searchList(({ options }) => beginSearch(game, options, name()), game);
  // Asked before the form shows, so that nothing in it moves under a finger.
  const [fields] = await Promise.all([quick.fields(), quietly(others.refresh)]);
  const note = h("p", { class: "quiet" }, t("quick.note"));
  dialog(t("quick.title"), form(t("web.quick.find"), begin, note, others.element, ...fields));
}

/** @param {import("../room/room.js").Room} room @param {import("../types.js").FullCard} card */
export function quickWait(room, card) {
  const { code, game } = room.state;
  // Unknown if the wait began on another device: then we can only be found.
  const options = saved.get("quick")?.code === code ? saved.get("quick").options : null;
  const searching = () => room.state.status === "waiting" && Boolean(room.state.you);
  if (searching()) savedInTab.set("searching", code);

  // A search's page is replaced, so that Back does not lead to it. The lobby gives up the seat.
  const goHome = () => room.leave(() => location.replace(root));
  document.querySelector(".brand")?.addEventListener("click", (event) => {
    const { ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent} */ (event);
    if (!searching() || ctrlKey || metaKey || shiftKey) return;
    event.preventDefault();
    goHome();
  });
  const leave = (/** @type {() => unknown} */ go) =>
    room.leave(async () => {
      if (room.state.you) await room.link.command("stand");
      await go();
    });
  const searchFor = (/** @type {{game: string, options: object}} */ wanted) =>
    leave(async () => location.replace(roomPage(await askForMatch(wanted.game, wanted.options))));
  const others = searchList(searchFor);

  async function keepAsking() {
    const follow = async () => {
      const found = await askForMatch(game, options, code);
      if (found !== code) location.replace(roomPage(found));
    };
    while (room.state.status === "waiting") {
      await quietly(others.refresh);
      await pause(ASK_EVERY);
      if (options && searching()) await quietly(follow);
    }
  }
  keepAsking();

  const offer = h("div", { class: "stack", role: "status" });
  const againstComputer = card.quick?.computer;
  if (againstComputer) {
    const onclick = () => leave(() => openRoom(game, againstComputer(options ?? {})));
    const computer = h("button", { class: "primary", onclick }, t("quick.computer"));
    setTimeout(() => fill(offer, h("p", {}, t("quick.nobody")), computer), OFFER_COMPUTER_AFTER);
  }
  const panel = h("div", { class: "panel stack" });
  const waiting = () => [
    pictureOf(card),
    h("h2", {}, t("quick.waiting")),
    h("p", { class: "quiet" }, options ? poolName(game, options) : t("quick.note")),
    h("button", { onclick: goHome }, t("quick.cancel")),
    others.element,
    offer,
  ];
  const ended = () => [
    h("h2", {}, t("quick.ended")),
    options &&
      h("button", { class: "primary", onclick: () => searchFor({ game, options }) }, t("quick.again")),
    h("button", { onclick: goHome }, t("web.home")),
  ];
  function show() {
    panel.classList.toggle("searching", searching());
    redraw(panel, searching(), searching() ? waiting : ended);
  }
  return Object.assign(h("div", { class: "narrow" }, panel), { show });
}
