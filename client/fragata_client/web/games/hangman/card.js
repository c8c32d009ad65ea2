import { loadStyle } from "../../widgets/dom.js";

const style = new URL("hangman.css", import.meta.url).href;

/** @param {boolean} alone */
const fields = async (alone) =>
  (await Promise.all([import("./setup.js"), loadStyle(style)]))[0].gameFields(alone);

/** @param {FormData} form */
const options = async (form) => (await import("./setup.js")).gameOptions(form);

/** @type {import("../../kit.js").Card} */
export default {
  picture: new URL("quay.svg", import.meta.url).href,
  style,
  watch: () => import("./watch.js"),
  load: () => import("./board.js"),
  starts: [
    { label: "hangman.web.alone", fields: () => fields(true), options },
    {
      label: "hangman.web.set_up",
      shared: true,
      fields: () => fields(false),
      options,
      seated: (form) => !form.has("host"),
    },
  ],
};
