"""The bodies of the puzzles' routes."""

from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

Move = TypeVar("Move")
View = TypeVar("View")

MAX_MOVES = 20


class Progress(Struct, frozen=True):
    #: The name of the asker's daily puzzle, which is its date.
    today: str
    course: list[str]
    #: Of the course, and of the days that can be played now.
    solved: list[str]
    #: Days in a row with their puzzle solved, up to today or yesterday.
    streak: int
    best_streak: int


class Attempt(Struct, Generic[Move], frozen=True, forbid_unknown_fields=True):
    #: All of the player's, from the puzzle's start.
    moves: Annotated[list[Move], Meta(max_length=MAX_MOVES)]


class Answer(Struct, Generic[View], frozen=True):
    view: View
    solved: bool
