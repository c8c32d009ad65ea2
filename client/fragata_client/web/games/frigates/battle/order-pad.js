// The order buttons, their keys and the queue. A helm extends it with the rules of its game.

import { fill, h, play, set, t } from "../../../kit.js";
import { capital } from "../../../text.js";
import { iconButton } from "../../../widgets/controls.js";
import { orderIcon } from "../art.js";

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

export class OrderPad {
  /** @type {string[]} */
  orders = [];
  /** Whether orders can be given now. */
  active = false;
  /** How many. */
  actions = 0;
  #queue = h("ol", { class: "queue", "aria-label": t("frigates.queue") });
  #hint = h("p", { class: "hint", role: "status" });
  #undo = set(
    iconButton("undo", t("frigates.undo"), () => this.undo()),
    { "data-repeats": true },
  );
  #send = h("button", { class: "primary send", onclick: () => this.submit() });
  #buttons = ORDERS.map((order) => {
    const tell = () => this.active && this.say(this.whyNot(order));
    const attributes = {
      "data-order": order,
      onclick: () => this.give(order),
      onmouseenter: tell,
      onfocus: tell,
    };
    return h("button", attributes, orderIcon(order), capital(t(`order.${order}`)));
  });

  /** @param {() => void} onChange @param {(orders: string[]) => void} onSend */
  constructor(onChange, onSend, keys = t("frigates.web_keys")) {
    this.onChange = onChange;
    this.onSend = onSend;
    this.element = h(
      "div",
      // A click must not take the focus, or Enter would repeat that order instead of sending.
      { class: "helm", onmousedown: (event) => event.preventDefault() },
      this.#hint,
      h("div", { class: "orders", "data-repeats": true }, ...this.#buttons),
      h("div", { class: "sending" }, this.#queue, this.#undo, this.#send),
      h("small", { class: "for-keyboard" }, keys),
    );
  }

  get sendable() {
    return this.active;
  }

  /** Why that order cannot be added, or "". @abstract @param {string} _order */
  whyNot(_order) {
    return "";
  }

  /** What to say while there is nothing to refuse. @abstract */
  advice() {
    return "";
  }

  sendLabel() {
    return t("frigates.send");
  }

  /** @param {string} order */
  give(order) {
    if (!this.active) return;
    const why = this.whyNot(order);
    play(why ? "refuse" : "tick");
    if (why) this.say(why);
    else this.plan([...this.orders, order]);
  }

  undo() {
    if (this.active) this.plan(this.orders.slice(0, -1));
  }

  submit() {
    if (this.sendable) this.onSend(this.orders);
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
  plan(orders) {
    this.orders = orders;
    this.show();
    this.onChange();
  }

  /** @param {string} refusal */
  say(refusal) {
    this.tell(refusal || this.advice(), Boolean(refusal));
  }

  /** @param {string} text */
  tell(text, problem = false) {
    this.#hint.classList.toggle("problem", problem);
    if (this.#hint.textContent !== text) this.#hint.textContent = text;
  }

  show() {
    for (const [place, button] of this.#buttons.entries()) {
      const why = this.whyNot(ORDERS[place]);
      set(button, { "aria-disabled": Boolean(why), title: why || null });
    }
    const slots = Array.from({ length: this.actions }, (_, n) => this.orders[n]);
    const slot = (/** @type {string | undefined} */ order) =>
      order
        ? h("li", { "aria-label": t(`order.${order}`) }, orderIcon(order))
        : h("li", { "aria-hidden": true });
    fill(this.#queue, ...slots.map(slot));
    set(this.#undo, { "aria-disabled": !this.active || !this.orders.length });
    fill(set(this.#send, { "aria-disabled": !this.sendable }), this.sendLabel());
    this.say("");
  }
}
