// The lobby's small boards. One socket brings them all, and only while they can be seen.

import { roomPage, root, server } from "../api.js";
import { Link } from "../room/connection.js";
import { gameName, t } from "../text.js";
import { fill, h } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";

/** @typedef {import("../types.js").State} State */

/** @param {State} first */
function tile({ code, game }) {
  const name = h("span", { class: "quiet" }, gameName(game));
  const element = h("a", { href: roomPage(code) }, name);
  const picture = import("./picture.js").then(({ Picture }) => Picture.of(game));
  /** @param {State} state */
  async function show(state) {
    const shown = await picture;
    shown.draw(state);
    if (element.firstChild === name) name.before(shown.element);
  }
  return { element, show };
}

/** @param {HTMLElement} section Empty and hidden. @param {HTMLElement} place Where on the page it will appear. */
export function showLiveGames(section, place) {
  const boards = h("div", { class: "live-boards" });
  const href = new URL("watch", root).href;
  const follow = h("a", { class: "button follow-best", href }, icon("eye"), t("watch.best"));
  fill(section, h("h2", {}, t("watch.now")), follow, boards);
  /** @type {Map<string, ReturnType<typeof tile>>} */
  const tiles = new Map();

  /** A board keeps its place while its game is on offer, so that none moves from under a finger. @param {State[]} games */
  function show(games) {
    const gone = [...tiles].filter(([code]) => !games.some((game) => game.code === code));
    for (const game of games) {
      const shown = tiles.get(game.code) ?? tile(game);
      if (!tiles.has(game.code)) boards.insertBefore(shown.element, gone[0]?.[1].element ?? null);
      if (!tiles.has(game.code)) forget(gone.shift());
      tiles.set(game.code, shown);
      shown.show(game).catch((error) => shown.element.isConnected && console.warn(error));
    }
    gone.forEach(forget);
    section.hidden = !games.length;
    follow.hidden = games.every((game) => game.kind === "shared");
  }

  /** @param {[string, ReturnType<typeof tile>] | undefined} entry */
  function forget(entry) {
    entry?.[1].element.remove();
    tiles.delete(entry?.[0] ?? "");
  }

  /** @type {Link | null} */
  let link = null;
  let inSight = false;
  function listen() {
    const wanted = inSight && !document.hidden;
    if (wanted === Boolean(link)) return;
    link?.close();
    const message = (/** @type {{type: string, games: State[]}} */ { type, games }) =>
      type === "live" && show(games.filter(({ game }) => server.games.includes(game)));
    // The lobby's lists tell of a server that is down.
    link = wanted
      ? new Link("live", { message, link: () => {}, ended: () => show([]) }, "api/live/ws")
      : null;
  }
  new IntersectionObserver(
    (entries) => {
      inSight = entries[entries.length - 1].isIntersecting;
      listen();
    },
    { rootMargin: "200px" },
  ).observe(place);
  document.addEventListener("visibilitychange", listen);
}
