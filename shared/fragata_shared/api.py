"""The bodies of the HTTP routes."""

from msgspec import Raw, Struct

from fragata_shared.messages import Occupant, Status

DEFAULT_PORT = 8715
#: How a server names itself in mDNS.
SERVICE = "_fragata._tcp.local."


class Naming(Struct):
    name: str


class Player(Struct, frozen=True):
    id: str
    name: str


class Guest(Struct):
    id: str
    name: str
    token: str


class NewRoom(Struct):
    game: str
    #: Left as JSON until the game is known.
    options: Raw = Raw(b"{}")
    listed: bool = False


class RoomLink(Struct):
    code: str
    url: str


class RoomSummary(Struct):
    code: str
    game: str
    status: Status
    seats: dict[str, Occupant | None]
    open: list[str]
    watchers: int
    #: The asker's seat, in the list of their own rooms.
    you: str | None = None


class RoomPage(Struct):
    rooms: list[RoomSummary]
    next: str | None


class ServerInfo(Struct):
    #: Made with the database, so it tells two servers apart that have used one address.
    id: str
    version: str
    games: list[str]
    #: The address to give to other people.
    url: str
    #: Changes with the browser client's files, so that an open page knows to load them again.
    web: str
