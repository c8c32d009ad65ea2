"""Quick match. Whoever waits does so in an ownerless room, so a restart loses no queue."""

import asyncio
import secrets

from fragata_server.rooms.founding import found
from fragata_server.rooms.registry import Registry, no_such_room
from fragata_server.rooms.room import Room
from fragata_server.rooms.seats import AWAY_AFTER, absent_for
from fragata_server.rooms.services import Services
from fragata_server.rooms.stored import pack
from fragata_server.rooms.table import Opened
from fragata_shared.api import Player, QuickMatch
from fragata_shared.codec import JSON
from fragata_shared.messages import Sit
from fragata_shared.refusal import Refusal


class Matchmaker:
    def __init__(self, registry: Registry, services: Services) -> None:
        self._registry, self._services = registry, services
        self._one_at_a_time = asyncio.Lock()

    async def pair(self, player: Player, asked: QuickMatch) -> str:
        """The room where this player now sits, opposite someone or waiting for someone."""
        game = self._registry.game(asked.game)
        setup = game.quick(JSON.decode(bytes(asked.options), game.options_type))
        if setup is None:
            raise Refusal("bad_message", "no_quick_match", "That game has no quick match.")
        pool = pack((game.name, setup), [])
        async with self._one_at_a_time:
            if asked.room:
                last = await self._registry.room(asked.room)
                if last.match.table.pool != pool or not last.match.table.seat_of(player.id):
                    raise no_such_room(last.code)
                if last.match.status != "waiting":
                    return last.code
            rooms = self._registry.loaded.values()
            waiting = [
                room
                for room in rooms
                if room.match.table.pool == pool and room.match.status == "waiting" and not room.closed
            ]
            own = next((room for room in waiting if room.match.table.seat_of(player.id)), None)
            other = next((room for room in waiting if room is not own and _attended(room)), None)
            if own and other:  # each came while the other was still loading the page
                await own.abandon(even_under_way=False)
                if not own.match.table.closed:
                    return own.code
            elif own:
                return own.code
            if other is None:
                opened = Opened(game.name, owner="", listed=False, pool=pool)
                other = await self._registry.room(await found(self._services, game, setup, opened, {}))
            await other.submit(player, Sit(secrets.token_hex(8)))
            return other.code


def _attended(room: Room) -> bool:
    return bool(room.match.table.holders) and not absent_for(AWAY_AFTER, room.audience.absences())
