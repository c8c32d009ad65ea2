// The lobby's dialogs: your tournaments, and the form that opens one.

import { call, PATIENCE, signIn, tournamentPage } from "../api.js";
import { cardOf, logFailure } from "../games.js";
import { chosenOptions, optionFields } from "../plain/options.js";
import { gameName, preferTexts, t, textOr } from "../text.js";
import { attempt, choice, dialog, field, form, numberField, select, VERBATIM } from "../widgets/controls.js";
import { fill, h, pause } from "../widgets/dom.js";
import { askTournaments, tournamentRows } from "./list.js";
import { loaded, loadOwnStyle } from "./texts.js";

export async function showTournaments() {
  const [all] = await Promise.all([askTournaments(), loaded, loadOwnStyle()]);
  const section = (/** @type {string} */ title, /** @type {boolean} */ yours) => {
    const some = all.filter((each) => each.yours === yours);
    return some.length > 0 && h("section", {}, h("h3", {}, t(title)), tournamentRows(some));
  };
  const hold = () => attempt(showForm).then((shown) => shown && box.close());
  const box = dialog(
    t("web.tournaments"),
    h("p", { class: "quiet" }, t("tournament.hold.note")),
    h("button", { class: "primary", onclick: hold }, t("tournament.hold")),
    section("tournament.yours", true),
    section("tournament.listed", false),
  );
}

/** The card's own form for tournaments, or else the plain one. @param {string} game */
async function optionsForm(game) {
  const { tournament } = await cardOf(game);
  preferTexts(game);
  try {
    if (tournament) return { fields: await tournament.fields(), options: tournament.options };
  } catch (error) {
    logFailure(game, error);
  }
  /** @type {wire.api.GameInfo} */
  const { options } = await call("GET", `api/games/${game}/about`);
  return {
    fields: optionFields(game, options),
    options: (/** @type {FormData} */ data) => chosenOptions(data, options),
  };
}

/** @param {string} name */
const tick = (name) =>
  h(
    "label",
    { class: "switch" },
    h("input", { type: "checkbox", name: `tournament.${name}` }),
    t(`tournament.${name}.switch`),
  );

/** @param {string} title @param {import("../widgets/dom.js").Child[]} content */
const folded = (title, ...content) =>
  h("details", {}, h("summary", {}, t(title)), h("div", { class: "stack" }, ...content));

/** The fields that depend on the game, and how to read them. @param {wire.tournaments.Playable} playable */
async function gamePart({ game, systems, computers }) {
  const own = await optionsForm(game);
  const count = (/** @type {string} */ name, /** @type {number} */ value, /** @type {number} */ max) =>
    numberField(t(`tournament.${name}`), { name: `tournament.${name}`, value, min: 1, max, required: true });
  const [minutes, games] = [count("minutes", 20, 600), count("games_each", 1, 20)];
  const legend = t("tournament.system");
  const system = choice({ name: "tournament.system", legend, prefix: "tournament.system", values: systems });
  system.classList.add("systems");
  const fit = () => {
    const timed = Boolean(system.querySelector("[value=arena]:checked"));
    for (const part of [minutes, games]) {
      part.hidden = (part === minutes) !== timed;
      part.querySelector("input")?.toggleAttribute("disabled", part.hidden);
    }
  };
  system.addEventListener("change", fit);
  fit();
  const counts = computers.map((name) =>
    numberField(textOr(`computer.${name}`, name), {
      name: `tournament.computer.${name}`,
      value: 0,
      min: 0,
      max: 32,
    }),
  );
  const fields = [
    system,
    minutes,
    games,
    own.fields.length > 0 && folded("tournament.options", ...own.fields),
    counts.length > 0 && folded("tournament.computers", h("div", { class: "fields" }, ...counts)),
  ];
  const read = async (/** @type {FormData} */ data) => ({
    game,
    system: data.get("tournament.system"),
    minutes: Number(data.get("tournament.minutes")) || null,
    games: Number(data.get("tournament.games_each")) || 1,
    computers: computers.flatMap((name) => Array(Number(data.get(`tournament.computer.${name}`))).fill(name)),
    options: await own.options(data),
  });
  return { fields, read };
}

async function showForm() {
  /** @type {wire.tournaments.Playables} */
  const { games } = await call("GET", "api/tournaments/games");
  if (!games.length) return dialog(t("tournament.hold"), h("p", {}, t("tournament.no_game")));
  await Promise.all(games.map(({ game }) => cardOf(game))); // a game with no card is named by now
  const picker = select(
    "tournament.game",
    games.map(({ game }) => [game, gameName(game)]),
  );
  const holder = h("div", { class: "stack" });
  let part = await gamePart(games[0]);
  fill(holder, ...part.fields);
  const change = async () => {
    const at = picker.selectedIndex;
    const chosen = await gamePart(games[at]);
    if (at !== picker.selectedIndex) return;
    part = chosen;
    fill(holder, ...part.fields);
  };
  let changing = Promise.resolve(true);
  picker.addEventListener("change", () => {
    changing = attempt(change);
  });
  const create = async () => {
    if (!(await changing)) await change();
    const data = new FormData(element);
    const name = data.get("tournament.name");
    const [rated, listed] = [data.has("tournament.rated"), data.has("tournament.listed")];
    await signIn();
    const { code } = await call("POST", "api/tournaments", {
      ...(await part.read(data)),
      name,
      rated,
      listed,
    });
    location.assign(tournamentPage(code));
    await pause(PATIENCE); // the button stays busy until the next page has loaded
  };
  const element = form(
    t("tournament.create"),
    create,
    field(t("tournament.name"), h("input", { name: "tournament.name", maxlength: 60, ...VERBATIM })),
    field(t("tournament.game"), picker),
    holder,
    h("div", {}, tick("rated"), tick("listed")),
  );
  // A browser cannot point at a wrong value that is folded away.
  const unfold = (/** @type {any} */ { target }) => target.closest("details")?.setAttribute("open", "");
  element.addEventListener("invalid", unfold, { capture: true });
  element.classList.add("holding");
  return dialog(t("tournament.hold"), element);
}
