// Planning a round. Other ships move too, so only the edge and the islands refuse an order.

import { t } from "../../../kit.js";
import { OrderPad } from "../../frigates/battle/order-pad.js";
import { course, obstacle, ring, routes } from "../rules.js";

/** @param {string[] | null | undefined} some @param {string[] | null | undefined} others */
export const same = (some, others) => JSON.stringify(some) === JSON.stringify(others);

export class Helm extends OrderPad {
  /** @type {{view: wire.melee.BattleView, ship: wire.melee.Ship} | undefined} */
  #now;
  /** What to say until the first order: how the last round went. */
  news = "";

  /** @param {wire.melee.BattleView} view @param {string} seat @param {string[]} orders @param {boolean} active */
  take(view, seat, orders, active) {
    this.#now = { view, ship: view.ships[seat] };
    this.actions = view.ships[seat].build.actions;
    this.orders = orders;
    this.active = active;
    this.show();
  }

  /** Marks the order that is being carried out. @param {number} beat */
  pointAt(beat) {
    for (const [n, slot] of this.element.querySelectorAll(".queue li").entries())
      slot.classList.toggle("now", n + 1 === beat);
  }

  /** The ship before the first order and after each. */
  get steps() {
    return this.#now ? course(this.#now.view, this.#now.ship, this.orders) : [];
  }

  get #ghost() {
    return this.steps[this.orders.length];
  }

  /** The orders that would take the ship on to each square that she can still reach. */
  get routes() {
    return this.#now ? routes(this.#now.view, this.#ghost, this.actions - this.orders.length) : new Map();
  }

  get #sealed() {
    return same(this.orders, this.#now?.view.orders);
  }

  get sendable() {
    return this.active && !this.#sealed;
  }

  /** @param {string} square */
  touch(square) {
    if (!this.active) return;
    const route = this.routes.get(square);
    if (square === this.#now?.ship.square) this.plan([]);
    else if (route) this.plan([...this.orders, ...route]);
    else this.say(t("melee.web.too_far"));
  }

  /** @param {string} order */
  whyNot(order) {
    if (!this.active || !this.#now) return t("melee.web.sailing");
    if (this.orders.length >= this.actions) return t("melee.web.no_actions", { count: this.actions });
    const blocked = order === "forward" && obstacle(this.#now.view, this.#ghost);
    return blocked ? t(`melee.blocked.${blocked}`) : "";
  }

  advice() {
    if (!this.active || !this.#now) return "";
    const { view } = this.#now;
    if (ring(view, this.#ghost.square) < view.storm) return t("melee.storm.ends_in");
    if (this.#sealed) return t("melee.web.sealed_hint");
    const coming = view.next_storm > view.storm ? t("melee.storm.next") : "";
    if (!this.orders.length) return [this.news, coming].join(" ").trim() || t("melee.web.plan_hint");
    const left = t("frigates.actions_left", { count: this.actions - this.orders.length });
    return `${t("frigates.position", this.#ghost)} · ${left}. ${coming}`;
  }

  sendLabel() {
    if (!this.active) return t("melee.seal");
    if (this.#sealed) return t("melee.web.sealed");
    if (this.#now?.view.orders) return t("melee.replace");
    return t(this.orders.length ? "melee.seal" : "frigates.pass");
  }
}
