// The time left to a room's deadline, as a ring that empties and a figure.

import { t } from "../text.js";
import { h, reducedMotion, svg } from "./dom.js";

const URGENT_SECONDS = 5;

/** @param {number} seconds */
export const clockFace = (seconds) =>
  seconds < 60 ? String(seconds) : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * Call `show` with each state. It is hidden while there is no deadline, and shows no figure while the link is down.
 * @param {import("../room/room.js").Room} room
 * @param {() => void} onUrgent Called at each of the last seconds.
 */
export function countdown(room, onUrgent = () => {}) {
  const arc = svg("circle", { r: 5, pathLength: 1, transform: "rotate(-90)" });
  const figure = h("span");
  const ring = svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": true }, arc);
  const element = h("span", { class: "countdown", role: "timer", hidden: true }, ring, figure);
  let [full, deadline, shown, frame] = [1, 0, 0, 0];

  function tick() {
    const left = Math.max(0, deadline - performance.now()) / 1000;
    const seconds = Math.ceil(left);
    arc.style.strokeDasharray = `${(reducedMotion() ? seconds : left) / full} 1`;
    if (seconds !== shown) {
      shown = seconds;
      figure.textContent = clockFace(seconds);
      element.ariaLabel = t("web.seconds_left", { count: seconds });
      element.classList.toggle("urgent", seconds <= URGENT_SECONDS);
      if (seconds && seconds <= URGENT_SECONDS) onUrgent();
    }
    if (left && element.isConnected) frame = requestAnimationFrame(tick);
  }

  function show() {
    cancelAnimationFrame(frame);
    element.hidden = room.deadline === null;
    element.classList.toggle("unknown", room.cutOff);
    if (room.deadline === null) return;
    if (room.cutOff) {
      shown = -1;
      figure.textContent = "?";
      element.ariaLabel = t("clock.unknown");
      return;
    }
    // The same deadline comes again with each state, a little off; only a new one refills the ring.
    if (Math.abs(room.deadline - deadline) > 500) {
      deadline = room.deadline;
      full = room.state.remaining || 1;
    }
    tick();
  }
  return Object.assign(element, { show });
}
