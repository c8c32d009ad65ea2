"""For a game with a part that moves by itself, too fast and too large for the log."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from fragata_shared.frames import Picture

S = TypeVar("S")


class Feed(ABC, Generic[S]):
    """One room's working memory. The room calls it off the event loop, and stores only its checkpoint."""

    @abstractmethod
    def restore(self, state: S, checkpoint: bytes | None) -> S:
        """A replayed state, moved on to where its checkpoint was taken."""

    @abstractmethod
    def follow(self, state: S) -> S:
        """A state just after a move, with the moving part worked out. A `Refusal` refuses the move."""

    @abstractmethod
    def advance(self, state: S, steps: int) -> S: ...

    # The rest read only the state, so they may run beside those above.

    @abstractmethod
    def cells(self, state: S) -> int:
        """Its size, for the server's limit on memory."""

    @abstractmethod
    def pace(self, state: S) -> float:
        """Steps a second; 0 at rest."""

    @abstractmethod
    def picture(self, state: S) -> Picture: ...

    @abstractmethod
    def checkpoint(self, state: S) -> bytes: ...
