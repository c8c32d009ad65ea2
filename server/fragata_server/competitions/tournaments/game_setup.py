"""Setting up a tournament's games. It may be slow, so these run in a worker."""

from collections.abc import Sequence
from random import Random
from typing import Any

from fragata_game.dispatch import needs_setting_up
from fragata_game.game import AnyGame
from fragata_game.status import Seats
from fragata_server.rooms.create import first_write
from fragata_server.rooms.model.events import Holder, Opened
from fragata_server.rooms.ports import Write
from fragata_shared.codec import JSON
from fragata_shared.refusal import Refusal


def seat_range(game: AnyGame, options: bytes, chance: Random) -> tuple[int, int]:
    """The fewest and the most who can play one game. Refuses what no tournament could be held of."""
    state = None if game.streaming else game.start(_setup(game, options, [None, None], chance))
    if game.streaming or not (seats := game.seats(state)).rivals or len(seats.names) < 2:
        raise Refusal("bad_message", "no_tournaments", "That game has no tournaments: it ranks no rivals.")
    if game.computers and game.computers.seated(state):
        message = "A tournament seats its own players: leave the computer out of the game's options."
        raise Refusal("bad_message", "computer_in_options", message)
    return len(seats.names), max(len(seats.names), game.tournaments.most if game.tournaments else 0)


def new_room(
    game: AnyGame, options: bytes, holders: Sequence[Holder], opened: Opened, chance: Random, now: float
) -> Write:
    """A room with its game begun, and these in its seats in this order."""
    setup = _setup(game, options, [holder.computer for holder in holders], chance)
    seats: Seats = game.seats(game.start(setup))
    return first_write(game, setup, opened, dict(zip(seats.names, holders, strict=True)), chance, now)


def _setup(game: AnyGame, options: bytes, computers: Sequence[str | None], chance: Random) -> Any:
    asked = JSON.decode(b"{}" if options == b"null" else options, game.options_type)
    given = game.tournaments.setup(asked, computers) if game.tournaments else asked
    return game.setup(given, chance) if game.setup_type is None or needs_setting_up(game, given) else given
