import { loadStyle } from "../dom.js";
import { language } from "../text.js";

const style = new URL("hangman.css", import.meta.url).href;

/** @type {import("../types.js").Card} */
export default {
  picture: new URL("quay.svg", import.meta.url).href,
  style,
  load: () => import("./hangman.js"),
  starts: [
    { label: "hangman.web.alone", options: () => ({ language }) },
    {
      label: "hangman.web.set_up",
      shared: true,
      fields: async () => (await Promise.all([import("./opening.js"), loadStyle(style)]))[0].gameFields(),
      options: async (form) => (await import("./opening.js")).gameOptions(form),
      seated: (form) => !form.has("host"),
    },
  ],
};
