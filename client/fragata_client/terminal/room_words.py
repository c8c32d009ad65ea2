"""How the room screen words a room's state."""

from textual.content import Content

from fragata_client import Presence, State
from fragata_client.locales import Translator
from fragata_client.terminal.room_list import occupant_name
from fragata_shared.text import plain


def seat_lines(t: Translator, state: State, presence: Presence) -> list[Content]:
    lines = []
    for seat, occupant in state.seats.items():
        marks = {"you": seat == state.you, "away": seat in presence.away, "offered": seat in state.offered}
        notes = ", ".join(t(f"seat.{mark}") for mark, holds in marks.items() if holds)
        lines.append(
            Content.assemble(
                (plain(t("seat.label", seat=seat)) + " ", "$text-muted"),
                (occupant_name(t, occupant), "bold" if occupant else "italic"),
                (notes and f" ({notes})", "$accent"),
            )
        )
    return lines


def result_line(t: Translator, state: State, contest: bool) -> str:
    if state.result is None:
        return ""
    if not contest:
        return plain(t("result.line", verdict="", reason=state.result.reason))
    winner = state.result.winner
    verdict = (
        "draw" if winner is None else "won" if winner == state.you else "lost" if state.you else "winner"
    )
    name = occupant_name(t, state.seats.get(winner or ""))
    return plain(t("result.line", verdict=t(f"result.{verdict}", name=name), reason=state.result.reason))


def has_vacancy(state: State) -> bool:
    """Whether a newcomer could sit. `State.open` only says whether this viewer could."""
    return state.status != "over" and (bool(state.offered) or None in state.seats.values())
