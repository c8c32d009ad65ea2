"""The interfaces around a room: its storage, its clock, its sockets and its listeners."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from fragata_game.blob import Blob
from fragata_game.game import AnyGame
from fragata_server.rooms.model.decision import Attendance, Attendee
from fragata_server.rooms.model.listing import Listing
from fragata_server.rooms.model.match import Match, Rated
from fragata_server.rooms.model.server_commands import ServerCommand
from fragata_shared.admin import Ban
from fragata_shared.api import Guest, Player, Profile, Rating
from fragata_shared.messages import Command, Message
from fragata_shared.refusal import Refusal


class Entry(Struct, frozen=True, gc=False):
    """One command's place in a room's log."""

    seq: int
    at: float
    #: Who sent the command, its id, and a hash of it. None for the server's own commands.
    player: str | None
    command: str | None
    digest: bytes | None
    change: bytes


class Said(NamedTuple):
    """A line of chat."""

    number: int
    player: str
    name: str
    seat: str | None
    command: str
    text: str


KEPT_LINES = 200


class Write(Struct, frozen=True, gc=False):
    """An entry, and what must reach the disk with it or not at all."""

    entry: Entry
    #: Given when it has changed, or when the room must be woken at another time.
    listing: Listing | None = None
    #: Whether the seating or the status has changed, so that the room's members are stored again.
    relisted: bool = True
    blobs: Sequence[Blob] = ()
    checkpoint: bytes | None = None
    rated: Rated | None = None


class Stored(NamedTuple):
    entries: list[Entry]
    blobs: list[bytes]
    checkpoint: bytes | None
    chat: list[Said]
    #: Of the players who own the room or sit in it.
    names: dict[str, str]
    #: When the room is to be woken, by its lease's time.
    wake_at: float | None = None


class Listed(NamedTuple):
    #: Rooms are numbered as they are made.
    number: int
    code: str
    listing: Listing
    #: When the listing last changed, in seconds since 1970.
    changed: float
    rating_change: int | None


class Crowd(NamedTuple):
    sockets: int
    watchers: int


class Lease(Protocol):
    """This server's right to run one room."""

    code: str
    #: Higher than that of any earlier lease.
    epoch: int
    #: Whether the room's time stops when the lease is given up.
    holds_clock: bool
    #: Whether the room's last owner died or left, so that its players are on their way back.
    inherited: bool

    @property
    def now(self) -> Callable[[], float]:
        """The room's time, which stands still while nobody could play."""

    def check(self) -> None:
        """Raise `RoomClosed` if it has passed, or a `Refusal` while no command can be taken."""

    async def offer(self, pool: bytes) -> None:
        """Let any server's quick match find the room."""

    def release(self) -> None: ...


class Log(Protocol):
    """A write returns once it is on disk. Otherwise it raises a `Refusal`, `Conflict` or `Uncertain`."""

    @property
    def failing(self) -> bool:
        """Whether the last write failed."""

    async def create(self, code: str, write: Write) -> None: ...

    async def append(self, lease: Lease, write: Write) -> None: ...

    async def checkpoint(self, lease: Lease, checkpoint: bytes) -> None:
        """Replace a stream's one checkpoint."""

    async def set_wake_time(self, lease: Lease, at: float | None) -> None:
        """When to load the room so that its deadline is met, even if nobody comes."""

    async def set_aside(self, code: str) -> None:
        """For a room that cannot be opened: do not wake it, and put off its expiry."""

    async def say(self, lease: Lease, said: Said) -> None:
        """Store a line, and forget those before the last `KEPT_LINES`."""

    async def read(self, code: str) -> Stored: ...

    async def names(self, players: Iterable[str]) -> dict[str, str]: ...

    async def lobby(self, before: int, limit: int) -> list[Listed]:
        """The listed rooms that are not over, newest first."""

    async def just_ended(self, since: float, limit: int) -> list[str]:
        """The games played to an end in listed rooms and listed tournaments, the last to end first."""

    async def rooms_of(self, player: str, over: bool, before: int, limit: int) -> list[Listed]:
        """The rooms that a player owns or sits in: those unfinished, or the games played to an end."""


