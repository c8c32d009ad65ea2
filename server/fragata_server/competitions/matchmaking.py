"""Quick match. Whoever waits does so in an ownerless room, so a restart loses no queue.

A pool is the rooms that wait for one game with the same options. Nodes share no lock: a room's own queue
decides who gets its last seat, and two players who wait apart meet when either asks again.
"""

import asyncio
import contextlib
import math
import secrets
from typing import Any, NamedTuple

import msgspec

from fragata_game.blob import pack, unpacker
from fragata_game.dispatch import needs_setting_up
from fragata_game.game import AnyGame
from fragata_server.rooms.asker import Queues
from fragata_server.rooms.create import create
from fragata_server.rooms.directory import Directory, RoomHandle
from fragata_server.rooms.failures import RoomClosed, no_such_room
from fragata_server.rooms.model.events import Opened
from fragata_server.rooms.model.seat_rules import AWAY_AFTER, absent_for
from fragata_server.rooms.services import Services
from fragata_shared.api import Player, QuickMatch, Search
from fragata_shared.codec import JSON
from fragata_shared.messages import Sit, Stand
from fragata_shared.refusal import Refusal

#: Every open lobby asks who waits, so they share one answer for this many seconds.
LIST_EVERY = 1.0
MOST_LISTED = 20


class _Waiting(NamedTuple):
    game: str
    options: dict[str, Any]
    names: list[str]
    players: list[str]


class Matchmaker:
    def __init__(self, directory: Directory, services: Services) -> None:
        self._directory, self._services = directory, services
        self._pools, self._listing = Queues(1), asyncio.Lock()
        self._listed, self._listed_at = list[_Waiting](), -math.inf

    async def pair(self, player: Player, asked: QuickMatch) -> str:
        """The room where this player now sits, opposite someone or waiting for someone."""
        directory = self._directory
        game = directory.registry.game(asked.game)
        if game.ranked is None:
            raise Refusal("bad_message", "no_quick_match", "That game has no quick match.")
        setup = game.ranked.setup(JSON.decode(bytes(asked.options), game.options_type))
        pool = pack((game.name, setup), [])
        async with self._pools[pool]:
            if asked.room:
                last = await directory.open(asked.room)
                if last.seating.pool != pool or not last.seating.seat_of(player.id):
                    raise no_such_room(last.code)
                if last.status != "waiting":
                    return last.code
            waiting = await self._waiting(pool)
            room = await _join(player, waiting)
            if room is None:
                opened = Opened(game.name, owner="", listed=False, pool=pool)
                room = await directory.open(await create(self._services, game, setup, opened, {}))
                await room.submit(player, Sit(secrets.token_hex(8)))
            return room.code

    async def leave(self, player: Player, code: str) -> None:
        """Ends this player's search in that room. A game that has begun meanwhile is left as it is."""
        async with self._pools[(await self._directory.open(code)).seating.pool]:
            room = await self._directory.open(code)
            if room.seating.pool and room.status == "waiting" and room.seating.seat_of(player.id):
                await _try(room, player, Stand)
                self._listed_at = -math.inf

    async def searches(self, asker: str | None) -> list[Search]:
        """Who waits for what, on every node."""
        async with self._listing:
            if (now := self._services.clock.now()) >= self._listed_at + LIST_EVERY:
                self._listed, self._listed_at = await self._list(), now
        return [
            Search(game, options, names, asker in players) for game, options, names, players in self._listed
        ]

    async def _waiting(self, pool: bytes) -> list[RoomHandle]:
        rooms = [await self._directory.open(code) for code in await self._directory.waiting(pool)]
        return [room for room in rooms if room.status == "waiting"]  # it may have moved on meanwhile

    async def _list(self) -> list[_Waiting]:
        directory, pools = self._directory, dict[bytes, _Waiting]()
        codes = await directory.waiting(None)
        # An empty room is not opened, which would keep it in memory.
        crowds = await directory.crowds(codes)
        for code in [code for code in codes if code in crowds and crowds[code].sockets][:MOST_LISTED]:
            with contextlib.suppress(Refusal, RoomClosed):
                room = await directory.open(code)
                pool = room.seating.pool
                if not (pool and room.status == "waiting" and _attended(room)):
                    continue
                if (options := _options(room.game, pool)) is not None:
                    names = [
                        who.name for who in room.public_state().seats.values() if who and not who.computer
                    ]
                    pools.setdefault(pool, _Waiting(room.game.name, options, names, room.seating.players()))
        return list(pools.values())


def _attended(room: RoomHandle) -> bool:
    return bool(room.seating.players()) and not (room.departed() or absent_for(AWAY_AFTER, room.absences()))


async def _try(room: RoomHandle, player: Player, command: type[Sit | Stand]) -> bool:
    """False if the room has moved on since it was opened, because another node was first."""
    try:
        await room.submit(player, command(secrets.token_hex(8)))
    except Refusal as refusal:
        if refusal.code not in ("seat_taken", "illegal_move"):
            raise
        return refusal.cause == "already_seated"
    return True


async def _join(player: Player, waiting: list[RoomHandle]) -> RoomHandle | None:
    """The room in which the player now sits, or None if they need a new one."""
    own = next((room for room in waiting if room.seating.seat_of(player.id)), None)
    others = [room for room in waiting if room is not own and _attended(room)]
    # Two rooms come about when two players ask different nodes at once, or while the other's page loads.
    if own and not (others and await _move_out(own, player, others[0])):
        return own
    for room in others:
        if await _try(room, player, Sit):
            return room
    return None


async def _move_out(own: RoomHandle, player: Player, other: RoomHandle) -> bool:
    """Whether the player has left their own room, in order to wait or play in the other."""
    company = len(own.seating.players())
    if company == 1:
        await own.abandon(even_under_way=False)
        return bool(own.seating.closed)
    if _attended(own) and company > len(other.seating.players()):
        return False
    return await _try(own, player, Stand)


def _options(game: AnyGame, pool: bytes) -> dict[str, Any] | None:
    """The options to ask for in order to join this pool, if the game lets them be shown."""
    if game.ranked is None:
        return None
    # Without `options`, the pool of a game with a `setup_type` may still hold options, to be dealt later.
    shape = (game.ranked.options and game.setup_type) or game.options_type
    try:
        _, packed = msgspec.msgpack.decode(pool, type=tuple[str, msgspec.Raw])
        setup = unpacker(shape, [])(packed)
    except (KeyError, msgspec.DecodeError):  # it holds a blob, or an earlier version of the game made it
        return None
    if game.setup_type and not game.ranked.options and not needs_setting_up(game, game.ranked.setup(setup)):
        return None
    options = msgspec.to_builtins(game.ranked.options(setup) if game.ranked.options else setup)
    return options if isinstance(options, dict) else None
