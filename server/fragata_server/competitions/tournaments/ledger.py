"""Reading and changing tournaments, from any server."""

from collections.abc import Awaitable, Callable, Mapping

from fragata_server.competitions.tournaments.answer import Answer
from fragata_server.competitions.tournaments.ports import TournamentStore
from fragata_server.competitions.tournaments.state import Contest
from fragata_server.rooms.asker import Queues
from fragata_server.rooms.failures import Conflict, unavailable
from fragata_server.rooms.ports import Write
from fragata_server.rooms.services import Services
from fragata_shared.codes import ALPHABET, LENGTH, normal_code
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

#: Each failed try means that another server's change got in, so this many are seldom needed.
TRIES = 50
#: Names change apart from a tournament, so an answer is made again after this many seconds.
FRESH_FOR = 2.0

#: Changes the tournament in place. It returns the rooms to store with it, or None to store nothing.
Change = Callable[[Contest], Awaitable[Mapping[str, Write] | None]]


def no_such_tournament(code: str) -> Refusal:
    message = "There is no tournament with the code {code}."
    return Refusal("not_found", "no_such_tournament", message, code=excerpt(code))


class Ledger:
    def __init__(self, store: TournamentStore, services: Services) -> None:
        self.store, self._services = store, services
        self._changing, self._reading = Queues(1), Queues(1)
        self._answers: dict[str, Answer] = {}

    async def change(self, typed: str, change: Change) -> Contest:
        code = normal_code(typed)
        async with self._changing[code]:
            for _ in range(TRIES):
                version, contest = await self._read(code)
                members = [contest.owner, *contest.players()]
                rooms = await change(contest)
                try:
                    if rooms is None or await self.store.replace(version, contest, members, rooms):
                        return contest
                except Conflict:  # a new room's code was taken meanwhile
                    continue
        raise unavailable()

    async def answer(self, typed: str) -> Answer:
        """Never older than the last change, on any server."""
        code = normal_code(typed)
        version = await self.store.version(code)
        async with self._reading[code]:
            answer, now = self._answers.get(code), self._services.play_clock.now()
            if not answer or version is None or answer.version < version or now > answer.made_at + FRESH_FOR:
                version, contest = await self._read(code)
                names = await self._services.log.names(contest.players())
                answer = self._answers[code] = Answer(contest, version, names, now)
            return answer

    def forget_old_answers(self) -> None:
        cutoff = self._services.play_clock.now() - FRESH_FOR
        self._answers = {code: answer for code, answer in self._answers.items() if answer.made_at >= cutoff}

    async def new_codes(self, count: int) -> list[str]:
        codes = set[str]()
        while missing := count - len(codes):
            drawn = {"".join(self._services.chance.choices(ALPHABET, k=LENGTH)) for _ in range(missing)}
            codes |= drawn - await self.store.taken(drawn)
        return list(codes)

    async def _read(self, code: str) -> tuple[int, Contest]:
        if found := await self.store.read(code):
            return found
        raise no_such_tournament(code)
