import { t } from "../text.js";
import { choice } from "../widgets.js";

const rulesChoice = (/** @type {string} */ chosen) =>
  choice({
    name: "rules",
    legend: t("frigates.option.rules"),
    prefix: "rules",
    values: ["classic", "single-shot"],
    chosen,
  });

/** @type {import("../types.js").Card} */
export default {
  picture: new URL("frigate.svg", import.meta.url).href,
  style: new URL("frigates.css", import.meta.url).href,
  load: () => import("./duel.js"),
  starts: [
    { label: "frigates.play_computer", options: () => ({ opponent: "cadet" }) },
    {
      label: "frigates.challenge",
      shared: true,
      fields: () => [rulesChoice("single-shot")],
      options: (form) => ({ rules: form.get("rules") }),
    },
  ],
};
