// The page that shows the best game on the server, and then the next.

import { call, roomPage } from "../api.js";
import { gameName, t } from "../text.js";
import { stayAwake } from "../widgets/awake.js";
import { attempt, toast } from "../widgets/controls.js";
import { fill, h, pause, redraw, set } from "../widgets/dom.js";
import { header } from "../widgets/header.js";
import { styled } from "./picture.js";
import { WatchedRoom } from "./watched-room.js";

/** @typedef {import("../types.js").State} State */

const LOOK_EVERY = 2000;
/** A game in which nothing has happened for this long gives way to any other. */
const STALLED_AFTER = 90_000;

export async function showBestGame() {
  const [title, status] = [h("h1", {}, t("watch.best")), h("p", { class: "quiet", role: "status" })];
  const [stage, enter] = [h("div"), h("a", { class: "button", hidden: true }, t("watch.enter"))];
  const pass = async () => (await goOn()) || toast(t("watch.no_other"));
  const next = h("button", { hidden: true, onclick: () => attempt(pass) }, t("watch.next"));
  /** In the order in which they were last shown. @type {Set<string>} */
  const seen = new Set();
  /** @type {WatchedRoom | undefined} */
  let room;
  let ended = true;
  const say = (/** @type {string} */ words) => redraw(status, words, () => [words]);

  /** Goes to the best game that has not been shown, or else back to one that is still on. */
  async function goOn() {
    /** @type {State[]} */
    const games = (await call("GET", "api/live")).games;
    // A shared board never ends.
    const others = games.filter(({ code, kind }) => kind !== "shared" && code !== room?.code);
    const again = [...seen].map((code) => others.find((game) => game.code === code && !game.result));
    const game = others.find(({ code }) => !seen.has(code)) ?? again.find(Boolean);
    if (!game) return false;
    room?.close();
    ended = false;
    room = new WatchedRoom(game.code, () => (ended = true));
    seen.delete(game.code);
    seen.add(game.code);
    fill(stage, room.element);
    fill(title, gameName(game.game));
    set(enter, { hidden: false, href: roomPage(game.code) });
    next.hidden = false;
    say("");
    return true;
  }

  async function keepGoing() {
    for (; ; await pause(room && !ended ? LOOK_EVERY / 4 : LOOK_EVERY)) {
      if (!ended && room && performance.now() < room.movedAt + STALLED_AFTER) continue;
      await attempt(async () => (await goOn()) || say(ended ? t("watch.waiting") : ""), say);
      if (!ended) await pause(LOOK_EVERY);
    }
  }

  await styled;
  document.title = `${t("watch.best")} · Fragata`;
  document.body.className = "following";
  document.body.prepend(
    header(() => []),
    h("main", {}, h("div", { class: "follow-bar" }, title, h("div", {}, enter, next)), stage, status),
  );
  stayAwake();
  keepGoing();
}
