"""A match as one viewer may see it. This is the only place that filters by viewer."""

from msgspec.structs import replace

from fragata_server.rooms.model import permissions
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.names import occupants
from fragata_shared.messages import Occupant, State

Seated = dict[str, Occupant | None]


def seats_shown(match: Match, names: dict[str, str]) -> Seated:
    """The same for every viewer."""
    holders = match.seating.holders
    shown = dict(zip(holders, occupants(match.seating, names, list(holders.items())), strict=True))
    return {seat: shown.get(seat) for seat in match.summary.seats.names}


def without_view(match: Match, player: str | None, code: str, seats: Seated, chat: bool) -> State:
    """The part of a state that stays the same from move to move. `with_view` adds the rest."""
    seating, holders, summary = match.seating, match.seating.holders, match.summary
    asked = (
        [seat for seat, holder in holders.items() if holder.player in seating.agreed]
        if seating.agreed
        else []
    )
    return State(
        seq=0,
        code=code,
        game=match.game.name,
        status=summary.status,
        you=seating.seat_of(player),
        owner=player == seating.owner,
        seats=seats,
        open=permissions.open_seats(match, player),
        offered=sorted(seating.offered),
        shared=seating.shared,
        startable=False,
        view=None,
        result=summary.result,
        chat=chat,
        locked=seating.access.admitted is not None,
        has_password=seating.access.password is not None,
        rated=seating.rated,
        tournament=seating.tournament.code if seating.tournament else None,
        wins=match.wins,
        rematch=asked if summary.can_rematch else None,
        next=seating.next,
        kind=summary.seats.kind,
        can=permissions.allowed(match, player),
    )


def with_view(
    state: State, match: Match, seq: int, now: float, pacing: list[str], fault: str | None
) -> State:
    game, deadline = match.game, match.summary.deadline
    view = game.view(match.state, state.you)
    return replace(
        state,
        seq=seq,
        view=view,
        board=game.plain_board.describe(view, state.you) if game.plain_board else None,
        awaited=list(match.summary.awaited),
        startable="start" in pacing,
        can=[*state.can, *pacing] if pacing else state.can,
        remaining=None if deadline is None else round(max(0.0, deadline - now), 2),
        fault=fault,
    )
