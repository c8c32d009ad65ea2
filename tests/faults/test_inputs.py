"""The fuzzers' targets without atheris: their seeds, spoilt by a seeded hand."""

from random import Random

import pytest

from tests.faults.scale import SEED, sized
from tests.faults.seeds import spoil
from tests.faults.targets import TARGETS, attempt


@pytest.mark.parametrize("name", TARGETS)
def test_a_spoilt_input_gets_an_answer_or_a_refusal(name):
    _, seeds, structure = TARGETS[name]
    chance, good = Random(SEED), seeds()
    assert any(attempt(name, data) for data in good)
    taken = {attempt(name, spoil(chance.choice(good), chance, structure)) for _ in range(sized(200, 5000))}
    assert taken == {True, False}


@pytest.mark.parametrize(
    "data",
    [b"port = " + b"9" * 5000, b"chat = 0x" + b"f" * 5000, b"port = " + b"[" * 3000],
    ids=["long number", "long number for a switch", "deep list"],
)
def test_a_settings_file_that_is_too_much_for_python_is_refused(data):
    assert not attempt("settings", data)
