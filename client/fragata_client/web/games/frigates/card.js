import { choice, field, h, select, t } from "../../kit.js";
import { saved } from "../../saved.js";

const CAPTAINS = ["cadet", "officer", "captain", "admiral"];
const QUIET_TURNS = [10, 30, 100];
/** Minutes, and seconds of increment. */
const CLOCKS = [
  [1, 3],
  [3, 2],
  [5, 5],
  [10, 10],
];

/** @returns {{opponent: string, rules: string, start?: string}} */
const lastChosen = () => saved.get("frigates.computer") ?? { opponent: "cadet", rules: "classic" };

const rulesChoice = (chosen = "single-shot") =>
  choice({
    name: "rules",
    legend: t("frigates.option.rules"),
    prefix: "rules",
    values: ["classic", "single-shot"],
    chosen,
  });

const startChoice = (chosen = "even") =>
  choice({
    name: "start",
    legend: t("frigates.option.start"),
    prefix: "start",
    values: ["even", "shipyard"],
    chosen,
  });

const threatsChoice = () =>
  field(
    t("frigates.option.threats"),
    select(
      "threats",
      ["on", "off"].map((value) => [value, t(`frigates.threats.${value}`)]),
    ),
  );

const captainChoice = (/** @type {string} */ chosen) =>
  choice({
    name: "opponent",
    legend: t("frigates.option.opponent"),
    prefix: "captain",
    values: CAPTAINS,
    chosen,
  });

/** @param {string} [clock] The one chosen, if there must be one. @param {HTMLElement[]} more */
function limits(clock, ...more) {
  const presets = CLOCKS.map(([minutes, increment], at) => [
    `${at}`,
    t("clock.preset", { minutes, increment }),
  ]);
  const turns = QUIET_TURNS.map((count) => [`${count}`, t("frigates.turns_each", { count })]);
  return h(
    "div",
    { class: "fields" },
    field(
      t("clock.title"),
      select("clock", clock ? presets : [["none", t("clock.none")], ...presets], clock),
    ),
    field(t("frigates.option.quiet_turns"), select("quiet_turns", turns, "30")),
    ...more,
  );
}

/** @param {FormData} form */
function duelOptions(form) {
  const clock = CLOCKS[Number(form.get("clock"))];
  return {
    rules: form.get("rules"),
    start: form.get("start"),
    threats: form.get("threats") !== "off",
    quiet_turns: Number(form.get("quiet_turns")),
    clock: clock ? { seconds: clock[0] * 60, increment: clock[1] } : null,
  };
}

/** @param {wire.frigates.ShipyardView} view */
const terms = ({ start = "shipyard", rules, clock }) => [
  t(`start.${start}`),
  t(`rules.${rules}`),
  clock ? clockWords(clock) : t("clock.none"),
];

/** @param {wire.frigates.Clock} clock */
const clockWords = ({ seconds, increment }) =>
  t("clock.preset", { minutes: Number((seconds / 60).toFixed(2)), increment });

/** @type {import("../../kit.js").Card} */
export default {
  picture: new URL("frigate.svg", import.meta.url).href,
  style: new URL("frigates.css", import.meta.url).href,
  puzzles: () => import("./puzzles/page.js"),
  watch: () => import("./watch.js"),
  load: () => import("./board.js"),
  terms,
  starts: [
    { label: "frigates.play_computer", options: lastChosen },
    {
      label: "frigates.challenge",
      shared: true,
      fields: () => [startChoice(), rulesChoice(), limits(undefined, threatsChoice())],
      options: duelOptions,
    },
    {
      label: "frigates.web.choose",
      fields: () => [
        captainChoice(lastChosen().opponent),
        rulesChoice(lastChosen().rules),
        startChoice(lastChosen().start ?? "shipyard"),
        limits(),
      ],
      options(form) {
        // The clock is not remembered: one tap should never start one unawares.
        saved.set("frigates.computer", {
          opponent: form.get("opponent"),
          rules: form.get("rules"),
          start: form.get("start"),
        });
        return { ...lastChosen(), ...duelOptions(form) };
      },
    },
  ],
  tournament: {
    fields: () => [startChoice(), rulesChoice(), limits("2", threatsChoice())],
    options: duelOptions,
  },
  quick: {
    fields: () => [startChoice(), rulesChoice()],
    options: (form) => ({ rules: form.get("rules"), start: form.get("start") }),
    computer: ({ rules, start }) => ({ ...lastChosen(), rules, start }),
  },
};
