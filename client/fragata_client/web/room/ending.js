// What a finished game shows: the result, the rating, and the rematch.

import { call, roomPage, root } from "../api.js";
import { language, nameOf, seatName, signed, t } from "../text.js";
import { announce, attempt, iconButton } from "../widgets/controls.js";
import { fill, h, redraw, set } from "../widgets/dom.js";
import { play } from "../widgets/sound.js";

/** @typedef {import("./room.js").Room} Room */

/** @param {Pick<import("../types.js").State, "result" | "you" | "seats" | "kind">} game */
export function verdictOf({ result, you, seats, kind }) {
  if (result?.reason === "abandoned" && !result.winner) return t("web.called_off");
  // With nobody to draw with, a game that has no winner has only ended.
  const drawn = kind === "duel" || kind === "table" || Object.keys(result?.ranks ?? {}).length > 1;
  if (!result?.winner) return t(drawn ? "result.draw" : "web.finished");
  if (you && (result.winner === you || kind !== "party"))
    return t(result.winner === you ? "result.won" : "result.lost");
  return t("result.winner", { name: nameOf(seats[result.winner]) });
}

/** The score of a series, with the players' names. @param {Room} room */
export function seriesOf(room) {
  const { seats, wins } = room.state;
  const taken = Object.keys(seats).filter((seat) => seats[seat]);
  const scores = taken.map((seat) => `${room.nameAt(seat)} ${wins?.[seat]}`);
  return t("rematch.score", { score: scores.join(" – ") });
}

/** What the rematch button says and does for this person, if they have one. @param {Room} room */
function rematchOffer(room) {
  const { rematch = [], you } = room.state;
  if (!room.can("rematch")) return null;
  if (!(you && room.rivals)) return { label: "rematch.again", wanted: true };
  if (!rematch.length) return { label: "rematch.ask", wanted: true };
  if (rematch.includes(you)) return { label: "rematch.cancel", wanted: false };
  return { label: "rematch.accept", wanted: true };
}

/** @param {Room} room */
const leftToHost = (room) =>
  Boolean(room.party && room.state.rematch && room.state.you && !room.can("rematch"));

/** Who wants a rematch, or has left and so cannot agree to one. @param {Room} room */
export function rematchNote(room) {
  const { rematch, you, next, seats, kind } = room.state;
  if (next || !rematch) return null;
  if (leftToHost(room)) return t("rematch.by_host");
  const others = Object.keys(seats).filter((seat) => seats[seat] && seat !== you);
  const here = others.filter((seat) => !room.presence.away.includes(seat));
  const asked = Boolean(you && rematch.includes(you));
  /** @param {string[]} some */
  const names = (some) => new Intl.ListFormat(language).format(some.map((seat) => room.nameAt(seat)));
  // A table goes on without the absent, so they matter only when nobody else is left.
  if (you && room.rivals && others.length && !here.length)
    return t(asked ? "rematch.left_waiting" : "rematch.left", { name: room.nameAt(others[0]) });
  if (!rematch.length) return null;
  if (!asked && rematch.length > 1) return t("rematch.ready", { names: names(rematch) });
  if (!asked) return t("rematch.asked", { name: names(rematch) });
  if (kind !== "table") return t("rematch.waiting");
  const awaited = here.filter((seat) => !(seats[seat]?.computer || rematch.includes(seat)));
  return awaited.length ? t("rematch.waiting_for", { names: names(awaited) }) : null;
}

/** Everyone's place, when the verdict does not say it all. @param {Room} room */
function ranking(room) {
  const { result, seats, you } = room.state;
  const ranks = Object.entries(result?.ranks ?? {}).sort((a, b) => a[1] - b[1]);
  if (ranks.length <= 2) return null;
  const rows = ranks.map(([seat, rank]) =>
    h(
      "li",
      {},
      h("b", {}, `${rank}. `),
      seats[seat] ? room.nameAt(seat) : seatName(seat),
      seat === you && h("span", { class: "tag" }, t("seat.you")),
    ),
  );
  return h("ul", { class: "ranks", tabindex: 0, "aria-label": t("web.ranks") }, ...rows);
}

/** The new rating, if this is the last game that changed it. @param {import("../types.js").State} state */
async function ratingNote({ code, game }) {
  const [me, history] = await Promise.all([call("GET", "api/me"), call("GET", "api/me/history")]);
  const last = history.rooms.find((/** @type {any} */ room) => room.rating_change != null);
  if (last?.code !== code) return null;
  return t("rating.change", { rating: me.ratings[game].rating, change: signed(last.rating_change) });
}

/**
 * A board draws its ending once, so the parts that go on changing are kept here and `show` updates them.
 * @param {Room} room
 */
export function endings(room) {
  const [rating, series] = [h("span"), h("span", { class: "series" })];
  const figures = h("p", { class: "figures", role: "status" }, rating, series);
  const note = h("p", { class: "asked", role: "status" });
  const again = h("button", { onclick: () => room.send("rematch", { wanted: rematchOffer(room)?.wanted }) });
  const follow = h("a", { class: "button primary" }, t("rematch.go"));
  /** Where a tournament says what comes next. */
  const onward = h("div", { class: "stack onward" });
  const home = h("a", { href: root.href }, t("web.home"));

  function show() {
    const { next, wins } = room.state;
    const offer = next ? null : rematchOffer(room);
    const games = Object.values(wins ?? {}).reduce((sum, count) => sum + count, 0);
    redraw(series, wins, () => [games > 1 && seriesOf(room)]);
    redraw(note, rematchNote(room), () => [rematchNote(room)]);
    set(again, { hidden: !offer, class: offer?.wanted && "primary" });
    redraw(again, offer, () => [offer && t(offer.label)]);
    set(follow, { hidden: !next, href: next && roomPage(next) });
    home.className = offer || next || leftToHost(room) ? "button" : "button primary";
  }

  /** @param {string} verdict @param {string} reason @param {Element} [places] */
  function draw(verdict, reason, places) {
    const { result, you, rated } = room.state;
    announce(`${verdict} ${reason}`);
    if (you && result?.winner === you) play("win");
    else if (you && result?.winner && !room.party) play("lose");
    if (you && rated && !rating.textContent) attempt(async () => fill(rating, await ratingNote(room.state)));
    show();
    const record = iconButton("download", t("web.record"), () => room.downloadRecord());
    return h(
      "section",
      { class: "ending" },
      h("h2", {}, verdict),
      h("p", {}, reason),
      places ?? ranking(room),
      figures,
      note,
      again,
      follow,
      room.state.tournament ? onward : h("div", { class: "ways" }, home, record),
    );
  }
  return { draw, show, onward };
}
