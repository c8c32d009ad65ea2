"""Life in the terminal."""

from fragata_client.terminal.games.life.board import LifeBoard
from fragata_client.terminal.games.life.forms import BoardForm
from fragata_client.terminal.kit import Game, Mode

LIFE = Game(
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
)
