"""Every message of a room's socket. `docs/protocol.md` says what each one means."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from fragata_shared.board import Board

M = TypeVar("M")

Detail = str | int | float
Status = Literal["waiting", "playing", "over"]
#: How a room's seats work: `docs/protocol.md` has the table.
Kind = Literal["duel", "table", "solo", "party", "shared"]
CommandId = Annotated[str, Meta(min_length=1, max_length=64)]
Password = Annotated[str, Meta(max_length=200)]
#: A whole number of any size, in decimal: browsers round numbers past 2⁵³, and msgpack ends at 2⁶⁴.
Digits = Annotated[str, Meta(pattern=r"^-?[0-9]{1,70}\Z")]
MAX_WINDOW_SIDE, MAX_ZOOM = 1024, 200
SeatName = Annotated[str, Meta(max_length=32)]


class Message(Struct, tag_field="type", omit_defaults=True):
    pass


class Hello(Message, tag="hello"):
    token: Annotated[str, Meta(max_length=256)] | None = None
    password: Password | None = None


class Ping(Message, tag="ping"):
    pass


class Window(Struct, frozen=True, omit_defaults=True):
    """So many pixels of 2^zoom cells a side. Without `top` and `left`, it fits all that there is."""

    rows: Annotated[int, Meta(ge=1, le=MAX_WINDOW_SIDE)]
    cols: Annotated[int, Meta(ge=1, le=MAX_WINDOW_SIDE)]
    #: Counted in pixels from cell (0, 0).
    top: Digits | None = None
    left: Digits | None = None
    zoom: Annotated[int, Meta(ge=0, le=MAX_ZOOM)] = 0


class Look(Message, tag="look"):
    """Asks for a window in place of frames: one's own, or the leader's. With neither, frames come again."""

    window: Window | None = None
    follow: bool = False


class Sit(Message, tag="sit"):
    id: CommandId
    seat: SeatName | None = None


class Stand(Message, tag="stand"):
    id: CommandId


class OpenSeat(Message, tag="open_seat"):
    id: CommandId
    seat: SeatName | None = None


class CloseSeat(Message, tag="close_seat"):
    """The owner takes back the offer of that seat, or of all."""

    id: CommandId
    seat: SeatName | None = None


class Move(Message, Generic[M], tag="move"):
    id: CommandId
    move: M


class Resign(Message, tag="resign"):
    id: CommandId


class Start(Message, tag="start"):
    id: CommandId


class Skip(Message, tag="skip"):
    id: CommandId


class End(Message, tag="end"):
    id: CommandId


class Claim(Message, tag="claim"):
    id: CommandId


class Rematch(Message, tag="rematch"):
    id: CommandId
    wanted: bool = True
    #: One of the game's other rematches, by name.
    variant: Annotated[str, Meta(max_length=32)] | None = None


class Say(Message, tag="chat"):
    id: CommandId
    text: str


class Guard(Message, tag="guard"):
    """What is left out stays as it is. An empty password takes the password off."""

    id: CommandId
    locked: bool | None = None
    password: Password | None = None


class Remove(Message, tag="remove"):
    id: CommandId
    who: Annotated[str, Meta(max_length=64)]


class Readmit(Message, tag="readmit"):
    id: CommandId
    who: Annotated[str, Meta(max_length=64)]


class Configure(Message, tag="configure"):
    """The owner changes the room's settings. What is left out stays as it is."""

    id: CommandId
    shared: bool | None = None
    chat: bool | None = None


RoomCommand = (
    Sit
    | Stand
    | OpenSeat
    | CloseSeat
    | Resign
    | Start
    | Skip
    | End
    | Claim
    | Rematch
    | Say
    | Guard
    | Remove
    | Readmit
    | Configure
)
Command = RoomCommand | Move[Any]
ClientMessage = Hello | Ping | Look | Command


class Occupant(Struct, frozen=True, omit_defaults=True):
    name: str
    computer: bool
    #: From 2, for someone whose name another in the room has too. `numbered` shows the two together.
    namesake: int | None = None
    #: A player that has said that it is a program. A computer is the server's own.
    bot: bool = False


def numbered(name: str, namesake: int | None) -> str:
    return f"{name} ({namesake})" if namesake else name


class Result(Struct, frozen=True, omit_defaults=True):
    winner: str | None
    reason: str
    #: Each seat's place, from 1, if the game ranks its seats. Seats may share a place.
    ranks: dict[str, int] | None = None


class State(Message, tag="state"):
    seq: int
    code: str
    game: str
    status: Status
    you: str | None
    #: Whether the viewer owns the room.
    owner: bool
    seats: dict[str, Occupant | None]
    #: The seats that the viewer could take with `sit`.
    open: list[str]
    #: The occupied seats that the owner has offered to the next comer.
    offered: list[str]
    #: Whether the owner has opened the controls to everyone, in a game that allows it.
    shared: bool
    #: Whether the viewer could send `start` now.
    startable: bool
    view: Any
    result: Result | None
    #: Seconds from the sending of this state to the game's deadline, if it has one.
    remaining: float | None = None
    #: Whether chat is on.
    chat: bool = False
    locked: bool = False
    has_password: bool = False
    #: Whether this is a quick match, or a game of a rated tournament.
    rated: bool = False
    #: In a game that is over or is a rematch: the wins in the series of whoever sits in each seat.
    wins: dict[str, int] | None = None
    #: Once the game is over, if it can have a rematch: the seats that have asked for one.
    rematch: list[str] | None = None
    #: The code of the rematch.
    next: str | None = None
    #: A `Kind`. It is text here, since later versions may add kinds.
    kind: str = ""
    #: What this viewer may do now, of: move, sit, stand, resign, claim, start, skip, end, rematch, share.
    can: list[str] = []
    #: The seats whose move the game is waiting for.
    awaited: list[str] = []
    #: The view as a plain board, if the game describes one.
    board: Board | None = None
    #: The part of the game that has failed: computer, stream, deadline or rules.
    fault: str | None = None
    #: The code of the tournament that this game belongs to.
    tournament: str | None = None


class Presence(Message, tag="presence"):
    watchers: int
    away: list[str]
    #: Those of them who have been away so long that the game need not wait.
    gone: list[str] = []


class ChatLine(Struct, frozen=True, omit_defaults=True):
    number: int
    player: str
    name: str
    seat: str | None
    text: str
    namesake: int | None = None


class Chat(Message, tag="chat"):
    """The latest lines that this viewer may read. Like a state, it replaces the one before."""

    lines: list[ChatLine]


class Notice(Message, tag="notice"):
    """From the host, to everyone."""

    text: str


class Ok(Message, tag="ok"):
    id: str
    seq: int


class Error(Message, tag="error"):
    code: str
    message: str
    cause: str = ""
    details: dict[str, Detail] = {}
    id: str | None = None


class Pong(Message, tag="pong"):
    pass


class Frame(Message, tag="frame"):
    """See `fragata_shared.frames`."""

    number: int
    #: The number of the frame that this is a difference from.
    base: int | None
    rows: int
    cols: int
    generation: int
    population: int
    cells: bytes


class WindowFrame(Message, tag="window"):
    """A `WindowPicture`, with its numbers in decimal and its shades compressed with zlib."""

    top: str
    left: str
    zoom: int
    rows: int
    cols: int
    generation: str
    population: str
    cells: bytes
    fitted: bool = False


ServerMessage = State | Presence | Ok | Error | Pong | Frame | WindowFrame | Chat | Notice

#: After a close with one of these codes a client stays away.
FINAL_CLOSES = range(4000, 5000)
RETRYABLE = frozenset({"rate_limited", "unavailable"})
