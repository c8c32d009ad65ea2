"""Games of all three kinds on the Python client, with a ledger of what the server promised."""

import asyncio
import contextlib
import sqlite3
from collections import Counter
from random import Random, uniform

from msgspec.structs import replace

from fragata_client import Client, Refusal
from fragata_client.connection import Connection
from fragata_shared.messages import Hello, Ok
from tests.faults.scale import PATIENCE, SEED
from tests.support.captain import attack
from tests.support.servers import eventually
from tests.support.wire import IRONCLAD

#: The game, its options and how many people play it.
KINDS = [
    ("frigates", {"rules": "single-shot"}, 2),
    ("hangman", {"party": "together", "rounds": 2, "turn_seconds": None}, 2),
    ("life", {"rows": 24, "cols": 24}, 1),
    ("frigates", {"opponent": "cadet"}, 1),
    ("hangman", {"mode": "crazy"}, 1),
    ("life", {"library": "glider", "edges": "wrap"}, 1),
]
LOGGED = "SELECT room, command, seq FROM entries WHERE command IS NOT NULL"
GAPS = "SELECT room FROM entries GROUP BY room HAVING count(*) != max(seq) + 1"
LIFE_MOVES = 25
LETTERS = "aeiosrnltcdmpubgvfhjzqyñxkw"


def next_command(state, chance):
    view = state.view
    if state.startable and state.owner:
        return "start", {}
    if state.game == "life":
        cells = [[chance.randrange(24), chance.randrange(24)] for _ in range(6)]
        moves = [{"run": 5}, {"step": 3}, {"step": -1}, {"draw": {"alive": cells}}, {"rule": "B36/S23"}]
        return ("resign", {}) if state.seq > LIFE_MOVES else ("move", {"move": chance.choice(moves)})
    if state.game == "frigates" and view["phase"] == "build" and not view["ships"][state.you]["ready"]:
        return "move", {"move": {"build": IRONCLAD}}
    if view["to_move"] != state.you:
        return None
    if state.game == "frigates":
        return "move", {"move": attack(view, state.you)}
    fresh = [letter for letter in LETTERS if letter not in view["hits"] + view["misses"]]
    return "move", {"move": {"guess": chance.choice(fresh[:6])}}


class Witness(Connection):
    def __init__(self, crowd, code, token):
        super().__init__(crowd.url, f"/api/rooms/{code}/ws", Hello(token))
        self.crowd, self.code, self.token = crowd, code, token

    async def _ask(self, command_id, data):
        answer = await super()._ask(command_id, data)
        if isinstance(answer, Ok):
            self.crowd.counts["stored before the resend"] += answer.seq <= self._greeted_at
            self.crowd.acknowledged.append((self.code, command_id, answer.seq))
        else:
            self.crowd.refused[answer.code] += 1
        return answer

    def _receive(self, data):
        before, connected = getattr(self, "state", None), self.connected
        super()._receive(data)
        if self.connected and not connected:
            self._greeted_at = self.state.seq
            self.crowd.counts["reconnections"] += before is not None
        if before and self.state.seq < before.seq:
            self.crowd.counts["went back"] += 1

    def seen(self):
        return replace(self.state, remaining=None), self.picture


class EagerWitness(Witness):
    """With the usual waits between its tries, a client would sleep through most of a run of faults."""

    @staticmethod
    def _back_off(failures):
        return uniform(0.05, 0.4)


