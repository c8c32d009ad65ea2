"""What a screen may ask of the application. Screens know only this, so none imports another to get there."""

from typing import Protocol

from fragata_client.locales import Texts, Translator
from fragata_client.terminal.repeats import Repeats
from fragata_client.terminal.session import Play, Session, Stay, Visit
from fragata_client.terminal.timings import Timings


class Shell(Protocol):
    t: Translator
    #: The user's name.
    player: str
    session: Session
    repeats: Repeats
    timings: Timings

    def use_texts(self, game: Texts | None) -> None:
        """From now on `t` prefers this game's texts to other games'."""

    def rename(self, name: str) -> None:
        """It holds until the user quits even if it cannot be saved, which raises a `Refusal`."""

    async def introduce(self) -> str:
        """The name to meet other people under. The system's is only a guess, so the first time asks."""

    async def play(self, play: Play) -> None: ...

    def follow_best(self, server: str | None, tournament: str | None = None) -> None:
        """Show one game after another over the present screen."""

    async def visit(self, visit: Visit) -> None: ...

    async def enter(self, server: str | None, code: str, name: str | None, *, sit: bool = False) -> None: ...

    def list_tournaments(self) -> None: ...

    async def show_tournament(self, server: str | None, code: str, name: str | None) -> None: ...

    async def show_room(self, stay: Stay, *, chatting: bool = False) -> None:
        """The room's screen closes the stay."""
