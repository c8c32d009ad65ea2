// Takes the board out of the room: as a file, or into a room of one's own.

import { call, download, openRoom, signIn } from "../../../api.js";
import { h, t } from "../../../kit.js";
import { attempt, dialog } from "../../../widgets/controls.js";
import { encoded } from "../setup.js";

/** @typedef {import("../../../kit.js").Room} Room */

const EXTENSIONS = { rle: "rle", mc: "mc", cells: "cells", grid: "txt", png: "png", gif: "gif" };
/** With more live cells than this, a board's RLE may be over the limit on files even when gzipped. */
const CROWDED = 4e6;

/** @param {Room} room */
export function showDownloads(room) {
  const { code, view } = room.state;
  const megabytes = Math.round((view.rows * view.cols) / 1e6);
  /** @type {Record<string, string | false>} */
  const warnings = {
    rle: view.rows && view.population > CROWDED && t("life.web.format.rle.crowded"),
    cells: megabytes > 1 && t("life.web.format.size", { megabytes }),
    grid: megabytes > 1 && t("life.web.format.size", { megabytes }),
  };
  const buttons = Object.entries(EXTENSIONS).map(([format, extension]) => {
    // The dialog stays meanwhile, since a GIF may take some seconds.
    const onclick = async () => {
      await attempt(() => download(`api/rooms/${code}/record?format=${format}`, `life-${code}.${extension}`));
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
