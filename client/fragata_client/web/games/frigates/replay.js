// A finished game, turn by turn, compared with best play.

import { call, roomPage } from "../../api.js";
import { fill, h, onKeys, redraw, set, t } from "../../kit.js";
import { rematchNote } from "../../room/ending.js";
import { attempt, iconButton } from "../../widgets/controls.js";
import { loadStyle } from "../../widgets/dom.js";
import { inWords, plate, roomAt } from "./battle/captains.js";
import { mistakeMark, mistakeWords, onTheEnd, onTheStart, onTurn } from "./battle/commentary.js";
import { askToTry, canTry } from "./battle/practice.js";
import { Chart } from "./chart.js";
import { enemyOf, SEATS, stepsOf } from "./rules.js";

export const styled = loadStyle(new URL("replay.css", import.meta.url).href);

export class Replay extends HTMLElement {
  /** @type {wire.frigates.Review | undefined} */
  #review;
  /** 0 is the start, then come the turns, and last the end. */
  #place = 0;
  #chart = new Chart();
  /** The newest step; an older one that is still being played back draws nothing after it. */
  #step = 0;
  #sailing = Promise.resolve();
  #plates = h("div", { class: "plates" });
  #comment = h("div", { class: "comment", tabindex: 0, role: "status" });
  #turns = h("div", { class: "turns", role: "group", "aria-label": t("frigates.log") });
  #back = iconButton("back", t("frigates.web.back"), () => this.#go(this.#place - 1));
  #forward = iconButton("on", t("frigates.web.on"), () => this.#go(this.#place + 1));
  #mistake = h(
    "button",
    { onclick: () => this.#nextMistake() },
    mistakeMark(),
    t("frigates.web.next_mistake"),
  );
  #try = h("button", { class: "primary", onclick: () => this.#tryIt() }, t("review.try"));
  #rematch = h("div", { class: "offer", role: "status" });

