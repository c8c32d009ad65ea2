// The captains, each with her armour and whether she has sealed.

import { h, redraw, set, t } from "../../../kit.js";
import { pips } from "../../../widgets/controls.js";
import { icon } from "../../../widgets/icons.js";
import { orderIcon } from "../../frigates/art.js";
import { badge, colours } from "../art.js";
import { captainOf, shipWords } from "../words.js";

const SIGNS = {
  sealed: { path: "M5 13l5 5 9-12" },
  planning: { path: "M5 12h.1M12 12h.1M19 12h.1" },
  away: { path: "M7 7h10L7 17h10" },
};

/** @param {import("../../../kit.js").Room} room @param {(seat: string) => void} onPick */
export function fleetList(room, onPick) {
  const element = h("ul", { class: "fleet", "aria-label": t("melee.web.fleet") });
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map();

  /** @param {string} seat */
  function buttonOf(seat) {
    // A click must not take the focus, or Enter would press this instead of sealing.
    const button =
      buttons.get(seat) ??
      h("button", { onclick: () => onPick(seat), onmousedown: (event) => event.preventDefault() });
    if (!buttons.has(seat)) element.append(h("li", {}, button));
    buttons.set(seat, button);
    return button;
  }

  /**
   * @param {import("../rules.js").Ships} ships
   * @param {{sealed?: string[], orders?: Record<string, string>, picked?: string | null, round?: import("../rules.js").Round}} now
   *   Who has sealed, while captains plan; or each one's order, while ships sail.
   */
  function show(ships, { sealed, orders, picked, round }) {
    const { you, wins, result } = room.state;
    element.dataset.ships = `${Object.keys(ships).length}`;
    for (const [seat, ship] of Object.entries(ships)) {
      const idle = room.presence.away.includes(seat) ? "away" : "planning";
      const sign = ship.armour && sealed ? (sealed.includes(seat) ? "sealed" : idle) : null;
      const order = ship.armour ? orders?.[seat] : null;
      const name = captainOf(room, seat, round);
      const isComputer = (round?.captains?.[seat] ?? room.state.seats[seat])?.computer;
      // At the end the score has this game in it, which would give away a playback.
      const won = Math.max(0, (wins?.[seat] ?? 0) - Number(Boolean(orders) && result?.winner === seat));
      const facts = [
        ship.armour ? shipWords(room, seat, ship, name) : `${name}: ${t("frigates.sunk")}.`,
        seat === you && t("seat.you"),
        sign && t(sign === "away" ? "seat.away" : `melee.${sign}`),
        won && t("web.wins", { count: won }),
      ];
      const words = `${seat}. ${facts.filter(Boolean).join(" ")}`;
      const kinds = [colours(seat), seat === you && "own", !ship.armour && "wreck", sign];
      const button = set(buttonOf(seat), {
        class: kinds.filter(Boolean).join(" "),
        title: words,
        "aria-pressed": `${seat === picked}`,
      });
      const seen = () => [
        badge(seat),
        // A computer's name ends with the number that its badge has already.
        h("strong", {}, isComputer ? name.replace(/ \d$/, "") : name),
        won > 0 && h("span", { class: "won" }, `★${won}`),
        h("span", { class: "sign" }, sign ? icon(SIGNS[sign]) : order && orderIcon(order)),
        h(
          "span",
          { class: "state" },
          ship.armour ? pips(ship.armour, ship.build.armour) : t("frigates.sunk"),
          h("small", {}, t("frigates.web_stats", ship.build)),
        ),
      ];
      redraw(button, [words, order], () => [
        h("span", { class: "visually-hidden" }, words),
        h("span", { class: "seen", "aria-hidden": true }, ...seen()),
      ]);
    }
  }
  return Object.assign(element, { show });
}
