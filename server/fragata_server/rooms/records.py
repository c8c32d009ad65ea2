"""What is worked out from a room's whole log: its record, reviews and hints. None of it enters the queue."""

from collections.abc import Callable
from typing import Any

from fragata_game.game import AnyGame
from fragata_game.options import History
from fragata_server.rooms.failures import no_such_room
from fragata_server.rooms.model import replay
from fragata_server.rooms.model.history import history_of
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.ports import Stored
from fragata_server.rooms.registry import Registry
from fragata_server.rooms.services import Services
from fragata_server.rooms.shared_answers import SharedAnswers
from fragata_shared.codec import JSON
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

#: The formats of a stream's record that are not text.
IMAGES = ("png", "gif")


class Records:
    def __init__(self, registry: Registry, services: Services) -> None:
        self._registry, self._services = registry, services
        self.for_watchers = SharedAnswers(services.clock)

    async def record(self, code: str, game: AnyGame, form: str | None) -> bytes:
        """As UTF-8, unless it is an image."""
        return await self._from_log(code, _record, game, form)

    async def answer(
        self, code: str, game: AnyGame, question: str, player: str | None, *, quick: bool
    ) -> bytes:
        """As JSON."""
        if not (game.analysis and question in game.analysis.answers):
            message = "This game has no “{question}”."
            raise Refusal("not_found", "no_such_question", message, question=excerpt(question))
        return await self._from_log(code, _answer, game, question, player, quick=quick)

    async def _from_log(
        self, code: str, job: Callable[..., bytes], game: AnyGame, *args: object, quick: bool = False
    ) -> bytes:
        # The log is read only once it is this asker's turn, so a crowd of requests holds no memory.
        async with self._services.workers.turn(quick=quick) as turn:
            local = self._registry.loaded.get(code)
            match, seq = (local.room.match, local.room.seq) if local and not local.closed else (None, None)
            stored = await self._services.log.read(code)
            if not stored.entries:
                raise no_such_room(code)
            if match and seq is not None:  # the log may be ahead of what was shown, and its checkpoint behind
                stream = game.streaming and game.streaming.open()
                checkpoint = (
                    await self._services.frame_threads.run(stream.checkpoint, match.state) if stream else None
                )
                stored = stored._replace(entries=stored.entries[: seq + 1], checkpoint=checkpoint)
            # Someone who has left a seat is no longer among the room's members.
            senders = (entry.player for entry in stored.entries if entry.player)
            others = {*senders, *replay.first_players(stored.entries[0].change)} - stored.names.keys()
            names = stored.names | await self._services.log.names(others)
            return bytes(await turn.run(job, game, stored._replace(chat=[], names=names), *args))


def _replayed(game: AnyGame, stored: Stored) -> tuple[Match, History[Any]]:
    log = replay.decode(game, [entry.change for entry in stored.entries], stored.blobs)
    seating, state = replay.replay(game, log)
    if game.streaming:
        state = game.streaming.open().restore(state, stored.checkpoint)
    return Match.of(game, seating, state), history_of(log, seating, stored.names)


def _record(game: AnyGame, stored: Stored, form: str | None) -> bytes:
    match, history = _replayed(game, stored)
    if game.streaming and form in IMAGES and (image := game.streaming.open().image(match.state, form)):
        return image
    return game.record(match.state, history, form).encode()


def _answer(game: AnyGame, stored: Stored, question: str, player: str | None) -> bytes:
    assert game.analysis
    match, history = _replayed(game, stored)
    return JSON.encode(game.analysis.answers[question](match.state, history, match.seating.seat_of(player)))
