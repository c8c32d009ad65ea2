// Who waits for a quick match, each one tap away.

import { call, roomPage, server, signIn } from "../api.js";
import { saved, savedInTab } from "../saved.js";
import { gameName, t, textOr } from "../text.js";
import { attempt, quietly } from "../widgets/controls.js";
import { h, redraw } from "../widgets/dom.js";

/**
 * The code of the room that the server seats us in. The options are kept for the page that waits there.
 * @param {string} game @param {object} options @param {string} [room]
 * @returns {Promise<string>}
 */
export async function askForMatch(game, options, room) {
  const { code } = await call("POST", "api/quick", { game, options, room });
  if (code !== room) saved.set("quick", { code, options });
  return code;
}

/** @param {string} game @param {object} options @param {string} name */
export async function beginSearch(game, options, name) {
  await signIn(name);
  location.assign(roomPage(await askForMatch(game, options)));
}

/** However this tab came back from a search, the seat that it held there is given up. */
export async function endSearch() {
  const code = savedInTab.get("searching");
  savedInTab.set("searching", null);
  // If this fails, the server still pairs nobody with someone who is not there.
  if (code) await quietly(() => call("DELETE", `api/quick/${code}`));
}

/** What tells a game's pools apart, if it has several. @param {string} game @param {wire.api.Search["options"]} options */
export const poolName = (game, options) =>
  [gameName(game), textOr(`${game}.pool`, "", options)].filter(Boolean).join(" · ");

/** @param {(search: wire.api.Search) => unknown} join @param {string} [only] A game. */
export function searchList(join, only) {
  const list = h("ul", { class: "rooms" });
  const element = h("section", { class: "searches", hidden: true }, h("h2", {}, t("quick.others")), list);
  let joining = false;
  /** @param {wire.api.Search} search */
  const row = (search) => {
    const onclick = async () => {
      if (joining) return;
      joining = true;
      await attempt(() => join(search));
      joining = false;
    };
    const words = h(
      "span",
      {},
      h("strong", {}, search.names.join(" · ")),
      h("small", {}, poolName(search.game, search.options)),
    );
    return h(
      "li",
      {},
      h("button", { type: "button", onclick }, words, h("span", { class: "tag" }, t("quick.join"))),
    );
  };
  async function refresh() {
    /** @type {wire.api.Search[]} */
    const waiting = (await call("GET", "api/quick")).waiting;
    const others = waiting.filter(
      ({ game, yours }) => !yours && server.games.includes(game) && game === (only ?? game),
    );
    element.hidden = !others.length;
    redraw(list, others, () => others.map(row));
  }
  return { element, refresh };
}
