"""What a player may do in a room. Commands are checked by these, and a state's `can` is made from them."""

from fragata_game.dispatch import may_play, may_stand
from fragata_server.rooms.model import seat_rules
from fragata_server.rooms.model.match import Match


def acting_seat(match: Match, player: str | None, *, moving: bool) -> str | None:
    """The seat that this player moves or resigns for: their own, or else a shared one."""
    seating = match.seating
    if seat := seating.seat_of(player):
        return seat
    return match.summary.seats.shared if player == seating.owner or (moving and seating.shared) else None


def open_seats(match: Match, player: str | None) -> list[str]:
    return (
        [] if match.summary.result else seat_rules.open_to(match.seating, match.summary.seats.names, player)
    )


def may_call_off(match: Match, player: str | None) -> bool:
    return match.summary.status == "waiting" and player == match.seating.owner


def may_claim(match: Match) -> bool:
    return match.summary.seats.kind == "duel" and match.summary.status == "playing"


def may_start(match: Match, player: str | None, hosted: bool) -> bool:
    """The owner begins a game. Any player may go on with it, unless a host is here to set the pace.

    A table's series goes on in the same way once its owner has no seat in it.
    """
    seating = match.seating
    series = match.summary.seats.kind == "table" and seating.wins is not None
    going_on = match.started or (series and not seating.seat_of(seating.owner))
    return player == seating.owner or (seating.seat_of(player) is not None and not hosted and going_on)


def may_ask_for_rematch(match: Match, player: str | None) -> bool:
    rematches = match.game.rematches
    host_may = rematches is not None and (not rematches.unanimous or match.summary.seats.kind == "table")
    return match.seating.seat_of(player) is not None or (host_may and player == match.seating.owner)


def allowed(match: Match, player: str | None) -> list[str]:
    """All but `start`, which also depends on who is present."""
    summary, seated = match.summary, match.seating.seat_of(player) is not None
    playing = not summary.result and may_play(summary.seats, match.started)
    can = {
        "move": playing and acting_seat(match, player, moving=True),
        "sit": open_seats(match, player),
        "stand": seated and not summary.result and may_stand(summary.seats, match.started),
        "resign": may_call_off(match, player) or (playing and acting_seat(match, player, moving=False)),
        "claim": seated and may_claim(match),
        "rematch": summary.can_rematch and may_ask_for_rematch(match, player),
        "share": summary.seats.shared and player == match.seating.owner,
    }
    return [command for command, holds in can.items() if holds]
