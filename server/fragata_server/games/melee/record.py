"""A melee as text, and as rounds to watch again. Both hold only the rounds that have been played."""

from fragata_game import History
from fragata_server.games.melee.battle import Battle, Event, Sailed, Scuttled, evolve
from fragata_shared.frigates.sailing import LETTERS
from fragata_shared.melee.sea import Sea, size_for
from fragata_shared.melee.wire import Captaincy, Replay

FORMAT = 1


def replay(battle: Battle, history: History[Event]) -> Replay:
    then, rounds, resigned = Battle(history.setup, history.setup.computers), [], {}
    # The round at each place in the events.
    numbers = [0]
    for event in history.events:
        then = evolve(then, event)
        numbers.append(then.round)
        if isinstance(event, Sailed) and then.last:
            rounds.append(then.last)
        elif isinstance(event, Scuttled):
            resigned[event.seat] = then.round
    captaincies = [
        Captaincy(tenure.seat, tenure.name, tenure.computer, numbers[tenure.since])
        for tenure in sorted(history.tenures, key=lambda tenure: tenure.seat)
        if tenure.until is None or numbers[tenure.until]  # whoever left before the launch had no ship
    ]
    sea = battle.sea or Sea(size_for(battle.setup.ships))
    return Replay(sea.size, sea.islands, dict(history.names), rounds, captaincies, resigned)


def write(battle: Battle, history: History[Event]) -> str:
    played = replay(battle, history)
    lines = [f"Melee record: {FORMAT}", f"Sea: {played.size}", f"Islands: {' '.join(played.islands) or '-'}"]
    for held in played.captaincies:
        since = f" from round {held.round}" if held.round else ""
        lines.append(f"Seat {held.seat}{' (computer)' if held.computer else ''}{since}: {held.name}")
    first = played.rounds[0].ships if played.rounds else battle.ships  # in the shipyard, builds are secret
    lines += [f"Ship {seat}: {ship.build} {ship.square} {ship.heading}" for seat, ship in first.items()]
    for seat, number in played.resigned.items():
        lines.append(f"Resigned: {seat} in {f'round {number}' if number else 'the shipyard'}")
    if (result := battle.result) and result.ranks:
        lines.append(f"Result: {result.winner or 'nobody'} ({result.reason})")
        lines.append(f"Ranks: {' '.join(f'{seat}={rank}' for seat, rank in result.ranks.items())}")
    lines.append("")
    for each in played.rounds:
        orders = (
            f"{seat} {''.join(map(LETTERS.__getitem__, given)) or '-'}" for seat, given in each.orders.items()
        )
        lines.append(f"{each.round}. {', '.join(orders)}")
    return "\n".join(lines).rstrip() + "\n"
