"""Making a room."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from fragata_game.blob import Blob, pack
from fragata_game.dispatch import needs_setting_up, respond
from fragata_game.game import AnyGame
from fragata_game.validation import check_readable
from fragata_server.rooms.failures import Conflict
from fragata_server.rooms.model.commands import take_seat
from fragata_server.rooms.model.events import Change, Holder, Opened
from fragata_server.rooms.model.listing import Listing
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.replay import opening
from fragata_server.rooms.model.seating import Seating
from fragata_server.rooms.ports import QUICK_BYTES, Entry, Write
from fragata_server.rooms.services import Services
from fragata_shared.codec import JSON
from fragata_shared.codes import ALPHABET, LENGTH
from fragata_shared.refusal import Refusal


async def create_from_options(
    services: Services, game: AnyGame, options: bytes, owner: str, listed: bool
) -> str:
    """A room that a player asked for. `options` is JSON."""
    asked = (options, Opened(game.name, owner, listed), services.chance, services.play_clock.now())
    write = await services.workers.run(_set_up, game, *asked, quick=len(options) <= QUICK_BYTES)
    return await _store(services, write, None)


async def preview(services: Services, game: AnyGame, options: bytes) -> bytes:
    """What the game says of a room with these options, which is not made. Both are JSON."""
    if not game.previews:
        raise Refusal("not_found", "no_preview", "This game has no preview.")
    answer: bytes = await services.workers.run(_preview, game, options, quick=len(options) <= QUICK_BYTES)
    return answer


async def create(
    services: Services, game: AnyGame, setup: Any, opened: Opened, seated: Mapping[str, Holder]
) -> str:
    """Store a new room, with its computers and those players in their seats, and return its code."""
    asked = (game, setup, opened, seated, services.chance, services.play_clock.now())
    write = (
        await services.workers.run(first_write, *asked, quick=True)
        if game.slow_moves or needs_setting_up(game, setup)
        else first_write(*asked)
    )
    return await _store(services, write, opened.follows)


async def _store(services: Services, write: Write, follows: bytes | None) -> str:
    # A rematch tries the same codes each time, so that after a crash it finds its room and makes no second.
    chance = Random(follows) if follows else services.chance
    while True:
        code = "".join(chance.choices(ALPHABET, k=LENGTH))
        try:
            await services.log.create(code, write)
        except Conflict:
            entries = (await services.log.read(code)).entries if follows else []
            if not (entries and opening(entries[0].change).follows == follows):
                continue
        return code


def _decoded(game: AnyGame, options: bytes) -> Any:
    return JSON.decode(b"{}" if options == b"null" else options, game.options_type)


def _preview(game: AnyGame, options: bytes) -> bytes:
    assert game.previews
    return JSON.encode(game.previews.describe(_decoded(game, options)))


def _set_up(game: AnyGame, options: bytes, opened: Opened, chance: Random, now: float) -> Write:
    setup = game.setup(_decoded(game, options), chance)
    return first_write(game, setup, opened, {}, chance, now)


def first_write(
    game: AnyGame, setup: Any, opened: Opened, seated: Mapping[str, Holder], chance: Random, now: float
) -> Write:
    blobs: list[Blob] = []
    if needs_setting_up(game, setup):
        setup = game.setup(setup, chance)
    packed = pack(setup, blobs)
    check_readable(packed, game.setup_type or game.options_type)
    state = game.start(setup)
    opened = replace(opened, setup=Raw(packed), kept=opened.kept and game.seats(state).keeps_last)
    whole = Change[Any]([opened])
    match = Match.of(game, Seating().evolve(opened), state)
    computers = game.computers.seated(match.state) if game.computers else {}
    people = {seat: holder for seat, holder in seated.items() if holder.player}  # they keep a seat taken over
    holders = {**seated, **{seat: Holder(computer=name) for seat, name in computers.items()}, **people}
    for seat, holder in holders.items():
        taken = take_seat(match, seat, holder)
        change = Change(taken.events, respond(game, match.state, taken.signals, chance, now))
        whole = Change([*whole.room, *change.room], [*whole.game, *change.game])
        match = Match.of(game, *match.evolve(change))
    check_readable(pack(whole.game, []), list[game.event_type])  # type: ignore[name-defined]
    return Write(Entry(0, now, None, None, None, pack(whole, blobs)), Listing.of(match), blobs=blobs)
