"""The games that a server offers."""

from fragata_server.games.frigates.machine import Frigates
from fragata_server.games.game import AnyGame


def built_in_games() -> list[AnyGame]:
    return [Frigates()]
