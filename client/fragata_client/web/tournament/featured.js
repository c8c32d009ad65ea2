// The featured game: the best placed that is under way, then the next when it ends or stands still.

import { t } from "../text.js";
import { WatchedRoom } from "../watch/watched-room.js";
import { fill, h } from "../widgets/dom.js";

/** With no move for this long, another game is more worth showing. */
const STILL_FOR = 20_000;

/** @param {import("./feed.js").Feed} feed */
export function featuredGame(feed) {
  const waiting = h("p", { class: "quiet" }, t("tournament.no_games"));
  const element = h("section", { class: "panel featured", "aria-label": t("tournament.live") }, waiting);
  /** The games that have had their turn, the latest last. @type {string[]} */
  let shown = [];
  /** @type {WatchedRoom | undefined} */
  let watched;
  let [ended, seq, movedAt] = [true, 0, 0];

  function choose() {
    // To watch one's own game would count as having come to it.
    const games = feed.state.games.filter(
      ({ code }) => code !== feed.state.your_game && code !== watched?.code,
    );
    const live = games.filter(({ status }) => status === "playing");
    const longestAgo = live.sort((a, b) => shown.indexOf(a.code) - shown.indexOf(b.code))[0];
    if (longestAgo || !ended) return longestAgo;
    // Computers finish in a moment, so theirs are mostly shown afterwards. In a called-off game nobody scored.
    const latest = games.find(({ points }) => points?.some(Boolean));
    return latest && !shown.includes(latest.code) ? latest : undefined;
  }

  function show() {
    if (watched && (watched.behind || watched.state?.result || watched.state?.seq !== seq))
      [seq, movedAt] = [watched.state?.seq ?? 0, Date.now()];
    const game = (ended || Date.now() > movedAt + STILL_FOR) && choose();
    if (!game) return;
    watched?.close();
    [ended, movedAt, shown] = [
      false,
      Date.now(),
      [...shown.slice(-100).filter((code) => code !== game.code), game.code],
    ];
    watched = new WatchedRoom(game.code, () => {
      ended = true;
      show();
    });
    fill(element, watched.element);
  }

  const timer = setInterval(show, 2000);
  function close() {
    clearInterval(timer);
    watched?.close();
  }
  return Object.assign(element, { show, close });
}
