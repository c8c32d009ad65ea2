"""The clocks of a timed duel."""

from functools import reduce

from fragata_server.games.frigates.duel import Duel, Event, Sailed, Timed, evolve
from fragata_shared.frigates.sailing import ENEMY, SEATS
from fragata_shared.frigates.wire import SHIPYARD_SECONDS, Clock


def timed(before: Duel, events: list[Event], now: float) -> list[Event]:
    """The events, followed by the clocks as they stand after them."""
    clock = before.options.clock
    if clock is None:
        return events
    if before.to_move and len(events) == 1 and isinstance(events[0], Sailed):  # nearly every move
        return [*events, _clocks(before, before.computer, ENEMY[before.to_move], clock, now)]
    after = reduce(evolve, events, before)
    if len(after.manned) < len(SEATS):
        return events
    if not after.ships:
        # A seat that changes hands builds afresh, so it needs the whole time again.
        fresh = before.deadline is None or len(after.builds) < len(before.builds)
        return [*events, Timed({}, now + SHIPYARD_SECONDS)] if fresh else events
    earned = clock if after.turn > before.turn else Clock(clock.seconds)
    return [*events, _clocks(before, after.computer, after.to_move, earned, now)]


def _clocks(before: Duel, computer: str | None, to_move: str | None, clock: Clock, now: float) -> Timed:
    left = {seat: (before.clocks or {}).get(seat, clock.seconds) for seat in SEATS if seat != computer}
    if before.to_move and before.deadline is not None:
        left[before.to_move] = round(max(0, before.deadline - now) + clock.increment, 3)
    return Timed(left, now + left[to_move] if to_move in left else None)
