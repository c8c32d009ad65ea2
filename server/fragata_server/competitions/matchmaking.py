"""Quick match. Whoever waits does so in an ownerless room, so a restart loses no queue."""

import secrets

from fragata_game.blob import pack
from fragata_server.rooms.create import create
from fragata_server.rooms.directory import Directory, RoomHandle
from fragata_server.rooms.failures import no_such_room
from fragata_server.rooms.model.events import Opened
from fragata_server.rooms.model.seat_rules import AWAY_AFTER, absent_for
from fragata_server.rooms.services import Services
from fragata_shared.api import Player, QuickMatch
from fragata_shared.codec import JSON
from fragata_shared.messages import Sit
from fragata_shared.refusal import Refusal


class Matchmaker:
    def __init__(self, directory: Directory, services: Services) -> None:
        self._directory, self._services = directory, services

    async def pair(self, player: Player, asked: QuickMatch) -> str:
        """The room where this player now sits, opposite someone or waiting for someone."""
        directory = self._directory
        game = directory.registry.game(asked.game)
        if game.ranked is None:
            raise Refusal("bad_message", "no_quick_match", "That game has no quick match.")
        setup = game.ranked.setup(JSON.decode(bytes(asked.options), game.options_type))
        pool = pack((game.name, setup), [])
        async with directory.pairing():
            if asked.room:
                last = await directory.open(asked.room)
                if last.seating.pool != pool or not last.seating.seat_of(player.id):
                    raise no_such_room(last.code)
                if last.status != "waiting":
                    return last.code
            waiting = [await directory.open(code) for code in await directory.waiting(pool)]
            waiting = [room for room in waiting if room.status == "waiting"]  # it may have moved on meanwhile
            own = next((room for room in waiting if room.seating.seat_of(player.id)), None)
            other = next((room for room in waiting if room is not own and _attended(room)), None)
            if own and other:  # each came while the other was still loading the page
                await own.abandon(even_under_way=False)
                if not own.seating.closed:
                    return own.code
            elif own:
                return own.code
            if other is None:
                opened = Opened(game.name, owner="", listed=False, pool=pool)
                other = await directory.open(await create(self._services, game, setup, opened, {}))
            await other.submit(player, Sit(secrets.token_hex(8)))
            return other.code


def _attended(room: RoomHandle) -> bool:
    return bool(room.seating.holders) and not absent_for(AWAY_AFTER, room.absences())
