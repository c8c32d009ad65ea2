"""What nodes say to each other.

Old and new nodes meet in an upgrade, so tags and encoded names never change. New fields need defaults.
"""

from msgspec import Raw, Struct, field

from fragata_server.rooms.model.access import Visitor
from fragata_server.rooms.model.seating import Seating
from fragata_shared.api import Player
from fragata_shared.messages import Chat, Error, Frame, Look, Presence, State, WindowFrame


class _Message(Struct, omit_defaults=True):
    pass


class Inspect(_Message, tag="Look"):
    """Answered by a `Snapshot`."""

    code: str


class Snapshot(Struct, omit_defaults=True):
    epoch: int
    seating: Seating = field(name="table")
    absences: dict[str, float]
    state: State
    departed: list[str] = []


class ToRoom(_Message):
    """Refused if the room has changed hands since that epoch."""

    code: str
    epoch: int


class Join(ToRoom, tag="Join"):
    """Answered by a `Welcome`."""

    member: int = field(name="guest")
    visitor: Visitor
    who: str
    name: str | None
    #: Whether that node has a frame to show a newcomer.
    has_picture: bool


class Welcome(Struct):
    #: It is newer than any `Shown` up to this one.
    number: int
    messages: list[State | Chat]


class Leave(ToRoom, tag="Leave"):
    member: int = field(name="guest")


class SetWindow(ToRoom, tag="SetWindow"):
    member: int
    look: Look


class Submit(ToRoom, tag="Submit"):
    """Answered by the command's seq."""

    player: Player | None
    command: Raw


class Resync(ToRoom, tag="Mend"):
    """Show everything again. Answered by those of these members who are no longer in the room."""

    members: list[int] = field(name="guests")


class ListPeople(ToRoom, tag="ListPeople"):
    pass


class Abandon(ToRoom, tag="Abandon"):
    """Answered by a `Snapshot`."""

    even_under_way: bool


class Shut(ToRoom, tag="Shut"):
    pass


class NodeCommand(_Message, tag="Errand"):
    """For the node itself."""

    command: bytes = field(name="errand")


RoomRequest = Inspect | Join | Leave | SetWindow | Submit | Resync | ListPeople | Abandon | Shut
Request = RoomRequest | NodeCommand


class Shown(_Message, tag="Shown"):
    code: str
    epoch: int
    number: int
    #: By player, and under "" for everyone else, unless there is nothing new for them.
    messages: dict[str, State | Chat | Presence | Frame]
    #: The players who are not among "everyone else", and for whom there is nothing new.
    unchanged: list[str] = []


class Disconnected(_Message, tag="Dismissed"):
    code: str
    epoch: int
    close: int
    why: Error | None
    #: None for all.
    member: int | None = field(default=None, name="guest")


class WindowShown(_Message, tag="WindowShown"):
    """Only for a node that has sent `SetWindow`."""

    code: str
    epoch: int
    members: list[int]
    frame: WindowFrame


Update = Shown | WindowShown | Disconnected


class Ask(_Message, tag="Ask"):
    number: int
    request: Request
    #: In a repeat, the seconds since it was first sent.
    waited: float = 0.0


class Answer(_Message, tag="Answer"):
    number: int
    value: Raw = Raw(b"\xc0")
    error: Error | None = None
    closed: bool = False


Message = Ask | Answer | Update


class Batch(Struct, omit_defaults=True):
    sender: str
    #: Counts the batches from that sender to this node, so that a lost one shows.
    number: int
    #: The sender waits for no answer to an `Ask` below this.
    settled: int
    messages: list[Message] = field(name="letters")
    last: bool = False
    #: Whether the sender is taking its clients' commands.
    ready: bool = True
