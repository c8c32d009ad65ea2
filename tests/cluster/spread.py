"""The crowd of the fault tests, spread over a cluster's nodes through its balancer."""

import asyncio
import contextlib
from collections import Counter
from random import Random

from fragata_client import Client
from tests.faults.crowd import GAPS, KINDS, LOGGED, Crowd, Witness
from tests.faults.scale import PATIENCE, SEED
from tests.support.servers import eventually

GAMES = [game for game, _, _ in KINDS[:3]]
#: The commands of a game before it waits for the fault: enough to be under way, too few to end it.
OPENING = 3
#: The mean seconds between a game's commands after that.
PAUSE = 0.12
#: How many nodes along from the owner each player is. There is a watcher on every node.
PLACES = {"frigates": [0, 1], "hangman": [1, 2], "life": [2]}


class Placed(Witness):
    def _receive(self, data):
        self.port = int(self._socket.response.headers["X-Node"].rpartition(":")[2])
        super()._receive(data)
        if self.connected and self.state.game != "life":  # Life moves on within one seq
            state = self.state
            shown = state.status, state.seats, state.view, state.result
            if self.crowd.shown.setdefault((self.code, state.seq, state.you), shown) != shown:
                self.crowd.counts["shown two pasts"] += 1


class Spread(Crowd):
    """One game of each kind. Its ledger runs on from each fault to the next."""

    witness = Placed

    def __init__(self, url, fleet):
        super().__init__(url, len(GAMES))
        self.shown, self._fleet, self._moves = {}, fleet, Counter()
        self._placing, self._chance = asyncio.Lock(), Random(SEED)

    @contextlib.asynccontextmanager
    async def playing_on(self, owner):
        """Enters with the games under way in rooms of that node, and held until `let_go`."""
        self._owner, self._going, self._held, self._opening = owner, asyncio.Event(), {}, Counter()
        self._pause = 0
        async with self.playing():
            await eventually(lambda: len(self._held) == len(GAMES), PATIENCE)
            codes = [self._held[game] for game in GAMES]
            assert await self._fleet.owners(*codes) == [owner] * len(GAMES)
            for game, code in self._held.items():
                here = [room for room in self.present if room.code == code]
                assert {room.port for room in here if not room.token} == set(self._ports([0, 1, 2]))
                assert {room.port for room in here if room.state.you} == set(self._ports(PLACES[game]))
            yield
        logged, gaps = await self._fleet.rows([LOGGED], [GAPS])
        self.report = self.audit_rows(logged, gaps)
        assert not self.counts["shown two pasts"]

    async def let_go(self):
        """Returns with a command of each game on its way, for the fault to catch."""
        self._pause = PAUSE
        self._going.set()
        await asyncio.sleep(self._chance.uniform(0, 0.008))  # before its commit, or after

    async def all_move(self, times=1, games=GAMES):
        goal = {game: self._moves[game] + times for game in games}
        await eventually(lambda: all(self._moves[game] >= goal[game] for game in games), PATIENCE)

    def _ports(self, places):
        nodes = self._fleet.nodes
        return [nodes[(nodes.index(self._owner) + place) % len(nodes)].port for place in places]

    async def _gather(self, stack, code, tokens):
        if self._going.is_set():  # a later game goes wherever the balancer says
            return await super()._gather(stack, code, tokens)
        game = (await Client(self._owner.url).state(code)).game  # the first to open a room owns it
        watchers = [await self._land(stack, code, None, port) for port in self._ports([0, 1, 2])]
        places = zip(tokens, self._ports(PLACES[game]), strict=True)
        return watchers, [await self._land(stack, code, token, port) for token, port in places]

    async def _land(self, stack, code, token, port):
        """Come again until the balancer picks that node."""
        async with self._placing:
            while True:
                async with contextlib.AsyncExitStack() as attempt:
                    room = await attempt.enter_async_context(self.visit(code, token))
                    if room.port == port:
                        stack.push_async_exit(attempt.pop_all())
                        return room

    async def _send(self, room, kind, **fields):
        self._opening[room.code] += 1
        if self._opening[room.code] > OPENING and not self._going.is_set():
            self._held[room.state.game] = room.code
            await self._going.wait()
        await super()._send(room, kind, **fields)
        self._moves[room.state.game] += 1

    async def _play(self, seated, chance):
        await super()._play(seated, chance)
        here = [room for room in self.present if room.code == seated[0].code]
        with contextlib.suppress(TimeoutError):
            await eventually(lambda: _agree(here), PATIENCE)
        assert _agree(here), [(room.port, room.connected, room.seen()) for room in here]


def _agree(rooms):
    """In what every viewer may see."""
    seen = [(room.state.seq, room.state.seats, room.state.result, room.picture) for room in rooms]
    return all(room.connected for room in rooms) and all(each == seen[0] for each in seen)
