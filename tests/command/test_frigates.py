import asyncio
import json

import pytest

from tests.games.frigates.test_record import RECORD
from tests.support.forked import fragata
from tests.support.wire import Wire


@pytest.mark.parametrize(
    ("args", "answer"),
    [
        (("6/1/4/4", "3/7/3/2"), {"winner": "first", "turns": 2}),
        (("3/7/3/2", "6/1/4/4"), {"winner": "second", "turns": 3}),
        (("1/1/1/1", "1/1/1/1", "--rules", "single-shot"), {"winner": None, "turns": 0}),
    ],
)
def test_solve_prints_the_winner_and_its_turns(args, answer):
    assert json.loads(fragata("frigates", "solve", *args, "--json").stdout) == answer


def test_solve_in_words_plays_the_win_out():
    lines = fragata("frigates", "solve", "6/1/4/4", "3/7/3/2", "--lang", "es").stdout.splitlines()
    assert "6/1/4/4 (que empieza) gana en 2 turnos" in lines[1]
    assert lines[-1].startswith("  3. Oeste") and " X" in lines[-1]


def test_review_marks_a_blunder_in_a_piped_record():
    record = "Rules: classic\nWest build: 6/1/2/6\nEast build: 6/1/2/6\nFirst: west\n1. FFFFFF\n"
    text = fragata("frigates", "review", "-", "--lang", "en", input=record).stdout
    assert "The coin toss decided it" in text
    assert "?? West threw away a win. Better: " in text


def test_an_illegal_turn_is_one_sentence_with_its_line_in_the_readers_language(tmp_path):
    (tmp_path / "duel.txt").write_text(RECORD.replace("F F F X", "X"), encoding="utf-8")
    done = fragata("frigates", "review", tmp_path / "duel.txt", "--lang", "es")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Línea 13: ") and "costado" in done.stderr


async def test_a_rooms_link_is_reviewed_only_once_its_game_is_over(process):
    async with Wire(process.url) as wire:
        tokens = [await wire.player() for _ in range(2)]
        code = await wire.room(tokens[0])
        peers = [await wire.join(code, token) for token in tokens]
        for peer in peers:
            await peer.do("sit")
        for peer in peers:
            await peer.do("move", move={"build": {"actions": 6, "armour": 1, "power": 2, "range": 6}})
        command = ("frigates", "review", f"{process.url}/r/{code}", "--json", "--lang", "en")
        assert "only once it is over" in (await asyncio.to_thread(fragata, *command)).stderr
        await peers[0].do("resign")
        review = json.loads((await asyncio.to_thread(fragata, *command)).stdout)
    assert (review["decided_by"], review["result"]["reason"]) == ("coin", "resigned")
