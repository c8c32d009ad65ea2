"""For the authors of games. What this module exports is public; `docs/writing-a-game.md` describes it."""

from fragata_game.blob import Blob
from fragata_game.game import Game, not_your_turn
from fragata_game.options import (
    Analysis,
    Catalogue,
    Computers,
    History,
    Hosting,
    PlainBoard,
    Previews,
    Puzzles,
    QuietChanges,
    Ranked,
    Rematches,
    Rounds,
    SlowMoves,
    Tenure,
    Tournaments,
)
from fragata_game.plugin import Plugin
from fragata_game.signals import (
    Abandoned,
    Away,
    Moved,
    Resigned,
    Sat,
    Signal,
    Skipped,
    Started,
    Stood,
    Stopped,
    TimeUp,
)
from fragata_game.status import Seats, Status
from fragata_game.stream import Stream, Streaming
from fragata_shared.board import Board, Cell, Choice, Phrase
from fragata_shared.frames import Picture, WindowPicture
from fragata_shared.messages import Result, Window
from fragata_shared.refusal import Refusal

__all__ = [
    "Abandoned",
    "Analysis",
    "Away",
    "Blob",
    "Board",
    "Catalogue",
    "Cell",
    "Choice",
    "Computers",
    "Game",
    "History",
    "Hosting",
    "Moved",
    "Phrase",
    "Picture",
    "PlainBoard",
    "Plugin",
    "Previews",
    "Puzzles",
    "QuietChanges",
    "Ranked",
    "Refusal",
    "Rematches",
    "Resigned",
    "Result",
    "Rounds",
    "Sat",
    "Seats",
    "Signal",
    "Skipped",
    "SlowMoves",
    "Started",
    "Status",
    "Stood",
    "Stopped",
    "Stream",
    "Streaming",
    "Tenure",
    "TimeUp",
    "Tournaments",
    "Window",
    "WindowPicture",
    "not_your_turn",
]
