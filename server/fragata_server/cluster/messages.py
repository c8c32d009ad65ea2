"""What nodes say to each other. Old and new nodes meet in an upgrade, so add only fields with defaults."""

from msgspec import Raw, Struct

from fragata_server.rooms.model.access import Visitor
from fragata_server.rooms.model.seating import Table
from fragata_shared.api import Player
from fragata_shared.messages import Chat, Error, Frame, Presence, State


class _Letter(Struct, tag=True, omit_defaults=True):
    pass


class Look(_Letter):
    """Answered by a `Glance`."""

    code: str


class Glance(Struct):
    epoch: int
    table: Table
    absences: dict[str, float]
    state: State


class ToRoom(_Letter):
    """Refused if the room has changed hands since that epoch."""

    code: str
    epoch: int


class Join(ToRoom):
    """Answered by a `Welcome`."""

    guest: int
    visitor: Visitor
    who: str
    name: str | None
    #: Whether that node has a frame to show a newcomer.
    has_picture: bool


class Welcome(Struct):
    #: It is newer than any `Shown` up to this one.
    number: int
    messages: list[State | Chat]


class Leave(ToRoom):
    guest: int


class Submit(ToRoom):
    """Answered by the command's seq."""

    player: Player | None
    command: Raw


class Mend(ToRoom):
    """Show everything again. Answered by those of these guests who are no longer in the room."""

    guests: list[int]


class ListPeople(ToRoom):
    pass


class Abandon(ToRoom):
    """Answered by a `Glance`."""

    even_under_way: bool


class Shut(ToRoom):
    pass


class Errand(_Letter):
    """For the node itself."""

    errand: bytes


RoomRequest = Look | Join | Leave | Submit | Mend | ListPeople | Abandon | Shut
Request = RoomRequest | Errand


class Shown(_Letter):
    code: str
    epoch: int
    number: int
    #: By player, and under "" for everyone else.
    messages: dict[str, State | Chat | Presence | Frame]


class Dismissed(_Letter):
    code: str
    epoch: int
    close: int
    why: Error | None
    #: None for all.
    guest: int | None = None


News = Shown | Dismissed


class Ask(_Letter):
    number: int
    request: Request


class Answer(_Letter):
    number: int
    value: Raw = Raw(b"\xc0")
    error: Error | None = None
    closed: bool = False


Letter = Ask | Answer | News


class Batch(Struct, omit_defaults=True):
    sender: str
    #: Counts the batches from that sender to this node, so that a lost one shows.
    number: int
    #: The sender waits for no answer to an `Ask` below this.
    settled: int
    letters: list[Letter]
    last: bool = False