class Roster(Protocol):
    async def create(self, name: str, bot: bool = False) -> Guest: ...

    async def rename(self, player: Player, name: str) -> Player: ...

    async def by_token(self, token: str) -> Player: ...

    async def profile(self, player: Player) -> Profile: ...

    async def leaders(self, game: str, limit: int) -> list[Rating]: ...

    async def solved(self, player: str, game: str) -> set[str]:
        """The names of the puzzles."""

    async def add_solved(self, player: str, game: str, puzzle: str) -> None: ...

    async def new_recovery_code(self, player: Player) -> str:
        """In place of any earlier one."""

    async def recover(self, code: str) -> Guest:
        """Another token for the code's player."""

    async def erase(self, player: str) -> None:
        """Their name, tokens, ratings, puzzles and chat. Their moves stay, under an id that names nobody."""

    async def bans(self) -> list[Ban]: ...

    async def ban(self, ban: Ban) -> None: ...

    async def unban(self, who: str) -> None: ...

    async def revoke(self, player: Player, keep: str) -> None:
        """Forget the recovery code, and every token but one."""


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds that the server has been up, over all its runs: no clock runs while it is down."""

    def stood_still(self) -> float:
        """The seconds of this run that `now` has left out."""

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...

    def close(self) -> None: ...


class Packet:
    """A message for many sockets, which keeps its bytes so that each encoding is made once."""

    __slots__ = ("encoded", "message")

    def __init__(self, message: Message) -> None:
        self.message = message
        self.encoded: dict[object, bytes] = {}


class Close(IntEnum):
    NORMAL = 1000
    POLICY = 1008
    RELOAD = 1011
    RESTART = 1012
    TRY_LATER = 1013
    UNAUTHORIZED = 4401
    REMOVED = 4403
    NO_ROOM = 4404
    BROKEN = 4500


class Member(Attendee, Protocol):
    """Someone in a room."""

    def close(self, code: Close, why: Refusal | None = None) -> None: ...


class Screen(Protocol):
    """Where a room is shown, as `player` may see it. No method waits."""

    player: str | None

    def show(self, packet: Packet) -> None:
        """Send it, unless a newer message of its type overtakes it."""

    def ready(self) -> bool:
        """Whether `show` would send at once."""

    def close(self, code: Close, why: Refusal | None = None) -> None: ...


class Subscriber(Member, Screen, Protocol):
    """A socket. A node that relays a room is one screen for many members."""

    def room_moved(self) -> None:
        """The node that ran its room no longer does, so it must enter again."""


class AddressKey(Protocol):
    """The secret under which a removed person's address is hashed."""

    value: bytes

    async def keep(self) -> None:
        """Called before it is first needed for good."""


class Turn(Protocol):
    """The use of one worker."""

    @property
    def seconds(self) -> float:
        """The processor time that its jobs have taken."""

    async def run(self, job: Callable[..., Any], game: AnyGame, *args: Any) -> Any:
        """`job(game, *args)`, in another process: `job` is a module's function, and the rest must pickle."""


class Workers(Protocol):
    """Shared fairly by `asker`. A job is `quick` if it is small and someone's play waits for it."""

    @property
    def in_hand(self) -> int: ...

    def turn(self, *, quick: bool = False) -> AbstractAsyncContextManager[Turn]: ...

    async def run(self, job: Callable[..., Any], game: AnyGame, *args: Any, quick: bool = False) -> Any:
        """One job, in a turn of its own."""

    async def close(self) -> None: ...


#: A job with more bytes of input than this is not quick: a few compressed kilobytes can take seconds to read.
QUICK_BYTES = 1024


class Stepper(Protocol):
    """Works out the part of a state that its stream adds."""

    def pace(self, state: Any) -> float: ...

    async def follow(self, before: Any, events: Sequence[Any], after: Any) -> tuple[Any, bytes]:
        """The state after a move, completed; and the checkpoint to store with the move."""

    async def advance(self, state: Any, steps: int) -> Any: ...

    async def save(self, state: Any) -> None: ...


class Commit(Struct, frozen=True, gc=False):
    """A room's new match. Listeners get one when the room is loaded, and then after each change."""

    match: Match
    seq: int
    #: Whether the seating or the status may have changed.
    relisted: bool = False
    #: None for a load, and for a step of the stream.
    command: Command | ServerCommand | None = None
    player: Player | None = None
    #: Whether this is a step of the stream, with more to come.
    running: bool = False


class Listener:
    """Hears of a room's commits. It never holds the room: to change it, it submits a command."""

    __slots__ = ()

    @property
    def hears_moves(self) -> bool:
        """If not, it gets only the commits that are `relisted`. Asked again after each of those."""
        return True

    @property
    def keeps_room(self) -> bool:
        """Whether the room must stay in memory though nobody is in it."""
        return False

    def committed(self, commit: Commit) -> None:
        """The room waits for this, so anything slow goes in a task."""

    def attendance_changed(self) -> None:
        """Someone has come or left, or has now been absent for long enough to count as away or gone."""

    def closed(self, code: Close, why: Refusal | None) -> None:
        """The room has left memory."""


class RoomPort(NamedTuple):
    """All that a listener can reach of its room."""

    code: str
    now: Callable[[], float]
    attendance: Attendance
    submit: Callable[[ServerCommand], Awaitable[None]]
    #: `Tasks.start`.
    start_task: Callable[[str, Callable[[], Awaitable[None]]], None]
    #: Whether any command of that player is in the log.
    has_acted: Callable[[str], bool]
    #: `Room.between_commits`.
    between_commits: Callable[[Callable[[], None]], None]
