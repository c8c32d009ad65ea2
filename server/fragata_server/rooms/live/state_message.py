"""The one place that filters a room by its viewer."""

from msgspec.structs import replace

from fragata_server.rooms.model.match import Match
from fragata_shared.messages import State


def state_of(match: Match, player: str | None, code: str, names: dict[str, str], chat: bool) -> State:
    """The part of a state that changes only with the seating or the status. `moved_on` adds the rest."""
    seating, holders, result = match.seating, match.seating.holders, match.result
    asked = [seat for seat, holder in holders.items() if holder.player in seating.agreed]
    return State(
        seq=0,
        code=code,
        game=match.game.name,
        status=match.status,
        you=seating.seat_of(player),
        owner=player == seating.owner,
        seats={seat: holders[seat].shown(names) if seat in holders else None for seat in match.seats},
        open=match.open_to(player),
        offered=sorted(seating.offered),
        shared=seating.shared,
        startable=False,
        view=None,
        result=result,
        chat=chat,
        locked=seating.access.admitted is not None,
        has_password=seating.access.password is not None,
        rated=seating.pool is not None,
        wins=match.wins,
        rematch=asked if result and match.can_go_again() else None,
        next=seating.next,
    )


def moved_on(state: State, match: Match, player: str | None, hosted: bool, seq: int, now: float) -> State:
    game, deadline = match.game, match.deadline
    return replace(
        state,
        seq=seq,
        view=game.view(match.state, state.you),
        startable=not state.result and game.startable(match.state) and match.may_start(player, hosted),
        remaining=None if deadline is None else round(max(0.0, deadline - now), 2),
    )
