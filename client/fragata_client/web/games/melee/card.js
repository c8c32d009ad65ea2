import { saved } from "../../saved.js";

const setup = () => import("./setup.js");

/** The computers that were last played alone. No clock runs: one tap should never start one unawares. */
function alone() {
  const { computers = 3, level = "cadet", islands = true } = saved.get("melee-alone") ?? {};
  return { ships: computers + 1, computers: Array(computers).fill(level), round_seconds: null, islands };
}

/** @type {import("../../kit.js").Card} */
export default {
  picture: new URL("fleet.svg", import.meta.url).href,
  style: new URL("melee.css", import.meta.url).href,
  watch: () => import("./watch.js"),
  load: () => import("./board.js"),
  starts: [
    { label: "melee.play_computers", options: alone },
    {
      label: "melee.web.set_up",
      shared: true,
      fields: async () => (await setup()).partyFields(),
      options: async (form) => (await setup()).partyOptions(form),
      seated: (form) => !form.has("host"),
    },
    {
      label: "melee.web.choose",
      fields: async () => (await setup()).aloneFields(alone()),
      options(form) {
        const [computers, level] = [Number(form.get("computers")), form.get("level")];
        saved.set("melee-alone", { computers, level, islands: form.has("islands") });
        return alone();
      },
    },
  ],
  tournament: {
    fields: async () => (await setup()).tournamentFields(),
    options: (form) => ({ round_seconds: Number(form.get("seconds")), islands: form.has("islands") }),
  },
  quick: {
    fields: () => [],
    options: () => ({}),
    computer: () => ({ ...alone(), ships: 2, computers: alone().computers.slice(0, 1) }),
  },
};
