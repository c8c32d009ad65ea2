// The lobby's forms.

import { choice, field, h, select, t } from "../../kit.js";

const MOST_SHIPS = 8;
const SECONDS = [15, 30, 60, 120];

/** @param {number} from @param {number} to */
const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => [`${from + n}`, `${from + n}`]);

/** @param {string} name @param {string} label */
const tick = (name, label, checked = false) =>
  h("label", { class: "switch" }, h("input", { type: "checkbox", name, checked }), label);

/** @param {string} chosen */
const levels = (chosen) =>
  choice({
    name: "level",
    legend: t("melee.level"),
    prefix: "melee.level",
    values: ["cadet", "officer", "captain"],
    chosen,
  });

/** @param {{computers: string[], islands: boolean}} last */
export const aloneFields = ({ computers, islands }) => [
  field(t("melee.option.computers"), select("computers", numbers(1, MOST_SHIPS - 1), `${computers.length}`)),
  levels(computers[0]),
  tick("islands", t("melee.option.islands"), islands),
];

const times = () => SECONDS.map((count) => [`${count}`, t("melee.web.seconds", { count })]);

export const tournamentFields = () => [
  field(t("melee.option.round_seconds"), select("seconds", times(), "30")),
  tick("islands", t("melee.option.islands"), true),
];

export function partyFields() {
  const ships = select("ships", numbers(2, MOST_SHIPS), "4");
  const computers = select("computers", numbers(0, MOST_SHIPS - 1));
  const level = levels("officer");
  const note = h("small", { role: "status" });
  const fit = () => {
    const most = Number(ships.value) - 1;
    for (const option of computers.options) option.disabled = Number(option.value) > most;
    computers.value = `${Math.min(Number(computers.value), most)}`;
    level.hidden = computers.value === "0";
    note.textContent = t("melee.web.friends", { count: Number(ships.value) - Number(computers.value) });
  };
  fit();
  return [
    h(
      "div",
      { class: "fields", onchange: fit },
      field(t("melee.option.ships"), ships),
      field(t("melee.option.computers"), computers),
      field(
        t("melee.option.round_seconds"),
        select("seconds", [...times(), ["", t("melee.web.no_limit")]], "30"),
      ),
    ),
    note,
    level,
    h("div", {}, tick("islands", t("melee.option.islands"), true), tick("host", t("melee.web.host"))),
  ];
}

/** @param {FormData} form */
export const partyOptions = (form) => ({
  ships: Number(form.get("ships")),
  computers: Array(Number(form.get("computers"))).fill(form.get("level")),
  round_seconds: Number(form.get("seconds")) || null,
  islands: form.has("islands"),
});