  /** @param {import("../../kit.js").Room} room @param {() => void} onLeave Goes to the result. */
  constructor(room, onLeave) {
    super();
    this.room = room;
    const result = h("button", { onclick: onLeave }, t("frigates.web.result"));
    const record = iconButton("download", t("web.record"), () => room.downloadRecord());
    const controls = h(
      "div",
      { class: "helm" },
      this.#rematch,
      h("div", { class: "steps", "data-repeats": true }, this.#back, this.#mistake, this.#forward),
      h("div", { class: "ways" }, this.#try, result, record),
      h("small", { class: "for-keyboard" }, t("frigates.web.keys")),
    );
    this.className = "duel";
    this.append(this.#plates, this.#chart.element, this.#comment, this.#turns, controls);
    onKeys(
      this,
      (key) => {
        const place = { ArrowLeft: this.#place - 1, ArrowRight: this.#place + 1, Home: 0, End: Infinity }[
          key
        ];
        if (place !== undefined) this.#go(place);
        else if (key === "m") this.#nextMistake();
        return place !== undefined || key === "m";
      },
      ["ArrowLeft", "ArrowRight"],
    );
    this.#drawShips(room.state.view.ships);
    this.#ask();
  }

  show() {
    const { next, rematch = [], you } = this.room.state;
    const asker = rematch.find((seat) => seat !== you);
    this.room.setTurn(false);
    const note = rematchNote(this.room);
    redraw(this.#rematch, [next, asker, note], () => {
      if (next) return [h("a", { href: roomPage(next) }, t("rematch.go"))];
      if (!asker) return [you && rematch.includes(you) && h("p", {}, note)];
      const onclick = () => this.room.send("rematch");
      return [
        h("p", {}, t("rematch.asked", { name: this.room.nameAt(asker) })),
        you && h("button", { class: "primary", onclick }, t("rematch.accept")),
      ];
    });
  }

  async #ask() {
    fill(this.#comment, h("p", {}, t("review.working")));
    for (const button of [this.#back, this.#forward, this.#mistake, this.#try]) button.ariaDisabled = "true";
    const again = h("button", { onclick: () => this.#ask() }, t("web.again"));
    await attempt(
      async () => {
        this.#review = await call("GET", `api/rooms/${this.room.state.code}/ask/review`);
        this.#listTurns();
        this.#go(0);
      },
      (why) => fill(this.#comment, h("p", { class: "problem" }, why), again),
    );
  }

  #listTurns() {
    const turns = (this.#review?.turns ?? []).map((turn) => {
      const words = `${roomAt(this.room, turn).nameAt(turn.seat)}: ${inWords(turn.orders)}`;
      const mistake = turn.lost
        ? [mistakeMark(), h("i", { class: "visually-hidden" }, mistakeWords(this.room, turn))]
        : [];
      return h("button", { class: turn.seat }, `${turn.turn} `, h("span", {}, words), ...mistake);
    });
    const buttons = [h("button", {}, t("review.start")), ...turns, h("button", {}, t("frigates.web.end"))];
    fill(this.#turns, ...buttons.map((button, place) => set(button, { onclick: () => this.#go(place) })));
  }

  /** The turn about to be played from the position on the chart. */
  get #turn() {
    return this.#review?.turns[Math.max(0, this.#place - 1)];
  }

  /** @param {number} place */
  #go(place) {
    const review = this.#review;
    if (!review) return;
    const end = review.turns.length + 1;
    const played = place === this.#place + 1 ? review.turns[this.#place - 1] : undefined;
    this.#place = Math.max(0, Math.min(end, place));
    this.#sail(review, played);
    this.#back.ariaDisabled = String(this.#place === 0);
    this.#forward.ariaDisabled = String(this.#place === end);
    this.#mistake.ariaDisabled = String(!review.turns.some(({ lost }) => lost));
    this.#try.ariaDisabled = String(!this.#turn || !canTry(this.#turn));
    this.#markPlace();
  }

  /** Shows the present place, after playing back the turn that led to it. @param {wire.frigates.Review} review @param {wire.frigates.ReviewedTurn} [played] */
  async #sail(review, played) {
    const step = ++this.#step;
    /** @param {wire.frigates.ReviewedTurn} turn @param {string[]} orders */
    const steps = ({ ships, seat }, orders) =>
      stepsOf({ ship: ships[seat], enemy: ships[enemyOf(seat)] }, orders, review.rules);
    this.#chart.hurry();
    await this.#sailing;
    if (played && step === this.#step) {
      const { seat, orders } = played;
      this.#chart.hurried = false;
      this.#sailing = this.#chart.playBack(seat, orders, steps(played, orders), (ships) =>
        this.#drawShips(ships, seat),
      );
      await this.#sailing;
    }
    if (step !== this.#step) return;
    const turn = this.#place > 0 && this.#turn;
    this.#drawShips(this.#turn?.ships ?? review.ships, this.#turn?.seat);
    if (turn) {
      this.#chart.plan(turn.seat, steps(turn, turn.orders));
      if (turn.better) this.#chart.advise(turn.seat, steps(turn, turn.better));
      fill(this.#comment, ...onTurn(this.room, turn));
    } else fill(this.#comment, ...(this.#place ? onTheEnd(this.room) : onTheStart(this.room, review)));
  }

  /** The list is one stop for Tab, and the arrows move within it. */
  #markPlace() {
    const buttons = [...this.#turns.querySelectorAll("button")];
    for (const [place, button] of buttons.entries()) {
      set(button, { "aria-current": place === this.#place, tabindex: place === this.#place ? 0 : -1 });
    }
    if (this.#turns.contains(document.activeElement)) buttons[this.#place].focus();
    buttons[this.#place].scrollIntoView({ block: "nearest", inline: "center" });
  }

  #nextMistake() {
    const mistakes = (this.#review?.turns ?? []).flatMap(({ lost }, index) => (lost ? index + 1 : []));
    if (mistakes.length) this.#go(mistakes.find((place) => place > this.#place) ?? mistakes[0]);
  }

  /** @param {import("./battle/commentary.js").Ships} ships @param {string} [moving] */
  #drawShips(ships, moving) {
    this.#chart.draw(ships, this.room.state.you);
    fill(
      this.#plates,
      ...SEATS.map((seat) => plate(roomAt(this.room, this.#turn), seat, ships[seat], seat === moving)),
    );
  }

  #tryIt() {
    if (!this.#review || !this.#turn || this.#try.ariaDisabled === "true") return;
    askToTry(this.room, this.#review, this.#turn);
  }
}

customElements.define("frigates-replay", Replay);
