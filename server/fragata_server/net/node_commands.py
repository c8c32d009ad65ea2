"""What every node must do when one of them is asked: it concerns sockets and rooms wherever they are."""

from typing import TypeVar

from msgspec import Struct

from fragata_server.net.context import Site
from fragata_server.net.gate import banned
from fragata_server.rooms.ports import Close, Packet
from fragata_server.rooms.room import Room
from fragata_shared.admin import LiveRoom, Visit
from fragata_shared.api import Player
from fragata_shared.codec import MSGPACK
from fragata_shared.messages import Notice

T = TypeVar("T")


class _Errand(Struct, tag=True):
    pass


class Announce(_Errand):
    """Answered by a count of sockets."""

    text: str


class ApplyBans(_Errand):
    """Answered by a count of sockets."""


class Rename(_Errand):
    player: Player


class Recheck(_Errand):
    """The player's sockets must show their tokens again."""

    player: str


class Forget(_Errand):
    player: str


class ListRooms(_Errand):
    pass


class WhoIsOnline(_Errand):
    players: list[str]


Errand = Announce | ApplyBans | Rename | Recheck | Forget | ListRooms | WhoIsOnline


async def everywhere(site: Site, errand: Errand, shape: type[T]) -> list[T]:
    """Each node's answer."""
    return [
        MSGPACK.decode(answer, shape) for answer in await site.directory.everywhere(MSGPACK.encode(errand))
    ]


async def run(site: Site, errand: bytes) -> bytes:
    return MSGPACK.encode(await _run(site, MSGPACK.decode(errand, Errand)))  # type: ignore[arg-type]


async def apply_bans(site: Site) -> int:
    if not site.gate.set_bans(ban.who for ban in await site.players.bans()):
        return 0
    thrown_out = [socket for socket in site.sockets.open if site.gate.bars(socket.player, socket.address)]
    for socket in thrown_out:
        socket.close(Close.REMOVED, banned())
    return len(thrown_out)


async def _run(site: Site, errand: Errand) -> object:
    match errand:
        case Announce(text):
            packet, sockets = Packet(Notice(text)), [each for each in site.sockets.open if each.in_room]
            for socket in sockets:
                socket.show(packet)
            return len(sockets)
        case ApplyBans():
            return await apply_bans(site)
        case Rename(player):
            site.registry.rename(player)
        case Recheck(player_id):
            site.sockets.close_those_of(player_id, Close.RELOAD)
        case Forget(player_id):
            site.sockets.close_those_of(player_id, Close.RELOAD)
            await site.registry.forget(player_id)
        case ListRooms():
            return [_live(room) for room in site.registry.loaded.values() if not room.closed]
        case WhoIsOnline(players):
            return {socket.player for socket in site.sockets.open}.intersection(players)
    return None


def _live(room: Room) -> LiveRoom:
    table = room.table
    people = [Visit(m.player, m.name, table.seat_of(m.player), m.address) for m in room.audience.members]
    return LiveRoom(room.code, room.game.name, room.status, table.listed, table.owner or None, people)