class Crowd:
    """Keeps `size` games going, each with a watcher, for as long as its block lasts."""

    witness = Witness

    def __init__(self, url, size, pause=0.0):
        self.url, self._size, self._pause = url, size, pause
        self.acknowledged, self.refused, self.counts = [], Counter(), Counter()
        #: The codes of the games that are being played.
        self.live = set()
        self.present = set()
        self._leaving = False

    @contextlib.asynccontextmanager
    async def playing(self):
        self._leaving, goal = False, self.counts["games"] + self._size
        async with asyncio.TaskGroup() as group:
            tables = [group.create_task(self._keep_table(number)) for number in range(self._size)]
            await eventually(lambda: len(self.live) + self.counts["games"] >= goal, PATIENCE)
            yield self
            self._leaving = True
            await asyncio.wait_for(asyncio.gather(*tables), PATIENCE)

    async def progress(self, commands):
        goal = len(self.acknowledged) + commands
        await eventually(lambda: len(self.acknowledged) >= goal, PATIENCE)

    def audit(self, database):
        with contextlib.closing(sqlite3.connect(database)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return self.audit_rows(db.execute(LOGGED).fetchall(), db.execute(GAPS).fetchall())

    def audit_rows(self, logged, gaps):
        """The log holds each acknowledged command once, where its `ok` said, and no other."""
        assert not gaps
        assert sorted(logged) == sorted(self.acknowledged)
        assert not self.counts["went back"]
        assert set(self.refused) <= {"unavailable", "not_your_turn"}
        return {"acknowledged": len(logged), "refused": dict(self.refused), **self.counts}

    @contextlib.asynccontextmanager
    async def visit(self, code, token=None):
        async with contextlib.AsyncExitStack() as stack:
            room = await self._insist(lambda: stack.enter_async_context(self.witness(self, code, token)))
            self.present.add(room)
            stack.callback(self.present.remove, room)
            yield room

    async def _insist(self, ask):
        """Ask until the server is there and can write."""
        while True:
            try:
                return await ask()
            except Refusal as refusal:
                if refusal.code not in ("unreachable", "unavailable"):
                    raise
            self.counts["asked again"] += 1
            await asyncio.sleep(0.2)

    async def _keep_table(self, number):
        chance = Random(f"{SEED} {number}")
        game, options, people = KINDS[number % len(KINDS)]
        while not self._leaving:
            players = [
                await self._insist(lambda: Client.login(self.url, "Bot", remember=False))
                for _ in range(people)
            ]
            code = (await self._insist(lambda owner=players[0]: owner.create_room(game, options))).code
            async with contextlib.AsyncExitStack() as stack:
                watchers, seated = await self._gather(stack, code, [player.token for player in players])
                for room in seated:
                    await self._insist(room.sit)
                self.live.add(code)
                await self._play(seated, chance)
                for room in (*seated, *watchers):
                    await self._compare(room)
                self.live.remove(code)
            self.counts.update(["games", game])

    async def _gather(self, stack, code, tokens):
        """The connections of a new room's watchers, and of its players."""
        watcher, *players = [await stack.enter_async_context(self.visit(code, t)) for t in [None, *tokens]]
        return [watcher], players

    async def _play(self, seated, chance):
        while not self._leaving and all(room.state.status != "over" for room in seated):
            await asyncio.sleep(chance.uniform(0, 2 * self._pause) + 0.01)
            newest = max(room.state.seq for room in seated)
            for room in seated:
                state = room.state
                if (
                    state.seq >= newest
                    and state.status != "over"
                    and (command := next_command(state, chance))
                ):
                    await self._send(room, command[0], **command[1])
                    break
        if seated[0].state.view.get("running"):  # so that there is one state to agree on
            await self._insist(lambda: seated[0].move({"pause": True}))

    async def _send(self, room, kind, **fields):
        try:
            await self._insist(lambda: room.command(kind, **fields))
        except Refusal as refusal:
            if refusal.code != "not_your_turn":  # a party skips the turn of a player whose link is down
                raise

    async def _compare(self, room):
        """A client that has lived through the faults sees what a new one is sent."""
        deadline = asyncio.get_running_loop().time() + PATIENCE / 2
        while True:
            async with self.visit(room.code, room.token) as fresh:
                await eventually(lambda: fresh.picture or fresh.state.game != "life", PATIENCE)
                if fresh.seen() == room.seen():
                    self.counts["clients compared"] += 1
                    return
            assert asyncio.get_running_loop().time() < deadline, (fresh.seen(), room.seen())
            await asyncio.sleep(0.1)


class EagerCrowd(Crowd):
    witness = EagerWitness
