"""Melee."""

from fragata.games import CLIENT
from fragata_game import Plugin

plugin = Plugin(
    game="fragata_server.games.melee.machine:Melee",
    texts=CLIENT / "locales/games/melee",
    terminal="fragata_client.terminal.games.melee:MELEE",
    web=CLIENT / "web/games/melee",
    bots="fragata.games.melee.bots:KIT",
    order=4,
    card="frigates",
)
