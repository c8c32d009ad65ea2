// Planning a turn: the order buttons, the queue, and why an order cannot be given.

import { fill, h, play, set, t } from "../../../kit.js";
import { capital, explain } from "../../../text.js";
import { iconButton } from "../../../widgets/controls.js";
import { orderIcon } from "../art.js";
import { routes, sail, stepsOf } from "../rules.js";

/** @typedef {import("../rules.js").Sides} Sides */

const ORDERS = ["left", "forward", "right", "hold", "fire"];
/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "left",
  a: "left",
  ArrowUp: "forward",
  w: "forward",
  ArrowRight: "right",
  d: "right",
  ArrowDown: "hold",
  h: "hold",
  " ": "fire",
  f: "fire",
};

export class Helm {
  /** @type {string[]} */
  orders = [];
  /** The ships before the turn, while it is ours to plan. @type {Sides | null} */
  #sides = null;
  #rules = "";
  #actions = 0;
  /** A hint's words stay for as long as its very orders are the plan. @type {{orders: string[], words: string} | undefined} */
  #suggestion;
  #queue = h("ol", { class: "queue", "aria-label": t("frigates.queue") });
  #hint = h("p", { class: "hint", role: "status" });
  #undo = set(
    iconButton("undo", t("frigates.undo"), () => this.undo()),
    { "data-repeats": true },
  );
  #send = h("button", { class: "primary send", onclick: () => this.submit() });
  #buttons = ORDERS.map((order) => {
    const tell = () => this.#sides && this.#say(this.#whyNot(order));
    const attributes = {
      "data-order": order,
      onclick: () => this.give(order),
      onmouseenter: tell,
      onfocus: tell,
    };
    return h("button", attributes, orderIcon(order), capital(t(`order.${order}`)));
  });

  /** @param {() => void} onChange @param {(orders: string[]) => void} onSend */
  constructor(onChange, onSend) {
    this.onChange = onChange;
    this.onSend = onSend;
    this.element = h(
      "div",
      // A click must not take the focus, or Enter would repeat that order instead of sending.
      { class: "helm", onmousedown: (event) => event.preventDefault() },
      this.#hint,
      h("div", { class: "orders", "data-repeats": true }, ...this.#buttons),
      h("div", { class: "sending" }, this.#queue, this.#undo, this.#send),
      h("small", { class: "for-keyboard" }, t("frigates.web_keys")),
    );
  }

  /** @param {Sides | null} sides @param {number} actions @param {string} rules */
  take(sides, actions, rules) {
    this.#sides = sides;
    this.#actions = actions;
    this.#rules = rules;
    this.#show();
  }

  /** Both ships before the first queued order and after each. */
  get steps() {
    return this.#sides ? stepsOf(this.#sides, this.orders, this.#rules) : [];
  }

  /** The orders that would take the ship on to each square that it can still reach. */
  get routes() {
    const here = this.steps.at(-1);
    return routes(/** @type {Sides} */ (here), this.#whyNot("hold") ? 0 : this.#actions - this.orders.length);
  }

  /** @param {string} order */
  give(order) {
    if (!this.#sides) return;
    const why = this.#whyNot(order);
    play(why ? "refuse" : "tick");
    if (why) this.#say(why);
    else this.#plan([...this.orders, order]);
  }

  /** @param {string} square */
  touch(square) {
    if (!this.#sides) return;
    if (square === this.#sides.enemy.square) return this.give("fire");
    const route = this.routes.get(square);
    if (route) this.#plan([...this.orders, ...route]);
    else if (square === this.#sides.ship.square) this.#plan([]);
    else this.#say(t("frigates.too_far"));
  }

  /** @param {string[]} orders @param {string} words */
  suggest(orders, words) {
    if (!this.#sides) return;
    this.#suggestion = { orders, words };
    this.#plan(orders);
  }

  undo() {
    if (this.#sides) this.#plan(this.orders.slice(0, -1));
  }

  submit() {
    if (this.#sides) this.onSend(this.orders);
  }

  /** Says whether the key was one of the helm's. @param {string} key */
  press(key) {
    if (key in KEYS) this.give(KEYS[key]);
    else if (key === "Backspace" || key === "u") this.undo();
    else if (key === "Enter") this.submit();
    else return false;
    return true;
  }

  /** @param {string[]} orders */
  #plan(orders) {
    this.orders = orders;
    this.#show();
    this.onChange();
  }

  /** @param {string} order */
  #whyNot(order) {
    if (!this.#sides) return t("error.not_your_turn");
    if (this.steps.at(-1)?.enemy.armour === 0) return t("frigates.will_sink");
    const outcome = sail(this.#sides, [...this.orders, order], this.#rules);
    return "cause" in outcome ? explain({ code: "", message: "", ...outcome }) : "";
  }

  /** @param {string} refusal */
  #say(refusal) {
    const text = refusal || this.#advice();
    this.#hint.classList.toggle("problem", Boolean(refusal));
    if (this.#hint.textContent !== text) this.#hint.textContent = text;
  }

  #advice() {
    const here = this.steps.at(-1);
    if (!here) return "";
    if (this.#suggestion?.orders === this.orders) return this.#suggestion.words;
    if (here.enemy.armour === 0) return t("frigates.will_sink");
    if (!this.#whyNot("fire")) return t("frigates.in_reach");
    if (!this.orders.length) return t("frigates.plan_hint");
    const count = this.#whyNot("hold") ? 0 : this.#actions - this.orders.length;
    return `${t("frigates.position", here.ship)} · ${t("frigates.actions_left", { count })}`;
  }

  #show() {
    for (const [place, button] of this.#buttons.entries()) {
      const why = this.#whyNot(ORDERS[place]);
      set(button, { "aria-disabled": Boolean(why), title: why || null });
    }
    const slots = Array.from({ length: this.#actions }, (_, n) => this.orders[n]);
    const slot = (/** @type {string | undefined} */ order) =>
      order
        ? h("li", { "aria-label": t(`order.${order}`) }, orderIcon(order))
        : h("li", { "aria-hidden": true });
    fill(this.#queue, ...slots.map(slot));
    set(this.#undo, { "aria-disabled": !this.#sides || !this.orders.length });
    fill(
      set(this.#send, { "aria-disabled": !this.#sides }),
      t(this.orders.length || !this.#sides ? "frigates.send" : "frigates.pass"),
    );
    this.#say("");
  }
}
