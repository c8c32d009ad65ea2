"""One room: queue → decide → evolve → append → tell the listeners."""

import asyncio
import logging
from collections.abc import Callable

import msgspec

from fragata_game.blob import Blob, pack
from fragata_game.dispatch import GameFault, respond
from fragata_game.signals import TimeUp
from fragata_game.validation import check_deadline_moved, reader
from fragata_server.rooms.clocks import RoomClock, WakeTime
from fragata_server.rooms.failures import RoomClosed, unavailable
from fragata_server.rooms.faults import Faults
from fragata_server.rooms.model import commands, server_commands
from fragata_server.rooms.model.decision import Attendance, Decision
from fragata_server.rooms.model.events import Change
from fragata_server.rooms.model.listing import Listing
from fragata_server.rooms.model.match import Match, Summary
from fragata_server.rooms.model.replay import lag_at
from fragata_server.rooms.model.server_commands import TOLERANCE, ComputerMove, MeetDeadline, ServerCommand
from fragata_server.rooms.ports import (
    QUICK_BYTES,
    Close,
    Commit,
    Entry,
    Lease,
    Listener,
    Stepper,
    Stored,
    Write,
)
from fragata_server.rooms.receipts import Receipts, digest
from fragata_server.rooms.services import Services
from fragata_shared.api import Player
from fragata_shared.messages import Command, Guard, Move, Remove, Resign
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

MAX_QUEUE = 256
#: Bounds the time and memory of a replay.
MAX_ENTRIES = 200_000
#: If a new turn is stored this long after the command that began it arrived, its clock is set back.
SLOW_COMMIT = 0.25


class _Evolved(msgspec.Struct):
    """A change that is ready to be stored, and the match after it."""

    has_events: bool
    packed: bytes
    lag: float
    blobs: list[Blob]
    checkpoint: bytes | None
    match: Match


def _begins_turn(before: Summary, after: Summary) -> bool:
    """Only a new turn earns time back, or a player could stop their own clock with idle commands."""
    if before.deadline is None or after.deadline is None:
        return after.deadline is not None
    return abs(after.deadline - before.deadline) > 0.01 or not set(after.awaited) <= set(before.awaited)


