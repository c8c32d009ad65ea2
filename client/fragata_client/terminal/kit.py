"""The public names for making a game's own terminal board. `docs/boards.md` describes them."""

from fragata_client.terminal.game import Board, Form, Game, Mode, Quick
from fragata_client.terminal.widgets.countdown import Countdown
from fragata_client.terminal.widgets.fields import Field, Line, Spinner
from fragata_client.terminal.widgets.page import Words
from fragata_client.terminal.wording import occupant_name

__all__ = [
    "Board",
    "Countdown",
    "Field",
    "Form",
    "Game",
    "Line",
    "Mode",
    "Quick",
    "Spinner",
    "Words",
    "occupant_name",
]
