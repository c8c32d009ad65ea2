"""A room's state in words."""

from textual.content import Content

from fragata_client import Presence, State
from fragata_client.locales import Translator
from fragata_shared.api import RoomSummary
from fragata_shared.messages import Occupant
from fragata_shared.text import plain

MOST_NAMED_SEATS = 4


def occupant_name(t: Translator, occupant: Occupant | None) -> str:
    if occupant is None:
        return t("seat.free")
    return plain(t("seat.computer", name=occupant.name) if occupant.computer else occupant.name)


def room_summary(t: Translator, room: RoomSummary) -> str:
    names = ", ".join(occupant_name(t, occupant) for occupant in room.seats.values())
    return plain(t("room.summary", game=room.game, status=room.status, names=names))


def is_party(state: State) -> bool:
    """Whether people come and go, rather than fill a few named seats."""
    return len(state.seats) > MOST_NAMED_SEATS


def seat_list(t: Translator, state: State, presence: Presence, between: str) -> Content:
    if not is_party(state):
        return Content(between).join(_seat_lines(t, state, presence))
    # You, then the newest, so that whoever has just come shows even if the list is cut short.
    seats = sorted(state.seats, key=lambda seat: seat == state.you)[::-1]
    names = [
        Content.assemble((occupant_name(t, state.seats[seat]), "bold"), _notes(t, state, presence, seat))
        for seat in seats
        if state.seats[seat]
    ]
    count = t("room.players", count=len(names)) if names else t("room.no_players")
    return Content.assemble((count + " ", "$text-muted"), Content(", ").join(names))


def _notes(t: Translator, state: State, presence: Presence, seat: str) -> tuple[str, str]:
    marks = {"you": seat == state.you, "away": seat in presence.away, "offered": seat in state.offered}
    notes = ", ".join(t(f"seat.{mark}") for mark, holds in marks.items() if holds)
    return notes and f" ({notes})", "$accent"


def _seat_lines(t: Translator, state: State, presence: Presence) -> list[Content]:
    lines = []
    for seat, occupant in state.seats.items():
        lines.append(
            Content.assemble(
                (plain(t("seat.label", seat=seat)) + " ", "$text-muted"),
                (occupant_name(t, occupant), "bold" if occupant else "italic"),
                _notes(t, state, presence, seat),
            )
        )
    return lines


def result_line(t: Translator, state: State, contest: bool) -> str:
    if state.result is None:
        return ""
    winner = state.result.winner
    # Without a rival, or without a game, no winner is not a draw.
    if not contest or (winner is None and (len(state.seats) == 1 or state.result.reason == "abandoned")):
        return plain(t("result.line", verdict="", reason=state.result.reason))
    other = "lost" if state.you and not is_party(state) else "winner"
    level = "tie" if is_party(state) else "draw"
    verdict = level if winner is None else "won" if winner == state.you else other
    name = occupant_name(t, state.seats.get(winner or ""))
    return plain(t("result.line", verdict=t(f"result.{verdict}", name=name), reason=state.result.reason))


def has_vacancy(state: State) -> bool:
    """Whether a newcomer could sit. `State.open` only says whether this viewer could."""
    return state.status != "over" and (bool(state.offered) or None in state.seats.values())


def series(t: Translator, state: State) -> str:
    """The running score, in the seats' order."""
    if not state.wins:
        return ""
    return t("rematch.score", score="\N{EN DASH}".join(str(state.wins.get(seat, 0)) for seat in state.seats))


def rematch_line(t: Translator, state: State) -> str:
    if state.next:
        return t("room.has_rematch", code=plain(state.next))
    if not state.rematch:
        return ""
    if state.you in state.rematch:
        return t("rematch.waiting")
    return t("rematch.asked", name=occupant_name(t, state.seats.get(state.rematch[0])))


def deserter(state: State, presence: Presence) -> str | None:
    """The seat that this viewer could claim the game against."""
    if state.status != "playing" or state.you is None or is_party(state):
        return None
    return next((seat for seat in presence.gone if seat != state.you), None)


def claim_line(t: Translator, state: State, presence: Presence) -> str:
    seat = deserter(state, presence)
    return t("claim.note", name=occupant_name(t, state.seats.get(seat))) if seat else ""
