// The battle. The server plays a round as soon as it can, so rounds queue here to be shown, and the result waits for them.

import { announce, h, onKeys, redraw, set, t } from "../../../kit.js";
import { qrImage } from "../../../room/invite.js";
import { TurnQueue } from "../../../watch/turn-queue.js";
import { iconButton } from "../../../widgets/controls.js";
import { clock } from "../../frigates/battle/clocks.js";
import { momentsOf } from "../rules.js";
import { captainOf, events, roundLines, shipWords } from "../words.js";
import { Draft } from "./draft.js";
import { Helm } from "./helm.js";
import { askRounds, Log } from "./log.js";
import { Scene } from "./scene.js";

/** @typedef {import("../rules.js").Round} Round */
/** @typedef {import("../../../widgets/header.js").Action} Action */

const AGAIN = { path: "M4 12a8 8 0 1 0 3-6.2M6 2v5h5" };
const SKIP = { path: "M5 6l7 6-7 6zM12 6l7 6-7 6zM20 6v12" };
const BETWEEN_ROUNDS = 450;
/** Any other key skips an animation. */
const FOCUS_KEYS = ["Tab", "Shift"];

export class Battle extends HTMLElement {
  #helm = new Helm(
    () => this.#planned(),
    (orders) => this.draft.seal(orders),
    t("melee.web.keys"),
  );
  #controls = h("div", { class: "controls" });
  #again = iconButton(AGAIN, t("melee.web.play_again"), () => this.#playAgain());
  #skip = iconButton(SKIP, t("melee.web.skip"), () => this.#skipAll());
  /** @type {TurnQueue<Round>} */
  #rounds = new TurnQueue(
    () => askRounds(this.room),
    (round) => round.round,
  );
  #playing = false;
  #skipping = false;
  /** The ship whose guns the viewer asked to see. @type {string | null} */
  #picked = null;

  /**
   * @param {import("../../../kit.js").Room} room @param {() => Node[]} ending
   * @param {boolean} early Whether the viewer was here before the battle.
   */
  constructor(room, ending, early) {
    super();
    this.room = room;
    this.ending = ending;
    this.className = "melee-table";
    this.scene = new Scene(
      room,
      (square) => this.#touch(square),
      (seat) => this.#pick(seat),
    );
    this.draft = new Draft(room, () => this.#showPresent());
    this.log = new Log(room);
    this.clock = clock(
      room,
      () => this.#afloat && !this.#view.orders,
      () => (room.state.result ? undefined : null),
      5,
    );
    const { fleet, chart, title } = this.scene;
    const openLog = iconButton("list", t("frigates.log"), () => this.log.open());
    const bar = h("div", { class: "round-bar" }, title, this.clock, this.#again, this.#skip, openLog);
    // A click must not take the focus, or Enter would press that again instead of sealing.
    bar.addEventListener("mousedown", (event) => event.preventDefault());
    this.append(fleet, chart.element, bar, this.#controls);
    onKeys(this, (key) => {
      if (FOCUS_KEYS.includes(key)) return false;
      if (this.#playing) chart.hurry();
      else if (key === "p") this.#playAgain();
      else return this.#afloat && this.#helm.press(key);
      return key.length === 1;
    });
    // A latecomer sees the present at once.
    const { last } = this.#view;
    if (!last || (early && !room.state.you)) return;
    this.#logRound(last);
    this.#rounds.add([last]);
    this.#rounds.skip();
  }

  /** Whether rounds are still being played back. */
  get behind() {
    return this.#playing;
  }

  /** @returns {wire.melee.BattleView} */
  get #view() {
    return this.room.state.view;
  }

  /** Whether the viewer has a ship to give orders to. */
  get #afloat() {
    const { you, result } = this.room.state;
    return Boolean(you && !result && this.#view.ships[you].armour);
  }

  show() {
    const { last } = this.#view;
    this.draft.update();
    this.clock.show();
    const { behind } = this.#rounds;
    this.#rounds.add(last ? [last] : []);
    if (this.#rounds.behind > behind && this.#afloat) {
      // A captain whose time is running cannot afford to fall behind.
      if (this.#playing) this.scene.chart.hurry();
      this.#rounds.keep(1);
    }
    return this.#rounds.behind && !this.#playing ? this.#playBack() : this.#showPresent();
  }

  /** @returns {Action[]} */
  actions() {
    /** @type {Action} */
    const log = { label: t("frigates.log"), picture: "list", run: () => this.log.open() };
    const again = { label: t("melee.web.play_again"), picture: AGAIN, run: () => this.#playAgain() };
    return this.#view.last ? [log, again] : [log];
  }

  #playAgain() {
    const { last } = this.#view;
    if (this.#playing || !last) return;
    this.#rounds.rewind(1);
    this.#playBack();
  }

  #skipAll() {
    this.#skipping = true;
    this.scene.chart.hurry();
  }

  async #playBack() {
    const { chart } = this.scene;
    this.#playing = true;
    this.#picked = null;
    this.#mode("sailing");
    while (this.#rounds.behind) {
      const round = await this.#rounds.next();
      if (!round) break;
      const { you, result } = this.room.state;
      chart.hurried = this.#skipping;
      // While the game goes on, a backlog is made up. Once it is over there is no hurry.
      chart.speed = this.#rounds.behind ? (result ? 1.3 : 2) : 1;
      const sails = Boolean(you && round.ships[you]);
      if (you && sails) this.#helm.take(this.#view, you, round.orders[you], false);
      if (!this.#controls.querySelector(".ending")) this.#showControls(sails, false);
      this.scene.say("");
      for (const moment of momentsOf(round)) {
        this.#helm.pointAt(moment.beat);
        await this.scene.play(moment);
      }
      if (this.#logRound(round))
        announce(`${t("melee.round", round)}. ${roundLines(this.room, round).join(" ")}`);
      await chart.rest(BETWEEN_ROUNDS);
    }
    this.#playing = this.#skipping = false;
    this.#showPresent();
  }

  /** @param {Round} round */
  #logRound(round) {
    const all = momentsOf(round).flatMap((moment) => events(this.room, moment));
    const { you } = this.room.state;
    const own = all.filter(({ harm, seats }) => harm && (!you || seats.includes(you)));
    this.#helm.news = own.map((event) => event.words).join(" ");
    return this.log.write(round);
  }

  /** @param {"sailing" | "planning" | "watching" | "over"} mode */
  #mode(mode) {
    this.dataset.mode = mode;
    this.#skip.hidden = mode !== "sailing";
    set(this.#again, { hidden: mode === "sailing", "aria-disabled": !this.#view.last });
    if (mode !== "planning") this.#tellTurn(false);
  }

  /** @param {boolean} yours */
  #tellTurn(yours) {
    this.classList.toggle("your-turn", yours);
    this.room.setTurn(yours);
  }

  /** @param {boolean} helm @param {boolean} over */
  #showControls(helm, over) {
    const { you, owner, code } = this.room.state;
    const host = owner && !you;
    this.classList.toggle("projected", host);
    const invitation = () =>
      h(
        "figure",
        { class: "join" },
        qrImage(code),
        h("figcaption", {}, t("melee.web.scan"), h("b", { class: "code" }, code)),
      );
    redraw(this.#controls, [helm, over, host], () => [
      ...(over ? this.ending() : [this.scene.caption, helm && this.#helm.element]),
      host && invitation(),
    ]);
  }

  #showPresent() {
    if (this.#playing) return;
    const [view, { you, result }] = [this.#view, this.room.state];
    const now = { sealed: result ? undefined : view.sealed, picked: this.#picked };
    this.scene.draw(view.ships, result ? [view.storm] : [view.storm, view.next_storm], now);
    this.#mode(result ? "over" : this.#afloat ? "planning" : "watching");
    this.#showControls(this.#afloat, Boolean(result));
    if (you && this.#afloat) this.#helm.take(view, you, this.draft.orders ?? view.orders ?? [], true);
    this.#drawPlan();
    const picked = this.#picked && shipWords(this.room, this.#picked, view.ships[this.#picked]);
    const news = you
      ? t("melee.web.you_sank")
      : view.next_storm > view.storm
        ? `${this.#helm.news} ${t("melee.storm.next")}`
        : this.#helm.news;
    this.scene.say(picked || news);
    if (picked) this.#helm.tell(picked);
    const yours = this.#afloat && (!view.orders || Boolean(this.draft.orders));
    this.scene.head(view.round, result ? t("frigates.web.end") : this.#status(yours), yours);
    this.#tellTurn(this.#afloat && !view.orders);
  }

  /** @param {boolean} yours */
  #status(yours) {
    const { ships, sealed, orders } = this.#view;
    if (this.draft.sending) return t("web.sending");
    if (yours) return t(orders ? "melee.web.changed" : "melee.web.plan");
    const awaited = Object.keys(ships).filter((seat) => ships[seat].armour && !sealed.includes(seat));
    if (awaited.length === 1) return t("melee.waiting_for", { name: captainOf(this.room, awaited[0]) });
    return t("melee.waiting_for_many", { count: awaited.length });
  }

  #planned() {
    this.#picked = null;
    this.draft.keep(this.#helm.orders);
    this.#showPresent();
  }

  #drawPlan() {
    const [{ you }, { chart }] = [this.room.state, this.scene];
    const afloat = Object.entries(this.#view.ships).filter(([, ship]) => ship.armour);
    // Everyone's guns at once would hide the sea.
    const guns = Object.fromEntries(afloat.filter(([seat]) => afloat.length === 2 || seat === this.#picked));
    if (you && this.#afloat) {
      const { orders, steps, routes } = this.#helm;
      guns[you] = steps[orders.length];
      chart.plan(you, orders, steps, routes.keys());
    }
    chart.drawReaches(guns, you);
  }

  /** @param {string} square */
  #touch(square) {
    if (this.#playing) return this.scene.chart.hurry();
    const [seat] =
      Object.entries(this.#view.ships).find(([, ship]) => ship.armour && ship.square === square) ?? [];
    const other = seat && !(this.#afloat && seat === this.room.state.you);
    if (other) this.#pick(seat);
    else if (this.#afloat) this.#helm.touch(square);
  }

  /** @param {string} seat */
  #pick(seat) {
    if (this.#playing) return;
    this.#picked = this.#picked === seat ? null : seat;
    this.#showPresent();
  }
}

customElements.define("melee-battle", Battle);
