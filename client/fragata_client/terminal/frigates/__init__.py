"""Frigates in the terminal."""

from fragata_client.terminal.frigates.board import FrigatesBoard
from fragata_client.terminal.frigates.form import FrigatesForm
from fragata_client.terminal.game import Game, Mode

FRIGATES = Game(
    name="frigates",
    modes=(
        Mode("frigates.computer", lambda: FrigatesForm(computer=True)),
        Mode("frigates.host", lambda: FrigatesForm(computer=False), hosted=True),
    ),
    board=FrigatesBoard,
    help=(
        "frigates.keys",
        "frigates.how.goal",
        "frigates.how.build",
        "frigates.how.turn",
        "frigates.how.fire",
        "frigates.how.end",
    ),
)
