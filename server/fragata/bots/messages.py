"""What passes between the command and a bot's process: one line of JSON each."""

from typing import Any

from msgspec import Raw, Struct

from fragata_shared.messages import Error


class Load(Struct, tag=True):
    """Run the file afresh, for a new game."""

    path: str
    text: str
    #: The game's `Kit`, as `"module:name"`.
    kit: str
    seed: int
    seconds: float
    #: Whether printing is allowed.
    prints: bool


class Ask(Struct, tag=True):
    view: Raw
    seat: str
    seconds: float


class Printed(Struct, tag=True):
    text: str


class Answer(Struct, tag=True):
    move: Any = None


class Fault(Struct, tag=True, omit_defaults=True):
    """Why a bot loses a game."""

    #: Its text is `bot.fault.<cause>`.
    cause: str
    line: int | None = None
    #: What that text quotes: Python's own words, what was printed, or the missing function.
    detail: str = ""
    #: Its text, if it has one, is `bot.hint.<error>`: the exception's class, or `None` if that was returned.
    error: str = ""
    #: For a misspelt name, the one that was probably meant.
    meant: str = ""
    #: What the rules said.
    refusal: Error | None = None
