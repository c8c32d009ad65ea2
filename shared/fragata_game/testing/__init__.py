"""The test kit for games' authors. What this module exports is public."""

from fragata_game.dispatch import GameFault
from fragata_game.testing.random_play import check_game
from fragata_game.testing.table import Table

__all__ = ["GameFault", "Table", "check_game"]
