"""Melee in the terminal."""

from fragata_client.terminal.games.melee.board import MeleeBoard
from fragata_client.terminal.games.melee.form import MeleeForm, QuickForm, TournamentForm
from fragata_client.terminal.kit import Game, Mode, Quick

MELEE = Game(
    modes=(
        Mode("melee.terminal.now", {"ships": 4, "computers": ["officer"] * 3, "round_seconds": None}),
        Mode("melee.terminal.computers", lambda: MeleeForm(hosted=False)),
        Mode("melee.terminal.host", lambda: MeleeForm(hosted=True), hosted=True),
    ),
    tournament=TournamentForm,
    board=MeleeBoard,
    help=(
        "melee.terminal.help.keys",
        "melee.terminal.help.marks",
        *(f"melee.how.{topic}" for topic in ("goal", "round", "fire", "rake", "storm")),
    ),
    quick=Quick(QuickForm, lambda _: {"computers": ["officer"], "round_seconds": None}),
)
