"""What passes between the host and the players: the lobby's texts, and reports."""

from typing import Annotated

from msgspec import Meta, Struct

from fragata_shared.messages import SeatName

MAX_REASON = 200


class LobbyTexts(Struct):
    """Each is empty until the host writes it."""

    name: str = ""
    #: A few lines.
    welcome: str = ""
    announcement: str = ""


class RoomReport(Struct, omit_defaults=True):
    """Of a chat line, by its number, or of the name of whoever has a seat."""

    line: Annotated[int, Meta(ge=1, lt=2**31)] | None = None
    seat: SeatName | None = None
    reason: str = ""


class NameReport(Struct, omit_defaults=True):
    name: str
    reason: str = ""
