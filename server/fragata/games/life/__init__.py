"""Life."""

from fragata.games import CLIENT
from fragata_game import Plugin

plugin = Plugin(
    game="fragata_server.games.life.machine:Life",
    texts=CLIENT / "locales/games/life",
    web=CLIENT / "web/games/life",
    terminal="fragata_client.terminal.games.life:LIFE",
    order=2,
)
