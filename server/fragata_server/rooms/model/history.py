"""A room's log as its game may read it: the events, and who sat where at each."""

from dataclasses import replace
from typing import Any

from fragata_game.options import History, Tenure
from fragata_server.rooms.model.events import SeatFreed, SeatTaken
from fragata_server.rooms.model.names import occupants
from fragata_server.rooms.model.replay import Decoded
from fragata_server.rooms.model.seating import Seating
from fragata_shared.messages import numbered


def history_of(log: Decoded, seating: Seating, names: dict[str, str]) -> History[Any]:
    """`seating` is that at the log's end, and `names` has everyone who ever sat."""
    sat = [(e.seat, e.holder) for change in log.changes for e in change.room if isinstance(e, SeatTaken)]
    everyone = occupants(seating, names, sat)
    events: list[Any] = []
    tenures: list[Tenure] = []
    current: dict[str, int] = {}
    for change in log.changes:
        for event in change.room:
            if isinstance(event, SeatTaken | SeatFreed) and event.seat in current:
                # What the game makes of someone's standing up is still theirs.
                until = len(events) + (len(change.game) if isinstance(event, SeatFreed) else 0)
                at = current.pop(event.seat)
                tenures[at] = replace(tenures[at], until=until)
            if isinstance(event, SeatTaken):
                shown, current[event.seat] = everyone[len(tenures)], len(tenures)
                name = numbered(shown.name, shown.namesake)
                tenures.append(Tenure(event.seat, name, shown.computer, len(events)))
        events += change.game
    return History(log.setup, events, {seat: tenures[at].name for seat, at in current.items()}, tenures)
