"""A room's chat. It is stored apart from the log, so that it can be erased."""

from collections import deque
from collections.abc import Awaitable
from typing import Protocol

from fragata_server.rooms.failures import id_reused, no_token
from fragata_server.rooms.live.broadcast import Audience
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.ports import KEPT_LINES, Lease, Packet, Said
from fragata_server.rooms.services import Services
from fragata_shared.api import Player
from fragata_shared.messages import Chat, ChatLine, Say
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain

MAX_LINE = 300
SHOWN_LINES = 40
#: A burst of lines goes out as one message.
SEND_EVERY = 0.25


def one_line(typed: str, limit: int) -> str:
    text = plain(typed[: limit * 10])
    if not 1 <= len(text) <= limit:
        raise Refusal("bad_message", "bad_line", "A line has from 1 to {limit} characters.", limit=limit)
    return text


class Host(Protocol):
    lease: Lease
    match: Match
    audience: Audience

    async def store(self, write: Awaitable[None]) -> None: ...


class RoomChat:
    __slots__ = ("_due", "_lines", "_packets", "_room", "_sent_at", "_services")

    def __init__(self, room: Host, lines: list[Said], services: Services) -> None:
        self._room, self._services = room, services
        self._lines = lines
        self._packets: dict[bool, Packet] = {}
        self._due = False
        self._sent_at = -SEND_EVERY

    @property
    def on(self) -> bool:
        match = self._room.match
        return self._services.chat and (match.game.duel if match.seating.chat is None else match.seating.chat)

    async def say(self, player: Player | None, command: Say) -> None:
        """Call it holding the room's queue."""
        if player is None:
            raise no_token()
        text = one_line(command.text, MAX_LINE)
        for said in self._lines:
            if (said.player, said.command) == (player.id, command.id):
                if said.text != text:
                    raise id_reused()
                return
        if not self.on:
            raise Refusal("illegal_move", "chat_off", "Chat is off in this room.")
        number = self._lines[-1].number + 1 if self._lines else 1
        said = Said(
            number, player.id, player.name, self._room.match.seating.seat_of(player.id), command.id, text
        )
        await self._room.store(self._services.log.say(self._room.lease, said))
        self._lines = [*self._lines[1 - KEPT_LINES :], said]
        self.changed()

    def mentions(self, player: str) -> bool:
        return any(said.player == player for said in self._lines)

    def first_packet(self, player: str | None) -> Packet | None:
        return self.packet_for(player) if self._lines else None

    def changed(self) -> None:
        """There is a new line, or who may read which has changed."""
        self._packets = {}
        if self._lines and not self._due:
            self._due = True
            clock = self._services.clock
            clock.call_later(max(0.0, self._sent_at + SEND_EVERY - clock.now()), self._send)

    def _send(self) -> None:
        self._due, self._sent_at = False, self._services.clock.now()
        for screen in self._room.audience.screens:
            screen.show(self.packet_for(screen.player))

    def packet_for(self, player: str | None) -> Packet:
        match = self._room.match
        # Watchers could advise a player, so a duel's players hear them only once it is over.
        fighting = match.game.duel and match.status == "playing" and bool(match.seating.seat_of(player))
        if fighting not in self._packets:
            heard = (said for said in self._lines if self.on and (said.seat or not fighting))
            lines = [ChatLine(s.number, s.player, s.name, s.seat, s.text) for s in deque(heard, SHOWN_LINES)]
            self._packets[fighting] = Packet(Chat(lines))
        return self._packets[fighting]
