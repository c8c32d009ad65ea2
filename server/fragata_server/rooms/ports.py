"""What rooms need from the layers above them."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol

from msgspec import Struct

from fragata_game.blob import Blob
from fragata_server.rooms.model.seating import Listing
from fragata_shared.admin import Ban
from fragata_shared.api import Guest, Player, Profile, Rating
from fragata_shared.messages import Message
from fragata_shared.refusal import Refusal


class Entry(Struct, frozen=True):
    """One command's place in a room's log."""

    seq: int
    at: float
    #: Who sent the command, its id, and a hash of it. None for the room's own doings.
    player: str | None
    command: str | None
    digest: bytes | None
    change: bytes


class Rated(NamedTuple):
    game: str
    players: list[str]
    winner: str | None


class Said(NamedTuple):
    """A line of chat."""

    number: int
    player: str
    name: str
    seat: str | None
    command: str
    text: str


KEPT_LINES = 200


class Write(Struct, frozen=True):
    """An entry, and what must reach the disk with it or not at all."""

    entry: Entry
    #: Given when it has changed.
    listing: Listing | None = None
    #: Whether more than its deadline has.
    reseated: bool = True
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
        """Replace a feed's one checkpoint."""

    async def say(self, lease: Lease, said: Said) -> None:
        """Store a line, and forget those before the last `KEPT_LINES`."""

    async def read(self, code: str) -> Stored: ...

    async def names(self, players: Iterable[str]) -> dict[str, str]: ...

    async def lobby(self, before: int, limit: int) -> list[Listed]:
        """The listed rooms that are not over, newest first."""

    async def rooms_of(self, player: str, over: bool, before: int, limit: int) -> list[Listed]:
        """The rooms that a player owns or sits in: those unfinished, or the games played to an end."""


class Roster(Protocol):
    async def create(self, name: str) -> Guest: ...

    async def rename(self, player: Player, name: str) -> Player: ...

    async def by_token(self, token: str) -> Player: ...

    async def profile(self, player: Player) -> Profile: ...

    async def leaders(self, game: str, limit: int) -> list[Rating]: ...

    async def new_recovery_code(self, player: Player) -> str:
        """In place of any earlier one."""

    async def recover(self, code: str) -> Guest:
        """Another token for the code's player."""

    async def erase(self, player: str) -> None:
        """Their name, tokens, ratings and chat. Their moves stay, under an id that names nobody."""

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

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...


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


class Member(Protocol):
    """Someone in a room."""

    player: str | None
    name: str | None
    address: str

    @property
    def who(self) -> str:
        """The player's id, or one for this socket if it has no player."""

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
