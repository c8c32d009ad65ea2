"""A whole duel: as text that a person can read, paste and edit, and as a log for the clients."""

from fragata_game import History, Tenure
from fragata_server.games.frigates.duel import Began, Event, Sailed, evolve, start
from fragata_shared.frigates.sailing import LETTERS, SEATS
from fragata_shared.frigates.wire import Log, LoggedTurn
from fragata_shared.messages import Occupant

FORMAT = 1


def earlier_captains(history: History[Event], place: int) -> dict[str, Occupant]:
    """Who had each seat at that event, for the seats that have changed hands since."""
    then = filter(None, (history.holder_at(seat, place) for seat in SEATS))
    return {each.seat: Occupant(each.name, each.computer) for each in then if each.until is not None}


def write(history: History[Event]) -> str:
    options, names = history.setup, history.names
    duel, first, turns = start(options), None, []
    last_turns: dict[Tenure, int] = {}
    for place, event in enumerate(history.events):
        if isinstance(event, Began):
            first = event.first
        elif isinstance(event, Sailed):
            letters = " ".join(LETTERS[order] for order in event.orders)
            turns.append(f"{duel.turn}. {duel.to_move} {letters or '-'}")
            if (tenure := history.holder_at(duel.to_move or "", place)) and tenure.until is not None:
                last_turns[tenure] = duel.turn
        duel = evolve(duel, event)

    header = [f"Frigates record: {FORMAT}", f"Rules: {options.rules}", f"Quiet turns: {options.quiet_turns}"]
    if options.clock:
        header.append(f"Clock: {options.clock.seconds:.15g}+{options.clock.increment:.15g}")
    header += [f"{seat.title()}: {names[seat]}" for seat in SEATS if seat in names]
    # As comments, which a reader of any version lets pass.
    header += [f"# {each.seat.title()} until turn {turn}: {each.name}" for each, turn in last_turns.items()]
    if first:  # until then the builds are secret
        header += [f"{seat.title()} build: {duel.builds[seat]}" for seat in SEATS]
        if options.opening:
            for seat, ship in sorted(options.opening.ships.items(), reverse=True):
                header.append(f"{seat.title()} start: {ship.square} {ship.heading} {ship.armour}")
            if options.opening.quiet:
                header.append(f"Quiet start: {options.opening.quiet}")
        header.append(f"First: {first}")
    if duel.result:
        header.append(f"Result: {duel.result.winner or 'draw'} ({duel.result.reason})")
    return "\n".join([*header, "", *turns]).rstrip() + "\n"


def log(history: History[Event]) -> Log:
    duel, turns = start(history.setup), []
    for place, event in enumerate(history.events):
        seat, duel = duel.to_move, evolve(duel, event)
        if isinstance(event, Sailed) and seat and (last := duel.last[seat]):
            earlier = earlier_captains(history, place)
            turns.append(LoggedTurn(last.turn, last.orders, last.ship, last.enemy, seat, earlier))
    return Log(turns)
