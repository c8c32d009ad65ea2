// A tournament as its games' rooms show it: what comes after the result, and the way back.

import { t } from "../text.js";
import { confirmation, toast } from "../widgets/controls.js";
import { h, pause, redraw, set } from "../widgets/dom.js";
import { actionButton, pauseAction, whatComesNext, yourPlace } from "./entrant.js";
import { follow, markAsReplaceable } from "./feed.js";
import { loaded, yourOpponents } from "./texts.js";

/** For a player to read the result. */
const RESULT_SHOWN = 5000;
/** A board may play its last moves out first, but an entrant has only 30 seconds to come to the next game. */
const LONGEST_WAIT = 12_000;
const LAST_MINUTE = 60;

/**
 * @param {import("../room/room.js").Room} room
 * @param {HTMLElement} ending The part of the room's result panel that this fills.
 * @returns {Promise<{actions(): import("../widgets/header.js").Action[]}>}
 */
export async function followInRoom(room, ending) {
  const feed = follow(String(room.state.tournament));
  const playedHere = Boolean(room.state.you) && !room.state.result;
  let [wantsToStay, returning] = [false, false];
  if (room.state.you) markAsReplaceable();

  let wokeAt = 0;
  document.addEventListener("visibilitychange", () => (wokeAt = Date.now()));

  async function resultIsRead() {
    // A phone that has just woken hears late of a next game, whose time is running.
    if (feed.state?.your_game && Date.now() < wokeAt + RESULT_SHOWN) return;
    const giveUpAt = Date.now() + LONGEST_WAIT - RESULT_SHOWN;
    while (!ending.isConnected && Date.now() < giveUpAt && !document.hidden) await pause(200);
    if (!document.hidden) await pause(RESULT_SHOWN);
  }
  /** @type {Promise<void> | undefined} */
  let read;
  feed.beforeLeaving = () => {
    if (playedHere) read ??= resultIsRead();
    return read;
  };

  /** Not for someone who has begun to look through the game. */
  async function returnSoon() {
    returning = true;
    for (const type of ["click", "keydown"])
      addEventListener(type, () => (wantsToStay ||= ending.isConnected), { capture: true });
    await feed.beforeLeaving();
    const leave = () => feed.state && !feed.state.your_game && !wantsToStay && feed.goBack();
    feed.addEventListener("change", leave);
    leave();
  }

  await loaded;
  const next = h("p", { class: "asked", role: "status" });
  const place = h("p");
  const buttons = h("div", { class: "stack" });
  ending.append(next, place, buttons);

  function show() {
    if (room.state.result && playedHere && !returning) returnSoon();
    if (!feed.state) return;
    const { your_game, status, games } = feed.state;
    const counting = your_game === room.state.code;
    const uncounted = playedHere && status === "over" && !games.some(({ code }) => code === room.state.code);
    let said = uncounted ? t("tournament.uncounted") : whatComesNext(feed.state);
    if (your_game)
      said = t(`tournament.you.${counting ? "counting" : "next"}`, { names: yourOpponents(feed.state) });
    redraw(next, said, () => [said]);
    set(place, { hidden: !yourPlace(feed.state) }).textContent = yourPlace(feed.state);
    const [action, called] = [pauseAction(feed, room.state.code), Boolean(your_game) && !counting];
    const onward = called
      ? { label: t("tournament.to_next"), run: () => feed.goToGame(), primary: true }
      : { label: t("tournament.back"), run: () => feed.goBack(), primary: !action?.primary };
    redraw(buttons, [onward, action], () => [actionButton(onward), actionButton(action)]);
  }
  for (const source of [feed, room]) source.addEventListener("change", show);
  show();

  // A room shows nothing else of the tournament until its result.
  let [warned, told] = [false, false];
  function interrupt() {
    if (!feed.state || !room.state.you || room.state.result) return;
    const { status, remaining, games } = feed.state;
    if (!warned && remaining && remaining <= LAST_MINUTE) {
      warned = true;
      toast(t("tournament.last_minute"));
    }
    if (!told && status === "over" && !games.some(({ code }) => code === room.state.code)) {
      told = true;
      confirmation(t("tournament.ended"), t("tournament.uncounted"), t("tournament.to_results"), () =>
        feed.goBack(),
      );
    }
  }
  feed.addEventListener("change", interrupt);
  interrupt();

  function actions() {
    if (!feed.state) return [];
    const action = pauseAction(feed, room.state.code);
    /** @type {import("../widgets/header.js").Action} */
    const back = { label: t("tournament.back"), picture: "cup", run: () => feed.goBack() };
    return action ? [back, { ...action, picture: /** @type {const} */ ("clock") }] : [back];
  }
  return { actions };
}
