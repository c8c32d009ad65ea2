"""What every node must do when one of them is asked: it concerns sockets and rooms wherever they are."""

from typing import TypeVar

from msgspec import Struct

from fragata_server.net.context import AppContext
from fragata_server.net.status import status
from fragata_server.rooms.local_room import LocalRoom
from fragata_server.rooms.ports import Close, Packet
from fragata_shared.admin import LiveRoom, Visit
from fragata_shared.api import Player
from fragata_shared.codec import MSGPACK
from fragata_shared.messages import Notice

T = TypeVar("T")


class Announce(Struct, tag="Announce"):
    """Answered by a count of sockets."""

    text: str


class ApplyBans(Struct, tag="ApplyBans"):
    """And mutes. Answered by a count of sockets."""


class Rename(Struct, tag="Rename"):
    player: Player


class Recheck(Struct, tag="Recheck"):
    """The player's sockets must show their tokens again."""

    player: str


class Forget(Struct, tag="Forget"):
    player: str


class ListRooms(Struct, tag="ListRooms", omit_defaults=True):
    """In the order of their codes."""

    first: str = ""
    limit: int | None = None


class AddressesOf(Struct, tag="AddressesOf"):
    player: str


class GetStatus(Struct, tag="GetStatus"):
    pass


class WhoIsOnline(Struct, tag="WhoIsOnline"):
    players: list[str]


NodeCommand = (
    Announce | ApplyBans | Rename | Recheck | Forget | ListRooms | AddressesOf | GetStatus | WhoIsOnline
)


async def everywhere(context: AppContext, command: NodeCommand, shape: type[T]) -> list[T]:
    """Each node's answer."""
    return [
        MSGPACK.decode(answer, shape)
        for answer in await context.directory.everywhere(MSGPACK.encode(command))
    ]


async def run(context: AppContext, command: bytes) -> bytes:
    return MSGPACK.encode(await _run(context, MSGPACK.decode(command, NodeCommand)))  # type: ignore[arg-type]


async def apply_bans(context: AppContext) -> int:
    context.gate.mutes = await context.club.sanctions.mutes()
    if not context.gate.set_bans(await context.players.bans()):
        return 0
    thrown_out = [
        socket for socket in context.sockets.open if context.gate.bars(socket.player, socket.address)
    ]
    for socket in thrown_out:
        socket.close(Close.REMOVED, context.gate.ban_of(socket.player, context.club.now()))
    return len(thrown_out)


async def _run(context: AppContext, command: NodeCommand) -> object:
    match command:
        case Announce(text):
            packet, sockets = Packet(Notice(text)), [each for each in context.sockets.open if each.in_room]
            for socket in sockets:
                socket.show(packet)
            return len(sockets)
        case ApplyBans():
            return await apply_bans(context)
        case Rename(player):
            for socket in context.sockets.open:
                if socket.player == player.id:
                    socket.name = player.name
            context.registry.rename(player)
        case Recheck(player_id):
            context.sockets.close_those_of(player_id, Close.RELOAD)
        case Forget(player_id):
            context.sockets.close_those_of(player_id, Close.RELOAD)
            await context.registry.forget(player_id)
        case ListRooms(first, limit):
            loaded = context.registry.loaded
            codes = sorted(code for code, room in loaded.items() if code >= first and not room.closed)
            return [_live(loaded[code]) for code in codes[:limit]]
        case AddressesOf(player_id):
            return {socket.address for socket in context.sockets.open if socket.player == player_id}
        case GetStatus():
            return status(context)
        case WhoIsOnline(players):
            return {socket.player for socket in context.sockets.open}.intersection(players)
    return None


def _live(room: LocalRoom) -> LiveRoom:
    seating = room.seating
    people = [
        Visit(m.player, m.name, seating.seat_of(m.player), m.address) for m in room.presence.attendees()
    ]
    return LiveRoom(room.code, room.game.name, room.status, seating.listed, seating.owner or None, people)
