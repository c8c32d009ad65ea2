"""The bodies of the HTTP routes."""

from typing import Any

from msgspec import Raw, Struct

from fragata_shared.messages import Occupant, Result, Status

DEFAULT_PORT = 8715
#: How a server names itself in mDNS.
SERVICE = "_fragata._tcp.local."


class Naming(Struct):
    name: str


class NewPlayer(Struct, omit_defaults=True):
    name: str
    bot: bool = False
    #: For a server that is for members only.
    members_code: str | None = None


class Player(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    bot: bool = False


class Rating(Struct, frozen=True):
    name: str
    rating: int
    games: int


class Profile(Struct, omit_defaults=True):
    id: str
    name: str
    #: By game.
    ratings: dict[str, Rating]
    has_recovery_code: bool
    bot: bool = False


class Leaderboard(Struct):
    players: list[Rating]


class Recovery(Struct):
    code: str


class QuickMatch(Struct):
    game: str
    options: Raw = Raw(b"{}")
    #: The room that an earlier request gave, when asking again while waiting.
    room: str | None = None


class Search(Struct):
    """People who wait for a quick match."""

    game: str
    #: What to ask for, in order to be paired with them.
    options: dict[str, Any]
    names: list[str]
    #: Whether the asker is one of them.
    yours: bool


class Searches(Struct):
    waiting: list[Search]


class Guest(Struct, omit_defaults=True):
    id: str
    name: str
    token: str
    bot: bool = False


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
    #: In the asker's history: the result, its Unix time, and what it did to their rating.
    result: Result | None = None
    ended: int | None = None
    rating_change: int | None = None
    #: As in a state.
    kind: str = ""
    #: Whether it is a quick match that has not begun: a search, rather than a game to go back to.
    searching: bool = False


class Person(Struct, omit_defaults=True):
    #: What `remove` and `readmit` take.
    who: str
    name: str | None
    seat: str | None
    #: As in an `Occupant`.
    namesake: int | None = None


class People(Struct, omit_defaults=True):
    people: list[Person]
    removed: list[Person] = []


class RoomPage(Struct):
    rooms: list[RoomSummary]
    next: str | None


class OptionField(Struct, omit_defaults=True):
    """One of a game's options, as a field of a form."""

    name: str
    #: switch, choice, integer, number or text.
    type: str
    default: bool | int | float | str | None
    choices: list[str | int] = []
    min: int | float | None = None
    max: int | float | None = None


class GameInfo(Struct, omit_defaults=True):
    """All that a client needs in order to offer a game that it has never heard of."""

    name: str
    #: By language, then by key.
    texts: dict[str, dict[str, str]]
    options: list[OptionField]
    #: Whether its states carry a plain board.
    plain_board: bool
    #: Whether it has quick match and ratings.
    quick: bool
    #: The options of a room against the computer, if it offers one.
    computer: dict[str, Any] | None = None
    #: Another game of this server's, on whose card it is shown.
    card: str | None = None


class ServerInfo(Struct):
    #: Made with the database, so it tells two servers apart that have used one address.
    id: str
    version: str
    games: list[str]
    #: The address to give to other people.
    url: str
    #: Changes with the browser client's files, so that an open page knows to load them again.
    web: str
    #: Whether the host allows chat.
    chat: bool
    #: For each game that is shown on another's card, that other.
    cards: dict[str, str] = {}
    #: Whether every request needs a token.
    members_only: bool = False
