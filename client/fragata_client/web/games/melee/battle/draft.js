// Orders that are planned but not sealed. They outlast a reload, and are sealed before they would be lost.

import { t, toast } from "../../../kit.js";
import { savedInTab } from "../../../saved.js";
import { same } from "./helm.js";

/** Enough for a slow link, and for a hidden tab whose timers run once a second. */
const MARGIN = 1500;

/** A phone freezes a page soon after hiding it, and then no timer runs. */
const aboutToFreeze = () => document.hidden && matchMedia("(pointer: coarse)").matches;

export class Draft {
  #timer = 0;
  /** What is on its way to the server. @type {string[] | null} */
  sending = null;

  /** @param {import("../../../kit.js").Room} room @param {() => void} onChange */
  constructor(room, onChange) {
    this.room = room;
    this.onChange = onChange;
    this.key = `melee.draft.${room.state.code}`;
    document.addEventListener("visibilitychange", () => this.update());
  }

  /** @returns {{round: number, seat: string, orders: string[]} | null} */
  get #kept() {
    return savedInTab.get(this.key);
  }

  /** Null unless they differ from what is sealed. */
  get orders() {
    return this.#kept?.orders ?? null;
  }

  /** @param {string[]} orders */
  keep(orders) {
    const { view, you } = this.room.state;
    savedInTab.set(this.key, { round: view.round, seat: you, orders });
    this.update();
  }

  /** Call with each state. */
  update() {
    clearTimeout(this.#timer);
    const [kept, { view, you, result }] = [this.#kept, this.room.state];
    if (!kept) return;
    const current = kept.round === view.round && kept.seat === you && !result && view.ships[kept.seat].armour;
    const sailed = view.last?.round === kept.round && view.last.orders[kept.seat];
    if (sailed && !same(sailed, kept.orders))
      toast(t(sailed.length ? "melee.web.too_late.earlier" : "melee.web.too_late.held"));
    // While other orders are on their way, going back to the sealed ones is a change too.
    if (!current || (same(kept.orders, view.orders) && !this.sending)) return savedInTab.set(this.key, null);
    const { deadline } = this.room;
    if (deadline === null || !kept.orders.length || this.sending) return;
    const left = deadline - performance.now();
    // A reload hides the page too, but is gone before even this timer.
    const wait = aboutToFreeze() ? 0 : left - MARGIN;
    if (left > 0) this.#timer = setTimeout(() => this.#sealInTime(kept.orders), wait);
  }

  /** @param {string[]} orders */
  async seal(orders) {
    if (same(orders, this.sending)) return false;
    clearTimeout(this.#timer);
    this.sending = orders;
    this.onChange();
    const done = await this.room.move({ round: this.room.state.view.round, orders });
    if (this.sending === orders) this.sending = null;
    if (done) this.update(); // after a refusal that would only send them again
    this.onChange();
    return done;
  }

  /** @param {string[]} orders */
  async #sealInTime(orders) {
    if (await this.seal(orders)) toast(t("melee.web.sealed_for_you"));
  }
}
