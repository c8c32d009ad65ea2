"""The bodies of the host's routes."""

from msgspec import Struct

from fragata_shared.messages import Status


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


class Ban(Struct):
    #: A player's id, an address or a network.
    who: str
    reason: str = ""


class Bans(Struct):
    bans: list[Ban]


class NewNotice(Struct):
    text: str


class Invitation(Struct):
    #: With the members' code after `#`, if there is one.
    url: str
    members_only: bool


class Done(Struct):
    #: How many rooms, players or sockets it reached.
    count: int
