// Takes the board out of the room: as a file, or into a room of one's own.

import { call, download, openRoom, signIn } from "../../../api.js";
import { h, t } from "../../../kit.js";
import { attempt, dialog } from "../../../widgets/controls.js";
import { rough } from "../parts.js";
import { encoded } from "../setup.js";

/** @typedef {import("../../../kit.js").Room} Room */

const EXTENSIONS = { view: "png", png: "png", gif: "gif", rle: "rle", mc: "mc", cells: "cells", grid: "txt" };
/** With more live cells than this, a board's RLE may be over the limit on files even when gzipped. */
const CROWDED = 4e6;

/** @param {Room} room @param {HTMLCanvasElement} canvas */
export function showDownloads(room, canvas) {
  const { code, view } = room.state;
  const [top, left, bottom, right] = (view.bounds ?? [1, 1, view.rows, view.cols]).map(Number);
  const megabytes = Math.round(((bottom - top + 1) * (right - left + 1)) / 1e6);
  const size = megabytes > 1 && t("life.web.format.size", { megabytes: rough(megabytes) });
  /** @type {Record<string, string | false>} */
  const warnings = {
    rle: view.rows && view.population > CROWDED && t("life.web.format.rle.crowded"),
    cells: size,
    grid: size,
  };
  /** @param {string} format @param {string} name */
  const save = (format, name) =>
    format === "view"
      ? h("a", { href: canvas.toDataURL(), download: name }).click()
      : download(`api/rooms/${code}/record?format=${format}`, name);
  const buttons = Object.entries(EXTENSIONS).map(([format, extension]) => {
    // The dialog stays meanwhile, since a GIF may take some seconds.
    const onclick = async () => {
      await attempt(() => save(format, `life-${code}.${extension}`));
      box.close();
    };
    const note = h("small", {}, t(`life.web.format.${format}.note`), " ", warnings[format]);
    return h("button", { class: "life-format", onclick }, t(`life.web.format.${format}`), note);
  });
  const box = dialog(t("life.web.download"), ...buttons);
}

/** The present cells become generation 0 of an unlisted room. @param {Room} room */
export async function openCopy(room) {
  const { code, view } = room.state;
  const format = view.edges === "none" ? "mc" : view.population > CROWDED ? "cells" : "rle";
  await signIn();
  const file = await encoded(
    await call("GET", `api/rooms/${code}/record?format=${format}`, undefined, "blob"),
  );
  await openRoom("life", { file, edges: view.edges });
}
