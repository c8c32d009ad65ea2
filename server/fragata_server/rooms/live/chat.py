"""A room's chat. It is stored apart from the log, so that it can be erased."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping

from fragata_server.rooms.failures import id_reused, no_token
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.names import insiders, namesakes
from fragata_server.rooms.ports import KEPT_LINES, Commit, Lease, Listener, Packet, Said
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


def chat_is_on(match: Match, services: Services) -> bool:
    """Unless the owner has chosen, it is on between rivals and off in a class."""
    chosen = match.seating.chat
    return services.chat and (match.summary.seats.rivals if chosen is None else chosen)


class RoomChat(Listener):
    __slots__ = (
        "_due",
        "_lease",
        "_lines",
        "_match",
        "_names",
        "_packets",
        "_send",
        "_sent_at",
        "_services",
        "_writing",
    )
    hears_moves = False

    def __init__(
        self,
        lease: Lease,
        match: Match,
        lines: list[Said],
        names: Mapping[str, str],
        send: Callable[[Callable[[str | None], Packet]], None],
        services: Services,
    ) -> None:
        self._lease, self._match, self._lines, self._names = lease, match, lines, names
        self._send, self._services = send, services
        self._packets: dict[bool, Packet] = {}
        self._writing = asyncio.Lock()
        self._due = False
        self._sent_at = -SEND_EVERY

    async def say(self, player: Player | None, command: Say) -> None:
        if player is None:
            raise no_token()
        text = one_line(command.text, MAX_LINE)
        async with self._writing:
            for said in self._lines:
                if (said.player, said.command) == (player.id, command.id):
                    if said.text != text:
                        raise id_reused()
                    return
            if not chat_is_on(self._match, self._services):
                raise Refusal("illegal_move", "chat_off", "Chat is off in this room.")
            number = self._lines[-1].number + 1 if self._lines else 1
            said = Said(
                number, player.id, player.name, self._match.seating.seat_of(player.id), command.id, text
            )
            await self._services.log.say(self._lease, said)
            self._lines = [*self._lines[1 - KEPT_LINES :], said]
            self._changed()

    async def drain(self) -> None:
        """Wait for the lines that are being written."""
        async with self._writing:
            pass

    def committed(self, commit: Commit) -> None:
        self._match = commit.match
        if commit.relisted and commit.command:  # who may read which line may have changed
            self._changed()

    def mentions(self, player: str) -> bool:
        return any(said.player == player for said in self._lines)

    def rename(self, player: Player) -> None:
        if player.id in self._names or self.mentions(player.id):
            self._lines = [s._replace(name=player.name) if s.player == player.id else s for s in self._lines]
            self._changed()

    def known(self) -> dict[str, str]:
        """The names that everyone may see, in the order in which namesakes are numbered."""
        return insiders(self._match.seating, self._names) | {said.player: said.name for said in self._lines}

    def first_packet(self, player: str | None) -> Packet | None:
        return self.packet_for(player) if self._lines else None

    def packet_for(self, player: str | None) -> Packet:
        match, summary = self._match, self._match.summary
        # Watchers could advise a player, so rivals hear them only once the game is over.
        playing = summary.seats.rivals and summary.status == "playing" and bool(match.seating.seat_of(player))
        if playing not in self._packets:
            on = chat_is_on(match, self._services)
            heard = (said for said in self._lines if on and (said.seat or not playing))
            numbers = namesakes(self.known())
            lines = [
                ChatLine(s.number, s.player, s.name, s.seat, s.text, numbers.get(s.player))
                for s in deque(heard, SHOWN_LINES)
            ]
            self._packets[playing] = Packet(Chat(lines))
        return self._packets[playing]

    def _changed(self) -> None:
        self._packets = {}
        if self._lines and not self._due:
            self._due = True
            clock = self._services.clock
            clock.call_later(max(0.0, self._sent_at + SEND_EVERY - clock.now()), self._flush)

    def _flush(self) -> None:
        self._due, self._sent_at = False, self._services.clock.now()
        self._send(self.packet_for)
