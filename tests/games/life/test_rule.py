import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fragata_server.games.life.rule import NAMED, Rule
from fragata_shared.refusal import Refusal

COUNTS = st.frozensets(st.integers(0, 8))


@pytest.mark.parametrize(
    "text", ["B36/S23", "b63s32", "S23/B36", "23/36", " B36 / S23 ", "B36_S23", "high life"]
)
def test_a_rule_has_many_spellings(text):
    assert str(Rule.parse(text)) == "B36/S23"


@settings(derandomize=True, max_examples=50)
@given(COUNTS, COUNTS)
def test_every_rule_reads_back_from_its_spelling(birth, survive):
    assert Rule.parse(str(Rule(birth, survive))) == Rule(birth, survive)


def test_every_name_gives_its_rule():
    assert {name: str(Rule.parse(name)) for name in NAMED} == NAMED


def test_thresholds_are_survival_from_and_to_then_birth():
    assert str(Rule.from_thresholds("1, 4, 2")) == "B2/S1234"
    for text in ("3,2,3", "2,3", "2,3,9"):
        with pytest.raises(Refusal, match="x,y,z"):
            Rule.from_thresholds(text)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("B39/S23", "0 to 8"),
        ("B2/S/C3", "multi-state"),
        ("LifeHistory", "multi-state"),
        ("B2-a/S12", "non-totalistic"),
        ("B2/S34H", "neighbourhood"),
        ("R5,C0,M1,S34..58,B34..45,NM", "neighbourhood"),
        ("{Codd}", "“{Codd}” is not supported"),
        ("", "like B3/S23"),
    ],
)
def test_what_cannot_be_run_is_refused_by_name(text, named):
    with pytest.raises(Refusal) as refused:
        Rule.parse(text)
    assert named in refused.value.message
