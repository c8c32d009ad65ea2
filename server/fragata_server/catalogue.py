"""The games that a server offers."""

from fragata_server.games.frigates.machine import Frigates
from fragata_server.games.game import AnyGame
from fragata_server.games.life.machine import Life
from fragata_server.settings import Settings


def built_in_games(settings: Settings) -> list[AnyGame]:
    return [Frigates(), Life(settings.life_max_side)]
