// The lobby's form for a new game.

import { call } from "../../api.js";
import { choice, field, fill, h, language, select, set, t } from "../../kit.js";
import { saved } from "../../saved.js";
import { onDrop } from "../../widgets/files.js";
import { ownList } from "./list/own-list.js";
import { categoryName } from "./word.js";

/**
 * Options in one line, with room below for a note on the chosen one.
 * @param {string} name @param {string[]} values
 */
function explained(name, values, chosen = values[0]) {
  const element = choice({ name, legend: t(`hangman.${name}`), prefix: name, values, chosen, notes: false });
  element.append(h("small", { "aria-live": "polite" }));
  return element;
}

const picked = (/** @type {Element} */ group) => group.querySelector(":checked")?.getAttribute("value");

/** @param {HTMLElement} group Made by `explained`. @param {string} key */
function explain(group, key) {
  const note = /** @type {Element} */ (group.lastElementChild);
  if (note.textContent !== t(key)) note.textContent = t(key); // or a screen reader would repeat it
}

/** The list of the form that is open. @type {Awaited<ReturnType<typeof ownList>> | undefined} */
let inForm;

const HOSTS = "hangmanHosts";
const TURN_SECONDS = [10, 20, 30, 60, 120];
const PARTY_ROUNDS = 5;

/** If none are typed. A short list has a round for each word. @param {boolean} single A game alone, or a bonus run. */
const usualRounds = (single) => (single ? 1 : Math.min(PARTY_ROUNDS, inForm?.count() || PARTY_ROUNDS));

function turnLimit() {
  const limits = TURN_SECONDS.map((count) => [`${count}`, t("hangman.seconds", { count })]);
  return select("turn_seconds", [...limits, ["none", t("hangman.no_limit")]], "60");
}

/** @param {boolean} solo */
export async function gameFields(solo) {
  /** @type {wire.hangman.Catalogue} */
  const { categories } = await call("GET", "api/games/hangman");
  const languages = ["es", "en"].map((each) => [each, t(`language.${each}`)]);
  const wordLanguage = select("language", languages, language);
  const category = h("select", { name: "category" });
  const listCategories = () => {
    const chosen = category.value;
    const options = categories[wordLanguage.value].map((id) => new Option(categoryName(id), id));
    options.sort((one, other) => one.text.localeCompare(other.text, language));
    fill(category, new Option(t("category.any"), ""), ...options);
    category.value = categories[wordLanguage.value].includes(chosen) ? chosen : "";
  };
  listCategories();
  wordLanguage.addEventListener("change", listCategories);

  const list = await ownList(update);
  const ownWords = list.element;
  inForm = list;
  const party = explained("party", ["race", "together", "setter"]);
  const mode = explained("mode", ["normal", "bonus", "crazy"]);
  const difficulty = explained("difficulty", ["easy", "medium", "hard"]);
  const rounds = h("input", { type: "number", name: "rounds", min: 1, max: 100 });
  // Remembered, or next lesson's projector would show the teacher's own keyboard.
  const hosts = h("input", { type: "checkbox", name: "host", checked: saved.get(HOSTS) === true });
  hosts.addEventListener("change", () => saved.set(HOSTS, hosts.checked));
  const tick = h("label", {}, hosts, t("hangman.web.host"));
  const time = field(t("hangman.turn_time"), turnLimit());
  const host = h("fieldset", { class: "fields hangman-host" }, tick, time);
  const builtIn = [field(t("hangman.language"), wordLanguage), field(t("hangman.category"), category)];
  const drawn = h("small");
  const element = h(
    "div",
    { class: "stack hangman-form" },
    !solo && party,
    !solo && host,
    mode,
    difficulty,
    h("div", { class: "fields" }, ...builtIn, field(t("hangman.rounds"), rounds)),
    ownWords,
    drawn,
  );

  // What does not apply is disabled, so that it keeps its value but is not sent.
  function update() {
    const [race, setter] = ["race", "setter"].map((each) => !solo && picked(party) === each);
    ownWords.hidden = ownWords.disabled = setter;
    mode.hidden = mode.disabled = setter || race;
    time.children[0].textContent = t(race ? "hangman.word_time" : "hangman.turn_time");
    category.disabled = setter || list.given();
    for (const part of builtIn) part.hidden = !setter && list.given();
    // Difficulty chooses the words only when they are drawn one by one from the game's own lists.
    const errorsOnly = setter || list.given() || (!mode.disabled && picked(mode) === "crazy");
    explain(party, `party.${picked(party)}.note`);
    explain(mode, `mode.${picked(mode)}.note`);
    explain(difficulty, `difficulty.${picked(difficulty)}.${errorsOnly ? "errors" : "note"}`);
    const bonus = !mode.disabled && picked(mode) === "bonus";
    rounds.placeholder = String(setter ? PARTY_ROUNDS : usualRounds(solo || bonus));
    const played = Number(rounds.value || rounds.placeholder);
    drawn.hidden = setter || bonus || played >= list.count();
    drawn.textContent = t("hangman.later.drawn", { count: played });
  }
  /** @param {Event} event @param {DataTransfer | null} data */
  function take(event, data) {
    if (!data?.files.length) return;
    event.preventDefault();
    list.take(data.files);
  }
  onDrop(element, take, () => !ownWords.disabled);
  update();
  return [set(element, { oninput: update, onpaste: (event) => take(event, event.clipboardData) })];
}

/** @param {FormData} form */
export async function gameOptions(form) {
  const given = (/** @type {string} */ name) => [name, form.get(name) || undefined];
  const seconds = form.get("turn_seconds");
  const own = form.get("party") !== "setter" && inForm?.given() && (await inForm.options());
  const single = !form.get("party") || form.get("mode") === "bonus";
  return {
    ...Object.fromEntries(["party", "mode", "difficulty", "language", "category"].map(given)),
    rounds: Number(form.get("rounds")) || (own ? usualRounds(single) : undefined),
    turn_seconds: seconds === "none" ? null : Number(seconds) || undefined,
    ...own,
  };
}
