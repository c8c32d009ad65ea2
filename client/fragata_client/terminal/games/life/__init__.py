"""Life in the terminal."""

from fragata_client.terminal.game import Game, Mode
from fragata_client.terminal.games.life.board import LifeBoard
from fragata_client.terminal.games.life.forms import BoardForm

LIFE = Game(
    name="life",
    modes=(Mode("life.terminal.alone", BoardForm), Mode("life.terminal.host", BoardForm, hosted=True)),
    board=LifeBoard,
    help=(
        "life.terminal.help.run",
        "life.terminal.help.board",
        "life.terminal.help.room",
        "life.how.cells",
        "life.how.rule",
        "life.how.room",
    ),
    contest=False,
)
