// The plain board: any game, drawn from the lines, grid and choices in its state.

import { signIn, token } from "../api.js";
import { hasCard } from "../games.js";
import { gameName, language, seatName, t, textOr } from "../text.js";
import { announce, attempt } from "../widgets/controls.js";
import { countdown } from "../widgets/countdown.js";
import { h, loadStyle, redraw, set } from "../widgets/dom.js";
import { play } from "../widgets/sound.js";
import { grid } from "./grid.js";

/** @typedef {import("../room/room.js").Room} Room */

const NAMES_SHOWN = 3;

export const styled = loadStyle(new URL("plain.css", import.meta.url).href);

/** @param {Room} room @param {string | wire.board.Phrase} text */
function read(room, text) {
  if (typeof text === "string") return text;
  const names = Object.entries(text.players ?? {}).map(([value, seat]) => [value, room.nameAt(seat)]);
  return textOr(text.key, text.key, { ...text.values, ...Object.fromEntries(names) });
}

/** @param {Room} room @param {boolean} yours */
function turnText(room, yours) {
  const { awaited = [], game } = room.state;
  if (yours) return t("web.your_turn");
  if (!awaited.length) return gameName(game);
  if (awaited.length > NAMES_SHOWN) return t("web.plain.awaited.many", { count: awaited.length });
  const names = new Intl.ListFormat(language).format(awaited.map((seat) => room.nameAt(seat)));
  return t("web.plain.awaited", { names });
}

/** @param {Room} room */
function playerRows(room) {
  const { seats, you, awaited = [] } = room.state;
  const taken = Object.keys(seats).filter((seat) => seats[seat]);
  return taken.map((seat) =>
    h(
      "li",
      { "aria-current": awaited.includes(seat) },
      h("b", {}, seatName(seat)),
      h("span", {}, room.nameAt(seat)),
      seat === you && h("small", {}, t("seat.you")),
      room.presence.away.includes(seat) && h("small", {}, t("seat.away")),
    ),
  );
}

/** Its buttons outlast the states, so that the focus stays. @param {(move: unknown, button: HTMLElement) => void} choose */
function choiceList(choose) {
  const attributes = { class: "plain-choices", role: "group", "aria-label": t("web.plain.choices") };
  const element = h("div", { ...attributes, tabindex: -1 });
  /** @type {HTMLButtonElement[]} */
  const buttons = [];
  /** @type {{label: string, move: unknown}[]} */
  let choices = [];
  let lastFocused = 0;

  /** @param {typeof choices} offered @param {boolean} active */
  function show(offered, active) {
    choices = offered;
    const focused = element.contains(document.activeElement);
    for (const button of buttons.splice(choices.length)) button.remove();
    for (const [place, { label }] of choices.entries()) {
      buttons[place] ??= element.appendChild(
        h("button", {
          onclick: () => choose(choices[place].move, buttons[place]),
          onfocus: () => (lastFocused = place),
        }),
      );
      redraw(set(buttons[place], { "aria-disabled": !active }), label, () => [label]);
    }
    // With no choices, as in a rival's turn, the list holds the focus until they are back.
    if (focused) (buttons[lastFocused] ?? buttons.at(-1) ?? element).focus({ preventScroll: true });
  }
  return { element, show };
}

/** Why there is nothing to draw. @param {string} game */
function noBoard(game) {
  if (!hasCard(game)) return [h("p", {}, t("web.no_board"))];
  return [
    h("p", {}, t("web.board_failed")),
    h("button", { onclick: () => location.reload() }, t("web.again")),
  ];
}

/** @param {Room} room */
export function board(room) {
  const yours = () => Boolean(room.state.you && room.state.awaited?.includes(room.state.you));
  const [turn, clock] = [h("span", { role: "status" }), countdown(room, () => yours() && play("tick"))];
  const status = h("p", { class: "status" }, turn, clock);
  const players = h("ul", {
    class: "plain-players",
    tabindex: room.party && 0,
    "aria-label": t("web.seats"),
  });
  const [lines, next] = [h("div", { class: "plain-lines" }), h("div", { class: "plain-next stack" })];
  const [squares, choices] = [grid(choose), choiceList(choose)];
  const frame = h("div", { class: "plain-frame" }, squares.element);
  const element = h(
    "div",
    { class: "plain" },
    status,
    players,
    h("div", { class: "plain-table panel" }, lines, frame, choices.element),
    next,
  );
  let sending = false;
  /** @type {string[] | undefined} */
  let said;

  /** @param {unknown} move @param {HTMLElement} button */
  async function choose(move, button) {
    if (sending || !room.can("move")) return;
    sending = true;
    button.classList.add("sent");
    show();
    const send = async () => {
      if (!token()) await signIn(); // a watcher of a board whose controls are open to all
      await room.link.command("move", { move });
    };
    await attempt(send);
    sending = false;
    button.classList.remove("sent");
    show();
  }

  function show() {
    const { board, game, result, seats, you, awaited } = room.state;
    const mayMove = room.can("move");
    room.setTurn(yours());
    set(status, { hidden: Boolean(result) }).classList.toggle("yours", yours());
    const words = turnText(room, yours());
    redraw(turn, words, () => [words]);
    clock.show();
    redraw(players, [seats, you, awaited, room.presence.away], () => playerRows(room));

    const texts = board?.lines?.map((line) => read(room, line)) ?? [];
    redraw(lines, board ? texts : null, () =>
      board ? texts.map((text) => h("p", {}, text)) : noBoard(game),
    );
    for (const text of texts) if (said && !said.includes(text)) announce(text);
    said = texts;
    element.classList.toggle("may-move", mayMove);
    element.classList.toggle("to-move", mayMove && (yours() || !awaited?.length));
    frame.hidden = !board?.grid?.length;
    squares.show(board?.grid ?? [], mayMove && !sending);
    const offered = board?.choices?.map(({ label, move }) => ({ label: read(room, label), move }));
    choices.show(offered ?? [], mayMove && !sending);

    const ended = result && !next.querySelector(".ending");
    redraw(next, [result, room.can("start")], () => [
      result && room.ending(),
      room.can("start") &&
        h("button", { class: "primary", onclick: () => room.send("start") }, t("web.plain.go_on")),
    ]);
    if (ended) next.scrollIntoView({ block: "nearest" });
  }
  return Object.assign(element, { show });
}
