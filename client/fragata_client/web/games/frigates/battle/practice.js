// "Try it from here": a new game against the Admiral, from a turn of a reviewed one.

import { openRoom, signIn } from "../../../api.js";
import { h, t } from "../../../kit.js";
import { dialog, form } from "../../../widgets/controls.js";

/** @param {wire.frigates.ReviewedTurn} turn */
export const canTry = ({ ships }) => !Object.values(ships).some((ship) => ship.disabled);

/**
 * The player takes the ship that is to move, so the other ship is offered from its nearest turn.
 * @param {import("../../../kit.js").Room} room @param {wire.frigates.Review} review @param {wire.frigates.ReviewedTurn} shown
 */
export function askToTry(room, { turns, rules, quiet_turns }, shown) {
  const { you } = room.state;
  const at = turns.indexOf(shown);
  const other = [turns[at + 1], turns[at - 1]].find((turn) => turn && canTry(turn));
  const starts = other ? (other.seat === you ? [other, shown] : [shown, other]) : [shown];
  const options = starts.map(({ seat, turn }, place) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "start", value: place, checked: !place }),
      h(
        "strong",
        {},
        t(seat === you ? "analysis.try.own" : "analysis.try.other", { name: room.nameAt(seat), turn }),
      ),
    ),
  );
  const begin = async (/** @type {FormData} */ data) => {
    const { ships, seat, quiet } = starts[Number(data.get("start"))];
    await signIn();
    await openRoom("frigates", {
      rules,
      quiet_turns,
      opponent: "admiral",
      position: { ships, to_move: seat, quiet },
    });
  };
  const ship = h(
    "fieldset",
    { class: "choice" },
    h("legend", {}, t("analysis.try.ship")),
    h("div", {}, ...options),
  );
  dialog(t("review.try"), form(t("analysis.try.go"), begin, h("p", {}, t("analysis.try.note")), ship));
}
