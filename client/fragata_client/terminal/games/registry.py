"""The games that the terminal can show, in the menu's order."""

from fragata_client.terminal.game import Game
from fragata_client.terminal.games.frigates import FRIGATES
from fragata_client.terminal.games.hangman import HANGMAN
from fragata_client.terminal.games.life import LIFE
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

GAMES = {game.name: game for game in (FRIGATES, LIFE, HANGMAN)}


def game_named(name: str) -> Game:
    if name not in GAMES:
        message = "This version cannot show “{game}” in the terminal."
        raise Refusal("bad_message", "game_not_shown", message, game=excerpt(name))
    return GAMES[name]
