"""Making a room."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from fragata_game.blob import Blob
from fragata_game.game import AnyGame
from fragata_server.rooms.failures import Conflict
from fragata_server.rooms.model.events import Change, pack
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.replay import opening
from fragata_server.rooms.model.seating import Holder, Opened, Seating
from fragata_server.rooms.ports import Entry, Write
from fragata_server.rooms.services import Services
from fragata_shared.codes import ALPHABET, LENGTH


async def found(
    services: Services, game: AnyGame, setup: Any, opened: Opened, seated: Mapping[str, Holder]
) -> str:
    """Store a new room, with its computers and those players in their seats, and return its code."""
    write = await services.pool.run(_first_write, services, game, setup, opened, seated)
    # A rematch tries the same codes each time, so that after a crash it finds its room and makes no second.
    chance = Random(opened.follows) if opened.follows else services.chance
    while True:
        code = "".join(chance.choices(ALPHABET, k=LENGTH))
        try:
            await services.log.create(code, write)
        except Conflict:
            if not (opened.follows and opening(await services.log.read(code)).follows == opened.follows):
                continue
        return code


def _first_write(
    services: Services, game: AnyGame, setup: Any, opened: Opened, seated: Mapping[str, Holder]
) -> Write:
    blobs, now = list[Blob](), services.clock.now()
    whole = Change[Any]([replace(opened, setup=Raw(pack(setup, blobs)))])
    match = Match(game, Seating(), game.start(setup)).evolve(whole)
    computers = {seat: Holder(computer=name) for seat, name in game.computers(match.state).items()}
    for seat, holder in {**seated, **computers}.items():
        change = match.seat(seat, holder, services.chance, now)
        whole = Change([*whole.seating, *change.seating], [*whole.game, *change.game])
        match = match.evolve(change)
    return Write(Entry(0, now, None, None, None, pack(whole, blobs)), match.listing(), blobs=blobs)
