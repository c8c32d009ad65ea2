"""Frigates in the terminal."""

from fragata_client.terminal.games.frigates.board import FrigatesBoard
from fragata_client.terminal.games.frigates.form import FrigatesForm, RulesForm, TournamentForm, last_captain
from fragata_client.terminal.games.frigates.puzzles.listing import PuzzlesScreen
from fragata_client.terminal.kit import Game, Mode, Quick

FRIGATES = Game(
    modes=(
        Mode("frigates.computer", lambda: FrigatesForm(computer=True)),
        Mode("frigates.host", lambda: FrigatesForm(computer=False), hosted=True),
    ),
    tournament=TournamentForm,
    board=FrigatesBoard,
    puzzles=PuzzlesScreen,
    help=(
        "frigates.keys",
        "frigates.terminal.help.more",
        "frigates.how.goal",
        "frigates.how.build",
        "frigates.how.turn",
        "frigates.how.fire",
        "frigates.how.end",
    ),
    quick=Quick(RulesForm, lambda options: {**options, "opponent": last_captain()}),
)
