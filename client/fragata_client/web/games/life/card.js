import { loadStyle } from "../../widgets/dom.js";

const style = new URL("life.css", import.meta.url).href;

/** A soup in the shape of this screen, with cells large enough to follow. */
function soup() {
  const size = innerWidth > innerHeight ? { rows: 72, cols: 128 } : { rows: 56, cols: 60 };
  return { ...size, density: 0.3, edges: "wrap" };
}

async function fields() {
  const [{ boardFields }] = await Promise.all([import("./setup.js"), loadStyle(style)]);
  return boardFields(soup());
}

/** @type {import("../../kit.js").Card} */
export default {
  picture: new URL("gliders.svg", import.meta.url).href,
  style,
  watch: () => import("./watch.js"),
  load: () => import("./board.js"),
  starts: [
    { label: "life.web.soup", options: soup },
    {
      label: "life.web.set_up",
      shared: true,
      fields,
      options: async (form) => (await import("./setup.js")).boardOptions(form),
    },
  ],
};
