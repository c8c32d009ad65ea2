import pytest

from fragata_game.testing import Table
from fragata_server.games.life import machine
from fragata_shared.refusal import Refusal


def played(*moves):
    table = Table(machine.Life(), ["driver"])
    for move in moves:
        table.move("driver", move)
    return table


def dot(col):
    return {"draw": {"alive": [[0, col]]}}


def drawn(table):
    return [(change.generation, change.alive[0][1]) for change in table.state.changes]


def test_turns_count_from_the_present_generation():
    assert played({"goto": 7}, {"run": 10, "turns": 5}).state.until == 12


def test_an_edit_keeps_those_of_its_own_generation_and_drops_later_ones():
    table = played({"goto": 9}, dot(1), {"goto": 4}, dot(2), dot(3))
    assert drawn(table) == [(4, 2), (4, 3)]
    assert table.replayed() == table.state


def test_reset_keeps_only_what_was_drawn_before_the_first_step():
    assert drawn(played(dot(1), {"step": 1}, dot(2), {"reset": True})) == [(0, 1)]


def test_a_room_full_of_edits_takes_no_more_until_it_loads_a_board(monkeypatch):
    monkeypatch.setattr(machine, "MAX_CHANGES", 2)
    assert drawn(played(dot(1), dot(2), {"load": {}}, dot(3))) == [(0, 3)]
    with pytest.raises(Refusal, match="as many boards and edits"):
        played(dot(1), dot(2), dot(3))
