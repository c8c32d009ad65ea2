// Planning a turn: where the ship can go, and why an order cannot be given.

import { t } from "../../../kit.js";
import { explain } from "../../../text.js";
import { routes, sail, stepsOf } from "../rules.js";
import { OrderPad } from "./order-pad.js";

/** @typedef {import("../rules.js").Sides} Sides */

export class Helm extends OrderPad {
  /** The ships before the turn, while it is ours to plan. @type {Sides | null} */
  #sides = null;
  #rules = "";
  /** A hint's words stay for as long as its very orders are the plan. @type {{orders: string[], words: string} | undefined} */
  #suggestion;
  /** @param {Sides | null} sides @param {number} actions @param {string} rules */
  take(sides, actions, rules) {
    this.#sides = sides;
    this.active = Boolean(sides);
    this.actions = actions;
    this.#rules = rules;
    this.show();
  }

  /** Both ships before the first queued order and after each. */
  get steps() {
    return this.#sides ? stepsOf(this.#sides, this.orders, this.#rules) : [];
  }

  /** The orders that would take the ship on to each square that it can still reach. */
  get routes() {
    const here = this.steps.at(-1);
    return routes(/** @type {Sides} */ (here), this.whyNot("hold") ? 0 : this.actions - this.orders.length);
  }

  /** @param {string} square */
  touch(square) {
    if (!this.#sides) return;
    if (square === this.#sides.enemy.square) return this.give("fire");
    const route = this.routes.get(square);
    if (route) this.plan([...this.orders, ...route]);
    else if (square === this.#sides.ship.square) this.plan([]);
    else this.say(t("frigates.too_far"));
  }

  /** @param {string[]} orders @param {string} words */
  suggest(orders, words) {
    if (!this.#sides) return;
    this.#suggestion = { orders, words };
    this.plan(orders);
  }

  /** @param {string} order */
  whyNot(order) {
    if (!this.#sides) return t("error.not_your_turn");
    if (this.steps.at(-1)?.enemy.armour === 0) return t("frigates.will_sink");
    const outcome = sail(this.#sides, [...this.orders, order], this.#rules);
    return "cause" in outcome ? explain({ code: "", message: "", ...outcome }) : "";
  }

  advice() {
    const here = this.steps.at(-1);
    if (!here) return "";
    if (this.#suggestion?.orders === this.orders) return this.#suggestion.words;
    if (here.enemy.armour === 0) return t("frigates.will_sink");
    if (!this.whyNot("fire")) return t("frigates.in_reach");
    if (!this.orders.length) return t("frigates.plan_hint");
    const count = this.whyNot("hold") ? 0 : this.actions - this.orders.length;
    return `${t("frigates.position", here.ship)} · ${t("frigates.actions_left", { count })}`;
  }

  sendLabel() {
    return t(this.orders.length || !this.#sides ? "frigates.send" : "frigates.pass");
  }
}
