// Public: what a game's browser board may import, as "../../kit.js". docs/boards.md describes each name.
// The other modules may change in any release.

export { language, t } from "./text.js";
export { announce, choice, field, select, toast } from "./widgets/controls.js";
export { countdown } from "./widgets/countdown.js";
export { fill, h, onKeys, redraw, set, svg } from "./widgets/dom.js";
export { play } from "./widgets/sound.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./room/room.js").Room} Room */
