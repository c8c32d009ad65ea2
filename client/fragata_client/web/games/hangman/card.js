import { language } from "../../kit.js";
import { loadStyle } from "../../widgets/dom.js";

const style = new URL("hangman.css", import.meta.url).href;

/** @type {import("../../kit.js").Card} */
export default {
  picture: new URL("quay.svg", import.meta.url).href,
  style,
  watch: () => import("./watch.js"),
  load: () => import("./board.js"),
  starts: [
    { label: "hangman.web.alone", options: () => ({ language }) },
    {
      label: "hangman.web.set_up",
      shared: true,
      fields: async () => (await Promise.all([import("./setup.js"), loadStyle(style)]))[0].gameFields(),
      options: async (form) => (await import("./setup.js")).gameOptions(form),
      seated: (form) => !form.has("host"),
    },
  ],
};
