"""A whole duel: as text that a person can read, paste and edit, and as a log for the clients."""

from collections.abc import Mapping, Sequence

from fragata_server.games.frigates.duel import Began, Event, Sailed, evolve, start
from fragata_shared.frigates.sailing import LETTERS, SEATS
from fragata_shared.frigates.wire import Log, LoggedTurn, Options

FORMAT = 1


def write(options: Options, events: Sequence[Event], names: Mapping[str, str]) -> str:
    duel, first, turns = start(options), None, []
    for event in events:
        if isinstance(event, Began):
            first = event.first
        elif isinstance(event, Sailed):
            letters = " ".join(LETTERS[order] for order in event.orders)
            turns.append(f"{duel.turn}. {duel.to_move} {letters or '-'}")
        duel = evolve(duel, event)

    header = [f"Frigates record: {FORMAT}", f"Rules: {options.rules}", f"Quiet turns: {options.quiet_turns}"]
    if options.clock:
        header.append(f"Clock: {options.clock.seconds:.15g}+{options.clock.increment:.15g}")
    header += [f"{seat.title()}: {names[seat]}" for seat in SEATS if seat in names]
    if first:  # until then the builds are secret
        header += [f"{seat.title()} build: {duel.builds[seat]}" for seat in SEATS]
        if options.position:
            for seat, ship in sorted(options.position.ships.items(), reverse=True):
                header.append(f"{seat.title()} start: {ship.square} {ship.heading} {ship.armour}")
        header.append(f"First: {first}")
    if duel.result:
        header.append(f"Result: {duel.result.winner or 'draw'} ({duel.result.reason})")
    return "\n".join([*header, "", *turns]).rstrip() + "\n"


def log(options: Options, events: Sequence[Event]) -> Log:
    duel, turns = start(options), []
    for event in events:
        seat, duel = duel.to_move, evolve(duel, event)
        if isinstance(event, Sailed) and seat and (last := duel.last[seat]):
            turns.append(LoggedTurn(last.turn, last.orders, last.ship, last.enemy, seat))
    return Log(turns)
