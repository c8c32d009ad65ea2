"""The games that a server offers."""

from pathlib import Path

from fragata_game.game import AnyGame
from fragata_server.games.frigates.machine import Frigates
from fragata_server.games.hangman.library import Library
from fragata_server.games.hangman.machine import Hangman
from fragata_server.games.hangman.word_folder import read_folder
from fragata_server.games.life import engine
from fragata_server.games.life.machine import Life
from fragata_server.settings import Settings


def built_in_games(settings: Settings) -> list[AnyGame]:
    # Loading numba holds the GIL for a fifth of a second at a time, which every room would feel.
    engine.allow_loading(False)
    hosted = read_folder(Path(settings.words).expanduser()) if settings.words else {}
    return [Frigates(), Life(settings.life_max_side), Hangman(Library(hosted))]
