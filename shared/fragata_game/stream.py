"""For a game with a part that moves by itself, too fast and too large for the log."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fragata_shared.frames import Picture, WindowPicture
from fragata_shared.messages import Window

S = TypeVar("S")


class Stream(ABC, Generic[S]):
    """One room's working memory, for a state that is a msgspec `Struct`. Only its checkpoint is stored.

    All rooms' streams take turns in one worker process, so every call should be short.
    """

    @abstractmethod
    def restore(self, state: S, checkpoint: bytes | None) -> S:
        """A replayed state, moved on to where its checkpoint was taken."""

    def prepare(self, state: S) -> bool:
        """Do a slice of the work that `follow` would. It is called again until it returns True."""
        return True

    @abstractmethod
    def follow(self, state: S) -> S:
        """A state just after a move, with the moving part worked out. A `Refusal` refuses the move."""

    @abstractmethod
    def advance(self, state: S, steps: int) -> S: ...

    def image(self, state: S, form: str) -> bytes | None:
        """The record as a `png` or a `gif`, if it has one. It is made apart, and may take a few seconds."""
        return None

    # The rest may read only the state: the server calls them on another instance.

    @abstractmethod
    def cells(self, state: S) -> int:
        """Its size, for the limit on memory."""

    @abstractmethod
    def pace(self, state: S) -> float:
        """Steps a second; 0 at rest."""

    @abstractmethod
    def picture(self, state: S) -> Picture: ...

    def window(self, state: S, window: Window) -> WindowPicture | None:
        """For a state too large for a picture: the part that a watcher has asked to look at."""
        return None

    @abstractmethod
    def checkpoint(self, state: S) -> bytes: ...


@dataclass(frozen=True)
class Streaming:
    """A stream for each room, and what the game's streams may use together."""

    open: Callable[[], Stream[Any]]
    max_cells: int = 100_000_000
    #: The setting that a refusal names when `max_cells` is reached.
    cells_setting: str = "max_cells"
    #: Processor cores for one room, and for all.
    room_cpu: float = 0.8
    cpu: float = 1.0
