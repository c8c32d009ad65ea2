"""Hangman in the terminal."""

from fragata_client.terminal.games.hangman.board import HangmanBoard
from fragata_client.terminal.games.hangman.form import HangmanForm
from fragata_client.terminal.kit import Game, Mode

HANGMAN = Game(
    modes=(
        Mode("hangman.terminal.alone", lambda: HangmanForm(party=False)),
        Mode("hangman.terminal.host", lambda: HangmanForm(party=True), hosted=True),
    ),
    board=HangmanBoard,
    help=(
        "hangman.terminal.keys",
        "hangman.how.goal",
        "hangman.how.letters",
        "hangman.terminal.modes",
        "hangman.how.race",
        "hangman.how.party",
        "hangman.terminal.host_keys",
    ),
    takes_letters=True,
    defaults=lambda language: {"language": language},
)
