"""Hangman."""

from fragata.games import CLIENT
from fragata_game import Plugin

plugin = Plugin(
    game="fragata_server.games.hangman.machine:Hangman",
    texts=CLIENT / "locales/games/hangman",
    web=CLIENT / "web/games/hangman",
    terminal="fragata_client.terminal.games.hangman:HANGMAN",
    order=3,
)
