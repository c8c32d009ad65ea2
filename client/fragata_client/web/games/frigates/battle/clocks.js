// The captains' clocks: one runs, and the other stands.

import { announce, countdown, fill, h, play, t } from "../../../kit.js";
import { clockFace } from "../../../widgets/countdown.js";

/** @typedef {import("../../../kit.js").Room} Room */

const LOW_SECONDS = 20;

/**
 * Call `show` with each state, once it is on the page.
 * @param {Room} room @param {() => boolean} yours Whether this player is the one being timed.
 * @param {() => number | null | undefined} standing Its seconds while it stands; null while it runs.
 */
export function clock(room, yours, standing, low = LOW_SECONDS) {
  const running = countdown(room, () => yours() && play("tick"));
  const element = h("span", { class: "clock", hidden: true });
  let warning = 0;

  function warn() {
    if (yours() && !element.classList.contains("low")) announce(t("frigates.web.low_time"));
    element.classList.add("low");
  }

  function show() {
    clearTimeout(warning);
    const seconds = standing();
    const runs = seconds === null && room.deadline !== null;
    const left = runs ? (Number(room.deadline) - performance.now()) / 1000 : seconds;
    element.hidden = left == null;
    element.classList.toggle("running", runs && !room.cutOff);
    if (left == null) return fill(element);
    fill(element, runs ? running : clockFace(Math.ceil(left)));
    if (left > low) element.classList.remove("low");
    else if (!room.cutOff) warn();
    if (!runs) return;
    running.show();
    if (left <= low || room.cutOff) return;
    // By then this clock may have left the page, as the shipyard's does.
    warning = setTimeout(() => element.isConnected && show(), 1000 * (left - low));
  }
  return Object.assign(element, { show });
}

/** @param {Room} room @param {string} seat */
export const captainsClock = (room, seat) =>
  clock(
    room,
    () => room.state.you === seat && room.state.view.to_move === seat,
    () => (room.state.view.to_move === seat ? null : room.state.view.clocks?.[seat]),
  );