class Room:
    """Takes commands one at a time. Each is on disk before anyone hears of it."""

    def __init__(
        self,
        lease: Lease,
        match: Match,
        stored: Stored,
        attendance: Attendance,
        stream: Stepper | None,
        faults: Faults,
        services: Services,
    ) -> None:
        entries, last = stored.entries, stored.entries[-1]
        self.match, self.seq = match, last.seq
        self.clock = RoomClock(
            lease.now, last.at, lag_at(last.change), match.summary.deadline, stored.wake_at
        )
        #: Called when the clock has been set back, so that `wake` stores that.
        self.on_set_back: Callable[[], None] = lambda: None
        #: How long past the deadline a move that was made in time may still be on its way from another node.
        self.relay_delay: Callable[[], float] = lambda: 0.0
        self.listeners: list[Listener] = []
        self._hearing_moves: list[Listener] = []
        self.closed = False
        #: How many clients' commands are in the queue.
        self.queued = 0
        self._beyond_limit: tuple[str | None, ...] = ()
        self._lease, self._attendance, self._stream = lease, attendance, stream
        self._faults, self._services = faults, services
        self.receipts = Receipts(entries)
        # A lock serves its waiters in order, so this is the queue, and the room needs no task of its own.
        self._queue = asyncio.Lock()
        #: The first write after a load renews the listing, so that a room in use never looks neglected.
        self._listing_renewed = False
        self._wake_time = WakeTime(self.clock)
        self._read_change = reader(Change[match.game.event_type])  # type: ignore[name-defined]

    async def submit(self, player: Player | None, command: Command, waited: float = 0.0) -> int:
        """Apply a client's command, once however often it is sent, and return its place in the log.

        It counts from when it arrived: now, or `waited` seconds ago at another node.
        """
        sender, hashed = player.id if player else None, None
        if isinstance(command, Guard | Remove) and sender == self.match.seating.owner:
            hashed = await self._before_queue(command)
        arrived = self._lease.now() - waited
        if full := self.queued >= MAX_QUEUE:
            # Watchers could keep it full, so each player has one place beyond the limit.
            if sender in self._beyond_limit or not self.match.seating.belongs(sender):
                raise unavailable()
            self._beyond_limit += (sender,)
        self.queued += 1
        try:
            if self._overdue(arrived):
                await self._wait_for_relays()
            async with self._queue:
                if self.closed:
                    raise RoomClosed
                self._lease.check()  # even a refusal must come from the room's true state
                if (seq := self.receipts.seq_of(sender, command)) is not None:
                    return seq
                as_sent = digest(command)  # the game may change the move that it is given
                now = self.clock.at(arrived)
                if (deadline := self.match.summary.deadline) is not None and deadline <= now:
                    await self._time_up(deadline, now)  # the timer may be late
                if not isinstance(command, Resign):
                    # Half is kept for moves, so that nobody can use up the room under an opponent.
                    self._check_length(MAX_ENTRIES if isinstance(command, Move) else MAX_ENTRIES // 2)
                decision = commands.decide(
                    self.match,
                    sender,
                    command,
                    self._attendance,
                    bool(player and player.bot),
                    hashed,
                    self._services.address_key.value,
                )
                await self._commit(await self._evolve(decision, now), now, command, player, as_sent)
                return self.seq
        finally:
            self.queued -= 1
            if full:
                self._beyond_limit = tuple(each for each in self._beyond_limit if each != sender)

    async def submit_own(self, command: ServerCommand) -> None:
        """Apply one of the server's own commands, if it still changes anything when its turn comes."""
        arrived = self._lease.now()
        if self._overdue(arrived + TOLERANCE):
            await self._wait_for_relays()
        async with self._queue:
            if self.closed:
                return
            now, deadline = self.clock.at(arrived), self.match.summary.deadline
            if isinstance(command, MeetDeadline):
                if deadline is not None and deadline <= now + TOLERANCE:
                    await self._time_up(deadline, max(now, deadline))
                return
            decision = server_commands.decide(self.match, command, self._attendance)
            if decision.signals:
                self._check_length(MAX_ENTRIES)
            elif not decision.events:
                return
            evolved = await self._evolve(decision, now)
            if evolved.has_events:
                await self._commit(evolved, now, command)
            elif isinstance(command, ComputerMove):  # or the room would wait for it in silence
                raise GameFault("a computer's move had no events")

    async def step_stream(self, steps: int) -> None:
        """Steps are not in the log: they follow from it, and a checkpoint says how far they have got."""
        async with self._queue:
            stream, match = self._stream, self.match
            if stream and not self.closed and stream.pace(match.state):
                state = await stream.advance(match.state, steps)
                self.match = Match(match.game, match.seating, state, match.summary)
                self._tell(Commit(self.match, self.seq, running=bool(stream.pace(state))))

    async def save_stream(self) -> None:
        async with self._queue:  # or this checkpoint could replace a newer one
            if self._stream and not self.closed:
                await self._stream.save(self.match.state)

    async def wake(self) -> None:
        """The stored time to wake has come: meet the deadline if it has too, and store the next."""
        await self.submit_own(MeetDeadline())
        async with self._queue:
            wake = self._wake_time
            wanted = None if "deadline" in self._faults.parts else wake.wanted(self.match.summary.deadline)
            in_time = wake.stored is not None and wake.will_do(wanted, wake.logged_lag, self._lease.now())
            if not (self.closed or in_time):
                await self._services.log.set_wake_time(self._lease, wanted)
                wake.stored = wanted

    async def drain(self, code: Close) -> None:
        """Finish the commands that are queued, then close."""
        async with self._queue:
            try:
                if self._stream and not self.closed:
                    await self._stream.save(self.match.state)
            except Exception:  # the other rooms must still drain
                logger.exception("room %s cannot be saved", self._lease.code)
            self.close(code)

    def close(self, code: Close, why: Refusal | None = None) -> None:
        self.closed = True
        for listener in self.listeners:
            listener.closed(code, why)

    def unlink(self) -> None:
        """Let go of all that refers back to this room, once it is closed."""
        self.listeners, self._hearing_moves = [], []
        self.on_set_back = self._faults.on_report = lambda: None
        self.relay_delay = lambda: 0.0

    def between_commits(self, show: Callable[[], None]) -> None:
        """Sends states outside the queue. A view that fails closes this room, and raises nothing."""
        try:
            show()
        except Exception:
            logger.exception("room %s cannot be shown", self._lease.code)
            self.close(Close.RELOAD)

    async def _before_queue(self, command: Guard | Remove) -> bytes | None:
        """The slow part of an owner's command, done before the queue. Returns a new password's hash."""
        if isinstance(command, Remove):
            await self._services.address_key.keep()
        elif command.password and command.password.strip():
            return await self._services.passwords.hash(self.match.game, command.password)
        return None

    def _overdue(self, lease_time: float) -> bool:
        deadline = self.match.summary.deadline
        return deadline is not None and deadline <= self.clock.at(lease_time)

    async def _wait_for_relays(self) -> None:
        """What comes after the deadline must not overtake a move that reached another node before it."""
        if delay := self.relay_delay():
            passed = asyncio.Event()
            self._services.clock.call_later(delay, passed.set)
            await passed.wait()

    def _check_length(self, limit: int) -> None:
        if self.seq >= limit:
            raise Refusal("illegal_move", "room_spent", "This room has taken all the commands that it can.")

    async def _time_up(self, deadline: float, now: float) -> None:
        """A game that fails at its deadline must not block the commands behind it, such as resigning."""
        try:
            self._check_length(MAX_ENTRIES)
            evolved = await self._evolve(Decision((), [TimeUp()]), now)
            check_deadline_moved(self.match.game, deadline, evolved.match.summary.deadline, now)
        except Exception as error:
            if isinstance(error, Refusal) and error.code == "unavailable":
                raise
            self._faults.report("deadline", error)
        else:
            await self._commit(evolved, now, MeetDeadline())

    async def _evolve(self, decision: Decision, now: float) -> _Evolved:
        """Done before the write, so that an event that the game cannot replay is never stored."""
        game, state, signals = self.match.game, self.match.state, decision.signals
        asked = (game, state, signals, self._services.chance, now)
        if game.slow_moves and any(game.slow_moves.when(state, signal) for signal in signals):
            events = await self._services.workers.run(
                respond, *asked, quick=len(msgspec.json.encode(signals)) <= QUICK_BYTES
            )
        else:
            events = respond(*asked)
        change = Change(decision.events, events, lag=self.clock.lag or None)
        seating, state = self.match.evolve(change)
        blobs, checkpoint = list[Blob](), None
        packed = pack(change, blobs)
        self._read_change(packed)  # one entry that cannot be read back would lose the whole room
        if self._stream and change.game:
            state, checkpoint = await self._stream.follow(self.match.state, events, state)
        return _Evolved(
            bool(change.room or change.game),
            packed,
            change.lag or 0.0,
            blobs,
            checkpoint,
            Match.of(game, seating, state),
        )

    async def _commit(
        self,
        evolved: _Evolved,
        now: float,
        command: Command | ServerCommand,
        player: Player | None = None,
        digest: bytes | None = None,
    ) -> None:
        _, packed, lag, blobs, checkpoint, match = msgspec.structs.astuple(evolved)
        sender = player.id if player else None
        entry = Entry(self.seq + 1, now, sender, getattr(command, "id", None), digest, packed)
        relisted = not (self._listing_renewed and match.listed_like(self.match))
        wake_at = self._wake_time.wanted(match.summary.deadline)
        unchanged = not relisted and self._wake_time.will_do(wake_at, lag, now + lag)
        listing = None if unchanged else Listing.of(match, wake_at)
        rated = match.rated() if relisted and not self.match.summary.result else None
        try:
            await self._services.log.append(
                self._lease, Write(entry, listing, relisted, blobs, checkpoint, rated)
            )
        except Refusal:  # certainly not on disk
            raise
        except BaseException as error:
            raise self.in_doubt(error) from None
        self.receipts.add(entry)
        self.clock.entered(now, match.summary.deadline)
        if (took := self.clock.now() - now) > SLOW_COMMIT and _begins_turn(self.match.summary, match.summary):
            self.clock.hold(back=took, seconds=0)  # nobody has seen the new turn yet
            self.on_set_back()
        self.match, self.seq, self._listing_renewed = match, entry.seq, True
        self._wake_time.logged_lag = lag
        if listing:
            self._wake_time.stored = wake_at
        self._faults.parts.clear()  # what still fails is found again as the listeners retry it
        self._tell(Commit(match, entry.seq, relisted, command, player))

    def in_doubt(self, error: BaseException) -> BaseException:
        """After a write that may or may not be on disk. Returns what to raise.

        The room closes and is read again. Its clients come back, and their resends settle what happened.
        """
        self.close(Close.RELOAD)
        return RoomClosed() if isinstance(error, Exception) else error

    def _tell(self, commit: Commit) -> None:
        try:
            for listener in self.listeners if commit.relisted else self._hearing_moves or self.listeners:
                listener.committed(commit)
            if commit.relisted:
                self._hearing_moves = [listener for listener in self.listeners if listener.hears_moves]
        except Exception as error:  # the command is stored, so it must not be answered with an error
            logger.exception("room %s cannot be shown", self._lease.code)
            self.close(Close.RELOAD)
            raise RoomClosed from error
