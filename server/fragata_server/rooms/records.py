"""What is worked out from a room's whole log: its record, reviews and hints. None of it enters the queue."""

from typing import Any

from fragata_game.options import History
from fragata_server.rooms.failures import no_such_room
from fragata_server.rooms.model import replay
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.registry import Registry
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
        self._services.thinking_pool.refuse_if_full()
        match, history = await self._history(code)
        if not (match.game.analysis and (answer := match.game.analysis.answers.get(question))):
            message = "This game has no “{question}”."
            raise Refusal("not_found", "no_such_question", message, question=excerpt(question))
        return await self._services.thinking_pool.run(
            answer, match.state, history, match.seating.seat_of(player)
        )

    async def _history(self, code: str) -> tuple[Match, History[Any]]:
        pool, local = self._services.pool, self._registry.loaded.get(code)
        # A room on another node is replayed here, which spares its owner the work.
        match, length = (local.room.match, local.room.seq + 1) if local and not local.closed else (None, None)
        stored = await self._services.log.read(code)
        if not stored.entries:
            raise no_such_room(code)
        game = self._registry.game_of(replay.opening(stored.entries[0].change).game)
        # The log may have grown since the match was taken.
        log = await pool.run(
            replay.decode, game, [entry.change for entry in stored.entries[:length]], stored.blobs
        )
        match = match or (await pool.run(replay.replay, game, log, stored.checkpoint)).match
        names = {seat: holder.shown(stored.names).name for seat, holder in match.seating.holders.items()}
        return match, History(log.setup, [event for change in log.changes for event in change.game], names)
