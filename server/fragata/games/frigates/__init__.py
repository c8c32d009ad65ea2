"""Frigates."""

from fragata.games import CLIENT
from fragata_game import Plugin

plugin = Plugin(
    game="fragata_server.games.frigates.machine:Frigates",
    texts=CLIENT / "locales/games/frigates",
    web=CLIENT / "web/games/frigates",
    terminal="fragata_client.terminal.games.frigates:FRIGATES",
    commands="fragata.games.frigates.commands:app",
    bots="fragata.games.frigates.bots:KIT",
    order=1,
)
