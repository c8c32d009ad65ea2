// The part of the form that takes a host's own words: pasted, from a file, or kept from another day.

import { call, Refusal, signIn } from "../../../api.js";
import { field, h } from "../../../kit.js";
import { explain } from "../../../text.js";
import { VERBATIM } from "../../../widgets/controls.js";
import { base64, fileField, MAX_FILE_MB } from "../../../widgets/files.js";
import { canKeep, keep, keptField } from "./kept.js";
import { previewPanel } from "./preview.js";
import { loadListTexts, say } from "./texts.js";

/** @typedef {import("./preview.js").Picks} Picks */

/** A pause in typing, in milliseconds. */
const PAUSE = 400;

/** @param {string} name @param {string} bytes In Base64. */
function asFiles(name, bytes) {
  const transfer = new DataTransfer();
  if (bytes) transfer.items.add(new File([Uint8Array.from(atob(bytes), (char) => char.charCodeAt(0))], name));
  return transfer.files;
}

/** @param {() => void} changed Hears when a list is given, read or taken away. */
export async function ownList(changed) {
  await loadListTexts();
  /** @type {Picks} */
  let picks = {};
  let [timer, firstLine, restoring, typing] = [0, "", false, false];
  /** How many words the list has, or 0 until that is known. */
  let count = 0;
  /** @type {ReturnType<typeof read> | undefined} */
  let latest;

  const words = h("textarea", { rows: 4, ...VERBATIM, oninput: typed });
  const file = fileField(say("file", { limit: MAX_FILE_MB }));
  const pasted = field(say("paste"), words);
  const panel = previewPanel((change) => start(change.sheet ? change : { ...picks, ...change }));
  const kept = keptField((list) => {
    restoring = true;
    words.value = list?.source.words ?? "";
    file.take(asFiles(list?.fileName ?? "", list?.source.file ?? ""));
    restoring = false;
    panel.tell(say("reading"));
    start(list?.picks ?? {});
  });
  const parts = h("div", { class: "stack" }, kept.element, pasted, file.element, panel.element);
  const details = h("details", { open: !kept.element.hidden }, h("summary", {}, say("own")), parts);
  file.input.addEventListener("input", () => {
    if (restoring) return;
    kept.clear();
    panel.tell(file.input.value && say("reading"));
    start({});
  });

  const given = () => Boolean(file.input.value || words.value.trim());
  const topLine = () => words.value.trimStart().split("\n", 1)[0];

  /** @param {InputEvent} event */
  function typed(event) {
    typing = !event.inputType?.startsWith("insertFrom");
    kept.clear();
    // Mending a word keeps what was picked, and another list starts afresh.
    start(topLine() === firstLine ? picks : {}, PAUSE);
  }

  /** @param {Picks} chosen */
  function start(chosen, wait = 0) {
    [picks, firstLine, latest, count] = [chosen, topLine(), undefined, 0];
    pasted.hidden = Boolean(file.input.value);
    clearTimeout(timer);
    if (given()) timer = setTimeout(refresh, wait);
    else panel.tell();
    changed();
  }

  async function read() {
    const upload = file.input.files?.[0];
    let asked = picks;
    const source = upload ? { file: await base64(upload) } : { words: words.value };
    await signIn();
    /** @returns {Promise<wire.hangman.Preview>} */
    const preview = () => call("POST", "api/games/hangman/preview", { ...source, ...asked });
    let seen = await preview();
    if (seen.suggested_clues && !asked.column) {
      asked = { ...asked, column: seen.column, clue_column: seen.suggested_clues };
      seen = await preview();
    }
    const name = upload?.name ?? seen.words.slice(0, 3).join(", ");
    return {
      source,
      picks: asked,
      seen,
      name: seen.sheet ? `${name}: ${seen.sheets[seen.sheet - 1]}` : name,
    };
  }

  async function refresh() {
    latest = read();
    const mine = latest;
    try {
      const { source, seen, picks: used } = await mine;
      if (latest !== mine) return;
      picks = used;
      panel.show(seen, picks, say(canKeep(source) ? "will_keep" : "too_large"));
      count = seen.count;
      changed();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (latest !== mine) return;
      if (error.problem.cause === "no_such_column") return start({}); // it has been edited away
      latest = undefined; // so that it is asked again, should the link have been down
      panel.tell(explain(error.problem), true);
    }
    if (!typing || document.activeElement !== words) panel.element.scrollIntoView({ block: "nearest" });
  }

  return {
    element: h("fieldset", {}, details),
    given,
    count: () => count,
    /** @param {FileList} files */
    take(files) {
      details.open = true;
      file.take(files);
    },
    /** The options for a room. The list is kept for another day. */
    async options() {
      const { source, picks, seen, name } = await (latest ?? read());
      count = seen.count;
      if (count) keep({ name, fileName: file.input.files?.[0]?.name, count, source, picks });
      return { ...source, ...picks, language: seen.language ?? undefined };
    },
  };
}
