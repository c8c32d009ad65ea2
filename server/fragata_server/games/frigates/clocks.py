"""The clocks of a timed duel."""

from functools import reduce

from fragata_server.games.frigates.duel import Duel, Event, Timed, evolve
from fragata_shared.frigates.sailing import SEATS
from fragata_shared.frigates.wire import SHIPYARD_SECONDS


def timed(before: Duel, events: list[Event], now: float) -> list[Event]:
    """The events, followed by the clocks as they stand after them."""
    clock = before.options.clock
    if clock is None:
        return events
    after = reduce(evolve, events, before)
    if len(after.manned) < len(SEATS):
        return events
    if not after.ships:
        # A seat that changes hands builds afresh, so it needs the whole time again.
        fresh = before.deadline is None or len(after.builds) < len(before.builds)
        return [*events, Timed({}, now + SHIPYARD_SECONDS)] if fresh else events
    left = {seat: (before.clocks or {}).get(seat, clock.seconds) for seat in SEATS if seat != after.computer}
    if before.to_move and before.deadline is not None:
        increment = clock.increment if after.turn > before.turn else 0
        left[before.to_move] = round(max(0, before.deadline - now) + increment, 3)
    return [*events, Timed(left, now + left[after.to_move] if after.to_move in left else None)]
