// Marks the squares that the enemy can hit on its next turn.

import { set, svg, t, toast } from "../../../kit.js";
import { saved } from "../../../saved.js";
import { iconButton } from "../../../widgets/controls.js";
import { shape } from "../../../widgets/dom.js";
import { place, threatened } from "../rules.js";

const WARNING = { path: "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1" };

export class Danger {
  layer = svg("g", { class: "danger" });
  button = iconButton(WARNING, t("frigates.danger"), () => this.toggle());
  #wanted = Boolean(saved.get("frigates.danger"));
  /** @type {wire.frigates.Ship | null} */
  #enemy = null;

  constructor() {
    this.button.classList.add("show-danger");
    // A click leaves the focus alone, so that Enter still sends.
    this.button.addEventListener("mousedown", (event) => event.preventDefault());
  }

  toggle() {
    if (this.button.hidden) return;
    this.#wanted = !this.#wanted;
    saved.set("frigates.danger", this.#wanted);
    if (this.#wanted) toast(t("frigates.web.danger"));
    this.show(this.#enemy);
  }

  /** @param {wire.frigates.Ship | null} enemy Null while there is nothing to mark. */
  show(enemy) {
    this.#enemy = enemy;
    set(this.button, { "aria-pressed": String(this.#wanted) });
    const corners = (enemy && this.#wanted ? threatened(enemy) : []).map((square) =>
      place(square).map((n) => n * 10),
    );
    this.layer.replaceChildren(
      shape("tint", corners.map((corner) => `M${corner}h10v10h-10z`).join("")),
      shape("hatching", corners.map((corner) => `M${corner}m0 5 5-5m5 0-10 10m5 0 5-5`).join("")),
    );
  }
}
