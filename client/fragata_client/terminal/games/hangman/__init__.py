"""Hangman in the terminal."""

from fragata_client.terminal.game import Game, Mode
from fragata_client.terminal.games.hangman.board import HangmanBoard
from fragata_client.terminal.games.hangman.form import HangmanForm

HANGMAN = Game(
    name="hangman",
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
        "hangman.how.party",
    ),
    takes_letters=True,
    defaults=lambda language: {"language": language},
)
