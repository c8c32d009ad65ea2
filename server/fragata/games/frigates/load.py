"""A load test that plays real duels before real watchers."""

import asyncio
import contextlib
import secrets
import time
from collections import Counter
from collections.abc import Awaitable, Callable

from msgspec import Struct, field

from fragata_client import Connection, Link
from fragata_client.client import Client
from fragata_shared.invitations import members_code_in
from fragata_shared.messages import State
from fragata_shared.refusal import Refusal

BUILD = {"actions": 3, "armour": 7, "power": 3, "range": 2}
#: Round and round a square, so always legal and never a hit.
ORDERS = ["forward", "right", "hold"]
QUIET_TURNS = 1000
#: A duel must not run out of quiet turns during the test.
MAX_TURNS = 2 * QUIET_TURNS - 1
AT_ONCE = 20
#: Seconds for setting one duel up, and for the last answers and the clearing up.
PATIENCE = 15


class Report(Struct):
    duels: int
    watchers: int
    #: Turns that were due, and those of them that were acknowledged.
    turns: int = 0
    acknowledged: int = 0
    #: From when a turn was due to its `ok`: p50, p90, p99 and max.
    latency_ms: dict[str, float] = field(default_factory=dict)
    #: By cause.
    errors: dict[str, int] = field(default_factory=dict)
    disconnections: int = 0
    #: States that a watcher skipped, which a slow reader may, or never got.
    lost_updates: int = 0
    #: Watchers that did not end on their room's last state.
    watchers_behind: int = 0


class _Duel(Struct):
    code: str
    captains: dict[str, Connection]
    watchers: list[Connection]

    @property
    def state(self) -> State:
        return max((captain.state for captain in self.captains.values()), key=lambda state: state.seq)


class LoadTest:
    def __init__(
        self, url: str, duels: int, watchers: int, progress: Callable[[str, int, int], None]
    ) -> None:
        """`progress` is told a stage, how much of it is done, and of how much."""
        self._url, self._progress = url, progress
        self._report = Report(duels, watchers)
        self._duels: list[_Duel] = []
        self._delays: list[float] = []
        self._errors = Counter[str]()
        self._states_seen = 0
        self._sockets = contextlib.AsyncExitStack()

    async def run(self, rate: float, seconds: float) -> Report:
        report = self._report
        report.turns = round(rate * seconds)
        async with self._sockets:
            try:
                await self._set_up()
                await self._play(rate, seconds)
            finally:
                await _within(PATIENCE, *(duel.captains["west"].resign() for duel in self._duels))
        delays = sorted(self._delays)
        shares = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "max": 1} if delays else {}
        report.latency_ms = {
            name: round(delays[int((len(delays) - 1) * share)] * 1000, 1) for name, share in shares.items()
        }
        report.acknowledged = len(delays)
        if unanswered := report.turns - len(delays) - self._errors.total():
            self._errors["unanswered"] = unanswered
        report.errors = dict(self._errors)
        return report

    async def _set_up(self) -> None:
        count, watchers = self._report.duels, self._report.watchers
        for first in range(0, count, AT_ONCE):
            opened = await asyncio.gather(
                *(self._open_duel() for _ in range(min(AT_ONCE, count - first))), return_exceptions=True
            )
            _raise_first(opened)
            self._progress("duels", len(self._duels), count)
        for first in range(0, watchers, AT_ONCE):
            numbers = range(first, min(first + AT_ONCE, watchers))
            _raise_first(
                await asyncio.gather(
                    *(self._watch(self._duels[n % count]) for n in numbers), return_exceptions=True
                )
            )
            self._progress("watchers", numbers.stop, watchers)

    async def _open_duel(self) -> None:
        async with asyncio.timeout(PATIENCE):
            clients = [await self._new_player() for _ in range(2)]
            code = (await clients[0].create_room("frigates", {"quiet_turns": QUIET_TURNS})).code
            west, east = [await self._sockets.enter_async_context(client.join(code)) for client in clients]
            self._duels.append(_Duel(code, {"west": west, "east": east}, []))
            await west.sit()
            await east.sit()
            await west.move({"build": BUILD})
            await east.move({"build": BUILD})

    async def _watch(self, duel: _Duel) -> None:
        client = await self._new_player() if members_code_in(self._url) else Client(self._url)
        duel.watchers.append(await self._sockets.enter_async_context(client.join(duel.code)))

    async def _new_player(self) -> Client:
        return await Client.login(self._url, f"Load test {secrets.token_hex(6)}", remember=False)

    async def _play(self, rate: float, seconds: float) -> None:
        report, duels = self._report, self._duels
        sockets = [each for duel in duels for each in (*duel.captains.values(), *duel.watchers)]
        listening = [asyncio.create_task(self._listen(socket)) for socket in sockets]
        first_seq = [duel.state.seq for duel in duels]
        await asyncio.sleep(0)
        start = time.monotonic()
        due = [
            [start + turn / rate for turn in range(n, report.turns, len(duels))] for n in range(len(duels))
        ]
        try:
            await _within(seconds + PATIENCE, *map(self._sail, duels, due))
            ends = [(watcher, duel.state.seq) for duel in duels for watcher in duel.watchers]
            await _within(PATIENCE, *(_reach(watcher, seq) for watcher, seq in ends))
        finally:
            for task in listening:
                task.cancel()
        sent = sum(
            (duel.state.seq - seq) * len(duel.watchers) for duel, seq in zip(duels, first_seq, strict=True)
        )
        report.lost_updates = max(0, sent - self._states_seen)
        report.watchers_behind = sum(watcher.state.seq < seq for watcher, seq in ends)

    async def _sail(self, duel: _Duel, due: list[float]) -> None:
        for moment in due:
            await asyncio.sleep(moment - time.monotonic())
            view = duel.state.view
            try:
                await duel.captains[view["to_move"] or "west"].move({"turn": view["turn"], "orders": ORDERS})
            except Refusal as refusal:
                self._errors[refusal.cause] += 1
            else:
                # From when it was due, not when it was sent: a stalled server delays every turn behind it.
                self._delays.append(time.monotonic() - moment)
            self._progress("turns", len(self._delays) + self._errors.total(), self._report.turns)

    async def _listen(self, socket: Connection) -> None:
        seq = socket.state.seq
        with contextlib.suppress(Refusal):
            async for update in socket.updates():
                if isinstance(update, State) and update.seq > seq and update.you is None:
                    seq = update.seq
                    self._states_seen += 1
                elif isinstance(update, Link) and not update.up:
                    self._report.disconnections += 1


async def _reach(watcher: Connection, seq: int) -> None:
    await watcher.until(lambda state: state.seq >= seq)


async def _within(seconds: float, *work: Awaitable[object]) -> None:
    """Give up on whatever has not ended by then. The report counts what is missing."""
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*work, return_exceptions=True), seconds)


def _raise_first(results: list[BaseException | None]) -> None:
    for result in results:
        if isinstance(result, TimeoutError):
            raise Refusal("unavailable", "load_set_up", "The server took too long to set a duel up.")
        if result:
            raise result
