from random import Random

import pytest

from fragata_server.games.melee.chart import draw_islands, starts
from fragata_shared.melee.sea import PLACE, SQUARE, Sea, size_for


def test_two_ships_start_as_in_the_duel_among_islands_that_a_half_turn_leaves_alike():
    assert [(start.square, start.heading) for start in starts(2)] == [("A5", "E"), ("J6", "W")]
    for seed in range(10):
        islands = draw_islands(2, Random(seed))
        assert {SQUARE[9 - col, 9 - row] for col, row in map(PLACE.get, islands)} == set(islands)


@pytest.mark.parametrize("ships", range(2, 9))
def test_starts_and_islands_keep_the_rules(ships):
    sea, origins = Sea(size_for(ships)), starts(ships)
    squares = {start.square for start in origins}
    assert (len(squares), sea.size) == (ships, 10 if ships <= 4 else 14)
    for start in origins:
        assert (sea.ring(start.square), sea.ring(sea.ahead(start.square, start.heading))) == (0, 1)
        assert not squares & {square for lane in sea.lanes(start.square, start.heading, 6) for square in lane}
    charts = {draw_islands(ships, Random(seed)) for seed in range(8)}
    assert len(charts) > 2
    for islands in charts:
        assert len(set(islands)) == (4 if ships <= 4 else 8)
        assert all(0 < sea.ring(island) < sea.size // 2 - 1 for island in islands)
        for start in origins:
            along = start.heading in "EW"
            assert PLACE[start.square][along] not in [PLACE[island][along] for island in islands]
