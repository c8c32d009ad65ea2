// What a captain can ask for besides a turn: a draw from a person, or a hint against the computer.

import { call } from "../../../api.js";
import { h, play, redraw, t } from "../../../kit.js";
import { attempt, confirmation } from "../../../widgets/controls.js";
import { icon } from "../../../widgets/icons.js";
import { enemyOf } from "../rules.js";
import { forecast, inWords } from "./captains.js";

const BULB = "M9 18h6M10 21h4M9 15q0-2-2-3.5a5.5 5.5 0 1 1 10 0Q15 13 15 15z";

/** @param {() => unknown} onclick */
export const hintButton = (onclick) => h("button", { onclick }, icon({ path: BULB }), t("hint.title"));

export class Offers {
  /** Holds the button for a hint or a draw. A click leaves the focus alone, so that Enter still sends. */
  button = h("div", { class: "ask", onmousedown: (event) => event.preventDefault() });
  offer = h("div", { class: "offer", role: "status" });
  #asking = false;

  /** @param {import("../../../kit.js").Room} room @param {import("./helm.js").Helm} helm */
  constructor(room, helm) {
    this.room = room;
    this.helm = helm;
  }

  /** What this viewer can ask for, if anything. */
  get #kind() {
    const { you, result, seats, tournament } = this.room.state;
    return you && !result && (seats[enemyOf(you)]?.computer ? !tournament && "hint" : "draw");
  }

  show() {
    const [{ you, result, view }, kind] = [this.room.state, this.#kind];
    const offerer = result ? null : view.draw_offer;
    redraw(this.button, kind, () => [
      kind === "hint" && hintButton(() => this.hint()),
      kind === "draw" &&
        h("button", { title: t("draw.offer"), onclick: () => this.#propose() }, t("frigates.web.draw")),
    ]);
    const off = kind === "hint" ? this.#asking || view.to_move !== you : Boolean(offerer);
    this.button.firstElementChild?.setAttribute("aria-disabled", String(off));
    const declined =
      view.draw_declined &&
      view.draw_declined !== you &&
      t("draw.declined", { name: this.room.nameAt(view.draw_declined) });
    redraw(this.offer, [offerer, you, declined], () =>
      offerer ? this.#terms(offerer) : [declined && h("p", {}, declined)],
    );
  }

  /** @param {string} offerer */
  #terms(offerer) {
    const { you } = this.room.state;
    const answer = (/** @type {string} */ key, draw = false) =>
      h("button", { class: draw && "primary", onclick: () => this.room.move({ draw }) }, t(key));
    if (offerer === you) return [h("p", {}, t("draw.waiting")), answer("frigates.web.take_back")];
    const words = h("p", {}, t("draw.offered", { name: this.room.nameAt(offerer) }));
    if (!you) return [words];
    play("right");
    return [words, answer("frigates.web.accept", true), answer("draw.decline")];
  }

  #propose() {
    if (this.room.state.view.draw_offer) return;
    const send = () => this.room.link.command("move", { move: { draw: true } });
    confirmation(t("draw.offer"), t("frigates.web.draw.note"), t("draw.offer"), send);
  }

  async hint() {
    if (this.#asking || this.#kind !== "hint") return;
    this.#asking = true;
    this.show();
    await attempt(async () => {
      const { turn, orders, verdict } = await call("GET", `api/rooms/${this.room.state.code}/ask/hint`);
      if (turn !== this.room.state.view.turn) return;
      this.helm.suggest(orders, `${t("hint.title")}: ${inWords(orders)}. ${forecast(this.room, verdict)}`);
    });
    this.#asking = false;
    this.show();
  }
}
