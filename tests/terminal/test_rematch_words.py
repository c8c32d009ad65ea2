import pytest

from fragata_client import Presence, State
from fragata_client.locales import Translator
from fragata_client.terminal.wording import rematch_line
from fragata_shared.messages import Occupant


@pytest.mark.parametrize(
    ("asked", "away", "line"),
    [
        ("", "2", ""),
        ("1", "", "Waiting for Ben, Eva to accept…"),
        ("1", "2", "Waiting for Eva to accept…"),
        ("2", "3", "Ben wants a rematch."),
        ("23", "", "Ready for a rematch: Ben, Eva."),
    ],
)
def test_a_table_names_who_is_waited_for_and_never_the_absent_or_a_computer(asked, away, line):
    names = {"1": "Ana", "2": "Ben", "3": "Eva", "4": "cadet"}
    seats = {seat: Occupant(name, name == "cadet") for seat, name in names.items()}
    room = {"seq": 0, "code": "", "game": "", "status": "over", "you": "1", "owner": True, "seats": seats}
    rest = {"open": [], "offered": [], "shared": False, "startable": False, "view": None, "result": None}
    state = State(**room, **rest, kind="table", rematch=list(asked))
    assert rematch_line(Translator("en"), state, Presence(0, list(away))) == line
