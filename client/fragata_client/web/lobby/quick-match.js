// Quick match: asking for one, and the wait for an opponent.

import { call, openRoom, roomPage, root, signIn } from "../api.js";
import { pictureOf } from "../games.js";
import { saved } from "../saved.js";
import { t } from "../text.js";
import { attempt, dialog, form } from "../widgets/controls.js";
import { fill, h } from "../widgets/dom.js";

const ASK_EVERY = 3000;
const PATIENCE = 15_000;

/**
 * The code of the room that the server seats us in. The options are kept for the page that waits there.
 * @param {string} game @param {object} options @param {string} [room]
 * @returns {Promise<string>}
 */
async function ask(game, options, room) {
  const { code } = await call("POST", "api/quick", { game, options, room });
  if (code !== room) saved.set("quick", { code, options });
  return code;
}

/** @param {string} game @param {import("../types.js").Quick} quick @param {() => string} name */
export async function showQuickForm(game, quick, name) {
  const begin = async (/** @type {FormData} */ data) => {
    await signIn(name());
    location.assign(roomPage(await ask(game, quick.options(data))));
  };
  const note = h("p", { class: "quiet" }, t("quick.note"));
  dialog(t("quick.title"), form(t("web.quick.find"), begin, note, ...(await quick.fields())));
}

/** @param {import("../room/room.js").Room} room @param {import("../types.js").FullCard} card */
export function quickWait(room, card) {
  const { code, game } = room.state;
  // Unknown if the wait began on another device: then we can only be found.
  const options = saved.get("quick")?.code === code ? saved.get("quick").options : null;

  async function askAgain() {
    if (room.state.status !== "waiting") return;
    const follow = async () => {
      const found = await ask(game, options, code);
      if (found !== code) location.replace(roomPage(found));
    };
    await attempt(follow, () => {}); // the link's own bar tells of a server that is down
    setTimeout(askAgain, ASK_EVERY);
  }
  if (options) setTimeout(askAgain, ASK_EVERY);

  const leave = (/** @type {() => unknown} */ go) => () =>
    room.leave(async () => {
      await room.link.command("stand");
      await go();
    });
  const offer = h("div", { class: "stack", role: "status" });
  const againstComputer = card.quick?.computer;
  if (againstComputer) {
    const onclick = leave(() => openRoom(game, againstComputer(options ?? {})));
    const computer = h("button", { class: "primary", onclick }, t("quick.computer"));
    setTimeout(() => fill(offer, h("p", {}, t("quick.nobody")), computer), PATIENCE);
  }
  const panel = h(
    "div",
    { class: "panel stack searching" },
    pictureOf(card),
    h("h2", {}, t("quick.waiting")),
    h("p", { class: "quiet" }, t("quick.note")),
    offer,
    h("button", { onclick: leave(() => location.replace(root)) }, t("quick.cancel")),
  );
  return Object.assign(h("div", { class: "narrow" }, panel), { show() {} });
}
