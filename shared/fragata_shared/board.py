"""The plain board: a game's view as text, a grid and choices, which any client can draw."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct


class Phrase(Struct, frozen=True, omit_defaults=True):
    """One of the game's texts, which each client shows in its own language."""

    key: str
    values: dict[str, str | int | float] = {}
    #: More values, each given as a seat and shown as the name of whoever sits there.
    players: dict[str, str] = {}


#: A string is shown as it is.
Text = str | Phrase


class Cell(Struct, frozen=True, omit_defaults=True):
    """A square of the grid. With a `move`, choosing the square sends it."""

    text: str = ""
    move: Any = None


class Choice(Struct, frozen=True):
    label: Text
    move: Any


class Board(Struct, frozen=True, omit_defaults=True):
    """Drawn from the top: the lines, the grid's rows, and the choices as buttons."""

    lines: Sequence[Text] = ()
    grid: Sequence[Sequence[Cell]] = ()
    choices: Sequence[Choice] = ()
