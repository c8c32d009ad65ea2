"""The bodies of the host's routes. Times are in seconds since 1970."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from fragata_shared.api import Rating
from fragata_shared.messages import Detail, State, Status
from fragata_shared.tournaments import TournamentSummary

MAX_MINUTES = 10 * 365 * 24 * 60


class Visit(Struct):
    player: str | None
    name: str | None
    seat: str | None
    address: str


class LiveRoom(Struct):
    code: str
    game: str
    status: Status
    listed: bool
    owner: str | None
    people: list[Visit]


class LiveRooms(Struct):
    rooms: list[LiveRoom]
    #: Only if a page was asked for.
    next: str | UnsetType | None = UNSET


class RoomInside(Struct):
    #: As a watcher sees it.
    state: State
    #: Players' ids, by seat.
    players: dict[str, str]
    people: list[Visit]
    #: By the host.
    closed: bool


class Line(Struct):
    room: str
    number: int
    player: str
    name: str
    text: str


class Lines(Struct):
    lines: list[Line]
    next: str | None


class Tournaments(Struct):
    tournaments: list[TournamentSummary]
    next: str | None


class Ban(Struct):
    #: A player's id, an address or a network.
    who: str
    reason: str = ""
    until: int | UnsetType = UNSET


class Bans(Struct):
    bans: list[Ban]


class NewSanction(Struct, omit_defaults=True):
    who: str
    reason: str = ""
    #: None is for good.
    minutes: Annotated[int, Meta(ge=1, le=MAX_MINUTES)] | None = None


class Sanction(Struct):
    kind: Literal["ban", "mute"]
    who: str
    name: str | None
    reason: str
    until: int | None


class Sanctions(Struct):
    sanctions: list[Sanction]
    next: str | None


class FoundPlayer(Struct, omit_defaults=True):
    id: str
    name: str
    #: The rooms that they own or sit in.
    rooms: int = 0
    bot: bool = False
    online: bool = False
    banned: bool = False
    muted: bool = False


class FoundPlayers(Struct):
    players: list[FoundPlayer]
    next: str | None


class PlayerDetails(Struct):
    id: str
    name: str
    bot: bool
    created: int
    ratings: dict[str, Rating]
    sanctions: list[Sanction]
    #: From which they are connected now.
    addresses: list[str]


class Reporter(Struct):
    player: str
    name: str
    reason: str


class Report(Struct):
    id: str
    at: int
    player: str
    #: When it was reported, and now.
    name: str
    present_name: str
    room: str | None
    #: The number of the line that was reported, or None if it was the name.
    line: int | None
    #: The room's chat around it.
    context: list[Line]
    reporters: list[Reporter]


class Reports(Struct):
    reports: list[Report]
    next: str | None


class AuditEntry(Struct):
    number: int
    at: int
    #: The kind of key that was used: folder, token or page.
    by: str
    action: str
    #: A player's id, an address or a code.
    target: str
    #: The present name, if the target is a player.
    name: str | None
    detail: str


class Audit(Struct):
    entries: list[AuditEntry]
    next: str | None


class Minute(Struct):
    at: int
    players: int = 0
    moves: int = 0
    #: In milliseconds.
    delay: float = 0
    refusals: int = 0
    #: In MiB. Known only on Linux.
    memory: int | None = None


class Alert(Struct):
    kind: str
    details: dict[str, Detail] = {}


class Now(Struct):
    players: int
    rooms: int
    history: list[Minute]
    warnings: list[Alert]
    #: What the database uses, and its cap, in bytes.
    database: int
    cap: int | None
    #: Whether backups are taken daily, and when the last was.
    daily_backups: bool
    backup: int | None
    nodes: int = 1
    tournaments: int = 0
    reports: int = 0


class SignIn(Struct):
    """A link for the host's page."""

    url: str
    expires: int


class Session(Struct):
    token: str
    expires: int


class NewLobbyTexts(Struct, omit_defaults=True):
    """What is left out stays as it is. An empty text is taken down."""

    name: str | None = None
    welcome: str | None = None
    announcement: str | None = None


class NewNotice(Struct):
    text: str


class Done(Struct):
    #: How many rooms, players or sockets it reached.
    count: int


class Invitation(Struct):
    #: With the members' code after `#`, if there is one.
    url: str
    members_only: bool
