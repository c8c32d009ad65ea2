import re
from random import Random

import pytest

from fragata_server.games.frigates import record
from fragata_server.games.frigates.reader import MAX_BYTES, read
from fragata_shared.refusal import Refusal
from tests.games.frigates.duels import RULES, battle, play_out, position, random_ships

RECORD = """Frigates record: 1
Rules: classic
Quiet turns: 30
West: Begoña
East: Ben
West build: 6/3/2/4
East build: 1/3/1/1
First: west
Result: west (sunk)

1. west F F F F F F
2. east -
3. west F F F X
4. east -
5. west X
"""


def rewritten(data):
    history = read(data)
    return record.write(history)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(8))
def test_any_record_reads_back_with_its_clock_and_position(rules, seed):
    west, east = random_ships(Random(seed))
    options = {"rules": rules, "quiet_turns": 12, "clock": {"seconds": 90.5, "increment": seed}}
    for table in (position(west, east, **options), battle(west.build, east.build, seed, **options)):
        text = play_out(table, "cadet", "officer", seed).record(west="1. Ana: #2", east="Ben")
        assert rewritten(text.encode()) == text
        setup = read(text.encode()).setup
        assert (setup.clock, setup.position) == (table.setup.clock, table.setup.position)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "edit",
    [
        str.lower,
        str.upper,
        lambda text: f"```{text.strip()}```",
        lambda text: f"[code]{text}[/code]",
        lambda text: "> " + f"```frigates\n{text}```".replace("\n", "\n> "),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", " \t\xa0").replace("\n", " \n\n  ").replace(":", " :"),
        lambda text: text.replace(" ", ""),
        lambda text: re.sub(r"\. (west|east)", ".", text),
    ],
)
def test_a_pasted_or_edited_record_reads_the_same(edit, encoding):
    assert rewritten(edit(RECORD).encode(encoding)).lower() == RECORD.lower()


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("F F F X", "F F X", 13, "not_abeam"),
        ("F F F X", "F F Z", 13, "record_letter"),
        ("2. east -\n", "", 12, "record_order"),
        ("4. east -", "4. east F", 14, "record_disabled"),
        ("5. west X", "5. west X\n6. east -", 16, "record_over"),
        ("6/3/2/4", "6/8/4/6", 6, "build_points"),
        ("Rules: classic", "Rules: modern", 2, "record_value"),
        ("Rules:", "Rulez:", 2, "record_unknown"),
        ("turns: 30", "turns: 2", 3, "record_value"),
        ("East: Ben", "West: Ben", 5, "record_twice"),
        ("East: Ben", "Clock: 1.2.3+4", 5, "record_value"),
        ("East: Ben", "West start: A1 N 3\nEast start: A1 S 3", 6, "bad_position"),
    ],
)
def test_a_fault_names_its_line(old, new, line, cause):
    with pytest.raises(Refusal, match=f"^Line {line}: ") as refused:
        read(RECORD.replace(old, new).encode())
    assert refused.value.__cause__.cause == cause


def test_a_record_cut_short_does_not_keep_a_sinking_that_it_no_longer_shows():
    short = RECORD.replace("5. west X\n", "")
    assert "Result" not in rewritten(short.encode())
    assert "Result: west (resigned)" in rewritten(short.replace("sunk", "resigned").encode())


@pytest.mark.parametrize(("size", "cause"), [(0, "record_missing"), (MAX_BYTES + 1, "record_large")])
def test_an_empty_or_huge_record_is_refused(size, cause):
    with pytest.raises(Refusal) as refused:
        read(b" " * size)
    assert refused.value.cause == cause


def test_a_damaged_record_is_read_or_refused_but_never_crashes():
    chance, ends = Random(1), set()
    for _ in range(500):
        data = bytearray(RECORD.encode())
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            ends.add(type(read(bytes(data))).__name__)
        except Refusal as refusal:
            ends.add(refusal.cause)
    assert {"History", "record_line"} <= ends
