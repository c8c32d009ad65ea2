"""A game that asks to be shown on another's card."""

import pytest

from fragata_game import Plugin, discovery
from fragata_server.plugins import load_games
from tests.support.noughts import Noughts
from tests.support.servers import local_settings


@pytest.mark.parametrize(
    ("wanted", "given"), [("frigates", "frigates"), ("missing", None), ("noughts", None), ("melee", None)]
)
def test_only_an_installed_game_with_a_card_of_its_own_takes_in_another(wanted, given):
    plugins = discovery.installed() | {"noughts": Plugin(Noughts, card=wanted)}
    _, infos = load_games(plugins, local_settings())
    assert infos["noughts"].card == given
