"""For the authors of games. What this module exports is public; `docs/writing-a-game.md` describes it."""

from fragata_game.plugin import Plugin
from fragata_shared.board import Board, Cell, Choice, Phrase

__all__ = ["Board", "Cell", "Choice", "Phrase", "Plugin"]
