"""Nothing that could be cells or a rule is dropped without a word."""

import io

import pytest

from fragata_client.locales import Translator
from fragata_server.games.life import formats
from fragata_server.games.life.bounded import engine
from fragata_server.games.life.formats import notes
from fragata_server.games.life.rule import LIFE
from fragata_shared.refusal import Refusal

GLIDER = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]
HIGHLIFE_GLIDERS = [
    "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
    "x = 3, y = 3, rule = HighLife bo$2bo$ 3o!",
    "x=3,y=3,rule=B36/S23History\nBA$.DC$AEC!",
    "#N Glider\n#r 23/36\nbo$2bo$3o!",
    "Rule: HighLife\nbo$2bo$3o!",
    "A glider (B36/S23)\nx = 3, y = 3 bo$2bo$3o!",
    "Regla;B36/S23;\n0;1;0\n0;0;1\n1;1;1",
    "# B36/S23\n-x-\n—x\nxxx",
    "HighLife glider\n010\n\n001\n\n111",
    ".O.\n..O\nOOO\n!RULE: b36s23",
    "#Life 1.05\n#R 23/36\n.*\n..*\n***",
    "#R 23/36\n#P 5 7\n***\n#P 6 5\n*\n.*",
    "#Life 1.06\n#r 23/36\n1 0\n2 1\n0 2\n1 2\n2 2",
    "[M2]\n#R B36/S23\n.*$..*$***$",
    "https://catagolue.hatsya.com/object/xq4_456/b36s23",
]
WRAPPINGS = {
    "bare": "{}".format,
    "fence": "```\n{}\n```".format,
    "labelled fence": "```rle\n{}\n```".format,
    "tight fence": "```{}```".format,
    "forum": "[CODE]{}[/CODE]".format,
    "introduced": "Look at this one:\n[code]\n{}\n[/code]".format,
    "quoted": lambda text: "".join(f"> > {line}\n" for line in f"```\n{text}\n```".split("\n")),
}


def read(text):
    return formats.read(io.BytesIO(text.encode()), 200)


def shape(sketch):
    cells = sketch.board(200, 200).cells()
    left = min(col for _, col in cells)
    return [(row - cells[0][0], col - left) for row, col in cells]


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_every_format_keeps_its_cells_and_rule_however_it_is_pasted(wrapping):
    for text in HIGHLIFE_GLIDERS:
        sketch = read(WRAPPINGS[wrapping](text))
        assert (shape(sketch), str(sketch.rule)) == (GLIDER, "B36/S23"), text


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("··■··\n..O..\n..O..", "file_symbol", 1),
        ("0,1,0\n,,\n0,1,0\n0,1,0", "grid_blank", 2),
        ("1\t1\n\t\n1\t1", "grid_blank", 2),
        ("xxx\nxxx\n\n\nxxx", "grid_blank", 3),
        ("23/36\n-x-\n--x", "file_title", 1),
        ("Glider 23/36\n-x-\n--x", "file_title", 1),
        ("Glider: .O.\n..O\nOOO", "file_symbol", 1),
        ("0,,0\n0,0,1\n1,1,1", "grid_gap", 1),
        ("Rule: Wireworld\n-x-\n--x", "file_rule", 1),
        ("Made in B2-a/S12\n-x-\n--x", "file_rule", 1),
        ("x = 3, y = 1\n3o!\n#N Block\nx = 2, y = 2\n2o$2o!", "file_second", 4),
        ("x = 3, y = 3\nbo!\n2bo$3o!", "file_second", 3),
        ("2o$2o!\nx = 3, y = 1\n3o!", "file_second", 2),
        ("xs4_33\nxp2_7", "file_second", 2),
        ("**\n" * 30 + "#P 9 9\n**", "file_second", 31),
        ("x = 3, y = 1, rule = LifeHistory\nAFA!", "file_states", 2),
        ("x = 3, y = 3, rule = B3/S232o$obo$bo!", "file_rule", 1),
        ("xs5_25", "file_line", 1),
    ],
)
def test_what_may_be_cells_or_a_rule_is_refused_if_it_cannot_be_read(text, cause, line):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert (refused.value.cause, refused.value.details["line"]) == (cause, line)
    assert Translator("en").explain(refused.value) == refused.value.message


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Blinker, rule 23/36\nOOO", "B36/S23"),
        ("Regla 23/36 parpadeador\nOOO", "B36/S23"),
        ("#N Blinker (B36/S23)\n3o!", "B36/S23"),
        ("3o!\nrule B36/S23", "B36/S23"),
        ("#N Blinker (B36/S23)\nx = 3, y = 1, rule = B3/S23\n3o!", "B3/S23"),
        ("Homework 23/4\nOOO", "None"),
        ("Board 101\n010\n001", "None"),
    ],
)
def test_a_rule_in_a_title_a_name_or_a_last_line_counts_and_a_date_does_not(text, rule):
    assert str(read(text).rule) == rule


def test_a_headers_rule_beats_one_that_is_only_spoken_of():
    assert read("Not for B2-a/S12\nx = 3, y = 1, rule = Life\n3o!").rule == LIFE
    assert read("#C Also works in B36/S23.\nx = 3, y = 1\n3o!").rule is None


@pytest.mark.parametrize(
    ("code", "period", "population"),
    [
        ("xp15_4r4z4r4", 15, 12),
        ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 3, 72),
        ("xs8_33y133", 1, 8),
    ],
)
def test_an_apgcode_has_the_period_that_it_says(code, period, population):
    board = read(code).board(40, 40)
    assert board.population == population
    assert [turns for turns in range(1, period + 1) if engine.step(board, LIFE, False, turns) == board] == [
        period
    ]


def test_an_apgcodes_gaps_have_their_widths():
    assert [col for _, col in shape(read("xp2_101w1x1y01yz1"))] == [0, 2, 5, 9, 14, 54]


@pytest.mark.parametrize(
    ("text", "name", "comments"),
    [
        (
            "#N Blinker\n#O Conway\n#CXRLE Pos=0,0\n#C Small.\nx = 3, y = 1\n3o! Bye",
            "Blinker",
            ["Conway", "Small.", "Bye"],
        ),
        ("!Name: Blinker\n!\n!<b>Small\x1b</b>\nOOO", "Blinker", ["<b>Small</b>"]),
        ("#Life 1.05\n#D Small.\n#N\n#P 0 0\n***", "", ["Small."]),
        ("[M2]\n#N Blinker\n#C Small.\n#G 5\n***$", "Blinker", ["Small."]),
        ("Xmas Oscillator,,\nby Ana,,\n1,1,1", "Xmas Oscillator", ["by Ana"]),
        ("xp2_7", "xp2_7", []),
        ("Look at this!\n[code]\n#N Blinker\nx = 3, y = 1\n3o!\n[/code]", "Blinker", ["Look at this!"]),
    ],
)
def test_a_pattern_has_its_name_and_comments_as_plain_text(text, name, comments):
    sketch = read(text)
    assert (sketch.name, sketch.comments) == (name, comments)


def test_a_name_and_comments_are_cut_short():
    sketch = read(f"#N {'n' * 999}\n" + f"#C {'c' * 999}\n" * 99 + "3o!")
    assert sketch.name == "n" * notes.MAX_NAME + "…"
    assert sketch.comments == ["c" * notes.MAX_COMMENT + "…"] * notes.MAX_COMMENTS + ["…"]
