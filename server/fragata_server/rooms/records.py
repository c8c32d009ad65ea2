"""What is worked out from a room's whole log: its record, reviews and hints."""

from typing import Any

from fragata_game.game import History
from fragata_server.rooms.model import replay
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.registry import Registry, no_such_room
from fragata_server.rooms.services import Services
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt


class Records:
    def __init__(self, registry: Registry, services: Services) -> None:
        self._registry, self._services = registry, services

    async def record(self, code: str, form: str | None) -> str:
        match, history = await self._history(code)
        return await self._services.pool.run(match.game.record, match.state, history, form)

    async def answer(self, code: str, question: str, player: str | None) -> object:
        self._services.thinking_pool.check_room()
        match, history = await self._history(code)
        asked = (question, match.state, history, match.seating.seat_of(player))
        answer = await self._services.thinking_pool.run(match.game.answer, *asked)
        if answer is None:
            raise Refusal(
                "not_found", "no_such_question", "This game has no “{question}”.", question=excerpt(question)
            )
        return answer

    async def _history(self, code: str) -> tuple[Match, History[Any]]:
        games, log, pool = self._registry.games, self._services.log, self._services.pool
        room = self._registry.loaded.get(code)
        if room and not room.closed:
            async with room.queue:  # so that the log holds no more than the state has shown
                match, stored = room.match, await log.read(code)
        else:  # its owner is another node, which is spared the work
            if not (stored := await log.read(code)).entries:
                raise no_such_room(code)
            match = (await pool.run(replay.replay, games, stored)).match
        _, setup, changes = await pool.run(replay.read, games, stored)
        names = {seat: holder.shown(stored.names).name for seat, holder in match.seating.holders.items()}
        return match, History(setup, [event for change in changes for event in change.game], names)
