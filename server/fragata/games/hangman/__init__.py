"""Hangman."""

from pathlib import Path
from typing import Annotated

from msgspec import Struct

from fragata.games import CLIENT
from fragata_game import Plugin


class Settings(Struct, frozen=True):
    words: Annotated[str | None, "DIR", "A folder of your own word lists for Hangman."] = None


def make(settings: Settings) -> object:
    from fragata_server.games.hangman.library import Library
    from fragata_server.games.hangman.lists.folder import read_folder
    from fragata_server.games.hangman.machine import Hangman

    return Hangman(Library(read_folder(Path(settings.words).expanduser()) if settings.words else {}))


plugin = Plugin(
    game=make,
    settings=Settings,
    texts=CLIENT / "locales/games/hangman",
    web=CLIENT / "web/games/hangman",
    terminal="fragata_client.terminal.games.hangman:HANGMAN",
    order=3,
)
