import { svg } from "./dom.js";

const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  help: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.1",
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  sound: "M4 9v6h4l5 4V5L8 9zM17 8q3 4 0 8",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18q-8 9 0 18 8-9 0-18M3 12h18",
  flag: "M6 21V4q3-2 6 0t7 0v9q-4 2-7 0t-6 0",
  seat: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21q1-6 8-6t8 6",
  download: "M12 3v12M8 11l4 4 4-4M5 20h14",
  undo: "M9 6h12v12H9l-6-6zM12 9l6 6M18 9l-6 6",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
  phone: "M7 3h10v18H7zM11 17h2",
  list: "M5 6h.1M5 12h.1M5 18h.1M9 6h11M9 12h11M9 18h11",
  back: "M15 5l-7 7 7 7",
  on: "M9 5l7 7-7 7",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
};

/**
 * A line icon, hidden from screen readers: whatever holds it carries the words.
 * @param {keyof typeof PATHS | {path: string}} which
 */
export function icon(which) {
  const d = typeof which === "string" ? PATHS[which] : which.path;
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d }));
}
