import ast
import json
import re
from collections import Counter
from pathlib import Path

import pytest

from fragata.bots.schedule import pairings
from tests.support.forked import fragata

DOCS = Path(__file__).parents[2] / "docs"
HEAD = 'def build(view): return "6/1/4/4"\ndef turn(view):\n'
#: By name: the body of `turn`, the cause, the line, and a part of the reason in Spanish.
MISTAKES = {
    "crash": ("    return 1 / 0", "crashed", 3, "Dividió entre cero"),
    "spelt": ("    view.me.armor", "crashed", 3, "decir `armour`"),
    "lénto": ("    return sum(range(10**15))", "slow", 3, "más de 0.5 s"),
    "noisy": ("    print('hola \\x1b[2J')\n    return []", "printed", 3, "«hola [2J»"),
    "illegal": (
        "    if view.turn:\n        return ['up']\n    return []",
        "refused",
        4,
        "forward, hold y fire",
    ),
    "nothing": ("    pass", "refused", 2, "¿Falta un `return`?"),
    "asks": ("    input()", "input", 3, "input()"),
    "exits": ("    import sys; sys.exit(0)", "exit", 3, "exit()"),
    "dies": ("    import os; os.write(1, b'{'); os._exit(0)", "died", None, "sin responder"),
    "tries": ("    view.after(['fire'] * 7)", "tried", 3, "no se puede hacer"),
    "syntax": ("    x = (", "syntax", 3, "no entiende"),
}


def arena(*args):
    done = fragata("arena", *args, "--json")
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout)
    return {row["name"]: row for row in answer["standings"]}, answer["faults"], done.stderr


def test_each_mistake_costs_its_game_and_is_told_with_line_position_and_reason(tmp_path):
    for name, (body, *_) in MISTAKES.items():
        (tmp_path / f"{name}.py").write_text(HEAD + body, "utf-8")
    (tmp_path / "_helper.py").write_text("")
    table, faults, told = arena(tmp_path, "--games", 1, "--seconds", 0.5, "--lang", "es")
    assert table.keys() == MISTAKES.keys()
    assert {row["won"] + row["lost"] for row in table.values()} == {len(MISTAKES) - 1}
    assert {fault["name"] for fault in faults} == MISTAKES.keys()
    # Whoever moves first fails first, and no place in the alphabet is spared that.
    assert {row["lost"] for name, row in table.items() if name != "syntax"} <= {4, 5}
    for fault in faults:
        _, cause, line, reason = MISTAKES[fault["name"]]
        assert (fault["cause"], fault["line"]) == (cause, line)
        assert reason in fault["reason"]
        assert ("M: Ship(x=" in (fault["position"] or "")) == (cause != "syntax")
    assert "crash.py, línea 3:\n      return 1 / 0" in told


def test_the_table_shows_a_teacher_whose_file_failed_or_was_left_out(tmp_path):
    (tmp_path / "ana.py").write_text(HEAD.replace("turn(view)", "turn()") + "    return []")
    (tmp_path / "luis.py.txt").write_text(HEAD)
    done = fragata("arena", tmp_path, "cadet", "--games", 2)
    assert "only .py files enter: luis.py.txt" in done.stderr
    assert "line 2:\n      def turn():\n  It has no function `turn(view)`." in done.stderr
    rows = [line.split() for line in done.stdout.splitlines()[1:3]]
    assert rows == [["1.", "cadet", "2", "0", "0", "4"], ["2.", "ana", "0", "0", "2", "0", "2"]]


def test_a_bot_whose_process_died_plays_its_next_game_and_debug_shows_its_prints(tmp_path):
    bot = tmp_path / "once.py"
    bot.write_text(
        "import os\nprint('start')\n"
        "if not os.path.exists(__file__ + '.ran'):\n    os.mkdir(__file__ + '.ran')\n    os._exit(1)\n"
        f"{HEAD}    print(view)\n    return []"
    )
    _, faults, told = arena(bot, "cadet", "--games", 2, "--debug")
    assert [(fault["cause"], fault["games"]) for fault in faults] == [("died", 1)]
    assert told.count("[once] start") == 2
    assert "[once] M: Ship(x=0, y=4, heading='E'" in told


@pytest.mark.parametrize("game", ["frigates", "melee"])
def test_a_seed_repeats_every_game_of_random_bots_saved_on_windows(tmp_path, game):
    text = f"import random  # ¡ñ!\nrandom.seed()\n{HEAD}"
    text = "assert 'turn' not in globals(), 'a global has outlived its game'\n" + text
    text += "    return list(random.Random().choice(list(set(map(tuple, view.legal_turns())))))\n"
    (tmp_path / "class").mkdir()
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        (tmp_path / "class" / f"{encoding}.py").write_text(text, encoding, newline="\r\n")
    runs = []
    for folder in (tmp_path / "first", tmp_path / "second"):
        table, faults, _ = arena(
            tmp_path / "class", "--game", game, "--games", 4, "--seed", 5, "--save", folder
        )
        assert faults == []
        runs.append((table, {file.name: file.read_text("utf-8") for file in folder.iterdir()}))
    assert runs[0] == runs[1]
    assert len(set(runs[0][1].values())) == 12
    if game == "frigates":
        assert sum("West: cp1252" in record for record in runs[0][1].values()) == 4
        assert "utf-16 (6/1/4/4)" in fragata("frigates", "review", folder / "cp1252--utf-16--1.txt").stdout


@pytest.mark.parametrize(("page", "language"), [("bots.md", "en"), ("bots.es.md", "es")])
def test_the_lesson_goes_from_the_starter_to_beating_the_officer(tmp_path, page, language):
    steps = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    starter, last = tmp_path / "ana.py", tmp_path / "last.py"
    assert fragata("bot", "new", starter, "--lang", language).returncode == 0
    assert ast.dump(ast.parse(starter.read_bytes())) == ast.dump(ast.parse(steps[0]))
    last.write_text("\n".join(steps), "utf-8")
    for bot, rival, *flags in ((starter, "cadet"), (starter, "cadet", "--game", "melee"), (last, "officer")):
        assert arena(bot, rival, "--games", 12, "--seed", 1, *flags)[0][bot.stem]["won"] > 8


def test_what_cannot_be_done_is_refused_in_a_sentence(tmp_path):
    (bot := tmp_path / "ana.py").write_text("mine")
    for args, why in (
        (("bot", "new", bot), "already exists"),
        (("bot", "run", "127.0.0.1:1/t/MX47RJ", "ana.py"), "“ana.py” is not the link of a room"),
        (("arena", tmp_path), "this has 1"),
        (("arena", bot, "cadte"), "not a file, a folder or one of: cadet"),
        (("arena", bot, "cadet", "--rules", "x"), "classic, single-shot"),
        (("arena", bot, "cadet", "--game", "life"), "They play: frigates, melee"),
        (("arena", bot, "cadet", "--save", bot), "Cannot write"),
    ):
        done = fragata(*args)
        assert (done.returncode, why in done.stderr) == (1, True), done.stderr
    assert bot.read_text() == "mine"


@pytest.mark.parametrize("count", range(2, 8))
def test_each_meets_each_once(count):
    met = Counter(frozenset(pair) for pair in pairings(range(count)))
    assert len(met) == count * (count - 1) // 2 and set(met.values()) == {1}
