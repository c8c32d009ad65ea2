// The form for a new board, in the lobby and in a room.

import { call, signIn } from "../../api.js";
import { choice, field, fill, h, select, set, t } from "../../kit.js";
import { numberField } from "../../widgets/controls.js";
import { base64, fileField, MAX_FILE_MB } from "../../widgets/files.js";
import { byKind, library, patternName } from "./controls/library.js";
import { preview } from "./parts.js";

/** The most that a room unpacks, in bytes. */
const MAX_UNPACKED = 36e6;
const SOUP_SIDE = 64;

/** A file that is too large is gzipped, so that a large board's download loads again. @param {Blob} file */
export async function encoded(file) {
  const tooLarge = "life.web.file_too_large";
  if (file.size <= MAX_FILE_MB * 1e6 || file.size > MAX_UNPACKED) return base64(file, tooLarge);
  const gzipped = new Response(file.stream().pipeThrough(new CompressionStream("gzip")));
  return base64(await gzipped.blob().catch(() => file), tooLarge);
}

/** A file's cells, as the server reads them. @param {Blob} file @returns {Promise<import("./types.js").Shape>} */
export async function shapeOf(file) {
  await signIn();
  return call("POST", "api/games/life/preview", { file: await encoded(file) });
}

/** @param {wire.life.LibraryPattern[]} patterns */
function patternPicker(patterns) {
  const groups = byKind(patterns).map(({ title, members }) =>
    h("optgroup", { label: title }, ...members.map((each) => new Option(patternName(each), each.id))),
  );
  const [menu, picture] = [h("select", { name: "library" }, ...groups), h("div")];
  const show = () =>
    fill(picture, ...patterns.filter(({ id }) => id === menu.value).map((each) => preview(each)));
  menu.value = (patterns.find(({ kind }) => kind === "gun") ?? patterns[0]).id;
  show();
  return h(
    "div",
    { class: "life-picker" },
    field(t("life.web.source.library"), set(menu, { onchange: show })),
    picture,
  );
}

/** @param {{rows: number | null, cols: number | null, edges: string}} usual The board to suggest. */
export async function boardFields(usual) {
  const { patterns, max_side: max } = await library();
  const automatic = t("life.web.automatic");
  /** A pattern or a file brings its own size and edges. On the plane only a soup has a size. */
  const frame = (own = false, soup = false) => {
    const sides = /** @type {const} */ (["rows", "cols"]).map((name) => {
      const value = Math.min(max, usual[name] ?? SOUP_SIDE);
      const given = own ? { placeholder: automatic } : { value, required: true };
      return numberField(t(`life.${name}`), { name, min: 1, max, ...given });
    });
    const edges = ["none", "dead", "wrap"].map((each) => [each, t(`edges.${each}`)]);
    const menu = own ? select("edges", [["", automatic], ...edges]) : select("edges", edges, usual.edges);
    const size = h("div", { class: "fields" }, ...sides);
    const onchange = () => {
      size.hidden = menu.value === "none" && !soup;
      for (const input of size.querySelectorAll("input")) input.disabled = size.hidden;
    };
    onchange();
    const hint = own ? [h("small", {}, t("life.web.automatic.note"))] : [];
    return [field(t("life.edges"), set(menu, { onchange })), size, ...hint];
  };
  const chance = h(
    "div",
    { class: "fields" },
    numberField(`${t("life.density")} (%)`, {
      name: "density",
      min: 0,
      max: 100,
      step: "any",
      value: 30,
      required: true,
    }),
    numberField(t("life.seed"), {
      name: "seed",
      min: 0,
      max: 2 ** 32 - 1,
      placeholder: t("life.web.any_seed"),
    }),
  );
  const file = fileField(t("life.web.file"), true).element;
  /** @type {Record<string, Node[]>} */
  const sources = {
    random: [chance, ...frame(false, true)],
    empty: [h("input", { type: "hidden", name: "density", value: 0 }), ...frame()],
    library: [patternPicker(patterns), ...frame(true)],
    file: [file, h("small", {}, t("life.web.file_hint", { limit: MAX_FILE_MB })), ...frame(true)],
  };
  const details = h("div", { class: "stack" }, ...sources.random);
  const values = Object.keys(sources);
  const source = choice({
    name: "source",
    legend: t("life.web.source"),
    prefix: "life.web.source",
    values,
    notes: false,
  });
  source.classList.add("life-sources");
  return [set(source, { onchange: (event) => fill(details, ...sources[event.target.value]) }), details];
}

/** @param {FormData} form */
export async function boardOptions(form) {
  const number = (/** @type {string} */ name, unit = 1) =>
    form.get(name) ? Number(form.get(name)) / unit : undefined;
  const file = form.get("file");
  return {
    rows: number("rows"),
    cols: number("cols"),
    density: number("density", 100),
    seed: number("seed"),
    edges: form.get("edges") || undefined,
    endless: true,
    library: form.get("library") ?? undefined,
    file: file instanceof Blob ? await encoded(file) : undefined,
  };
}
