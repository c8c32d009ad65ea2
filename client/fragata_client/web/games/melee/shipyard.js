// The duel's shipyard, beside the sea that the ships will sail.

import { h, redraw, t } from "../../kit.js";
import { Shipyard } from "../frigates/shipyard.js";
import { badge, colours } from "./art.js";
import { Chart } from "./chart.js";
import { captainOf } from "./words.js";

/** @param {import("../../kit.js").Room} room */
export function shipyard(room) {
  const chart = new Chart(room.state.view);
  chart.drawStarts(room.state.view.starts);
  const crews = h("ul", { class: "crews" });
  const terms = { title: t("game.melee"), primer: t("melee.how.goal"), crews, ship: colours };
  const bench = new Shipyard(room, terms);
  const sea = h(
    "figure",
    {},
    chart.element,
    h("figcaption", {}, `${t("melee.web.starts")} ${t("melee.secret")}`),
  );
  const element = h("div", { class: "melee-yard" }, sea, bench);

  function show() {
    const { view, you } = room.state;
    const lines = Object.keys(view.ships).map((seat) => {
      const words = t(view.ships[seat].ready ? "frigates.is_ready" : "frigates.is_building", {
        name: captainOf(room, seat),
      });
      return [seat, room.presence.away.includes(seat) ? `${words} (${t("seat.away")})` : words];
    });
    redraw(crews, lines, () => lines.map(([seat, words]) => h("li", {}, badge(seat), words)));
    element.classList.toggle("seated", Boolean(you));
    bench.show();
  }
  return Object.assign(element, { show });
}
