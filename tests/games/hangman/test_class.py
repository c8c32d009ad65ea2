"""A race, and what a host can do in any party."""

import csv
import io
from collections import Counter
from random import Random

import pytest

from fragata_game import Away, Resigned, Sat, Skipped, Started, Stood, Stopped
from fragata_game.options import History
from fragata_server.games.hangman.library import built_in
from fragata_shared.hangman.letters import ALPHABET
from fragata_shared.hangman.wire import Progress, Tally
from fragata_shared.refusal import Refusal
from tests.games.hangman.test_machine import game, guess


def race(seats="123", **options):
    return game(seats, party="race", **{"words": ["sol"], "rounds": 1, "difficulty": "hard", **options})


def play(table, seat, letters):
    for letter in letters:
        table.move(seat, {"guess": letter})
    return table.view(seat)


def sheet(table, form="csv", **names):
    text = table.game.record(table.state, History(table.setup, table.events, names), form)
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff")), delimiter=";" if form == "csv-es" else ","))


def test_a_race_scores_solving_few_errors_and_speed():
    table = race("1234", turn_seconds=100)
    play(table, "1", "sol")
    play(table, "2", "szol")
    table.now = 50
    play(table, "3", "sol")
    view = play(table, "4", "abcde")
    assert view.scores == {"1": 1000, "2": 950, "3": 875, "4": 0}
    assert table.state.result.ranks == {"1": 1, "2": 2, "3": 3, "4": 4}
    assert (view.word, view.tally, view.missed) == ("sol", Tally("sol", 4, 1), [Tally("sol", 4, 1)])


def test_nobody_sees_anothers_letters_or_the_word_until_the_round_ends():
    tables = [race(words=["sol"]), race(words=["mar"])]
    for table, right, wrong in zip(tables, ["sol", "mar"], ["bcdef", "ghijk"], strict=True):
        assert play(table, "1", right).pattern == right
        assert play(table, "2", wrong).word is None
    assert tables[0].view("3") == tables[1].view("3")
    assert tables[0].view() == tables[1].view()
    assert tables[0].record() == tables[1].record()
    assert sheet(tables[0]) == [["Name", "Total"]]
    assert tables[0].view().progress["2"] == Progress("hanged", 0, 5, 0)
    with pytest.raises(Refusal, match="next round"):
        play(tables[0], "2", "s")
    tables[0].time_up()
    assert tables[0].record().endswith("1. sol (solved): solved by 1 of 3\n")
    full = tables[0].game.record(tables[0].state, History(tables[0].setup, tables[0].events, {}), "full")
    assert full.endswith("1 of 3\n   1 (1000): s o l\n   2 (0): b c d e f\n")


@pytest.mark.parametrize("options", [{"mode": "bonus"}, {"party": "race"}])
def test_a_letter_that_was_meant_for_one_word_costs_no_error_in_the_next(options):
    table = game("1", words=["a"], **options)
    number = table.view().word_number
    table.move("1", {"guess": "a", "word_number": number})
    if table.view().phase == "ended":
        table.signal(Started())
    with pytest.raises(Refusal, match="another word"):
        table.move("1", {"guess": "z", "word_number": number})
    assert (table.view("1").errors, table.view().word_number) == (0, 2)


def test_a_latecomer_races_at_once_against_the_same_timer():
    table = race("1")
    table.now = 15
    table.signal(Sat("2"))
    table.signal(Sat("3"))
    assert (table.game.deadline(table.state), play(table, "2", "sol").scores["2"]) == (30, 875)
    table.time_up()
    assert table.view().tally == Tally("sol", 2, 1)
    assert [row[2] for row in sheet(table)] == ["sol", "875", "0", ""]


def test_a_race_does_not_wait_for_the_absent_once_the_rest_have_finished():
    table = race("12", turn_seconds=None)
    table.signal(Away(("1", "2")))
    play(table, "1", "sol")
    assert not table.result
    table.signal(Away(("2",)))
    assert (table.result, table.view().missed) == (("1", "solved"), [])


def test_a_racer_who_has_begun_the_word_is_waited_for_through_a_lost_link():
    table = race("12", turn_seconds=None)
    play(table, "1", "sol")
    play(table, "2", "s")
    table.signal(Away(("2",)))
    assert not table.result
    table.signal(Away(("2",), gone=("2",)))
    assert table.view().missed == [Tally("sol", 2, 1)]


def test_the_missed_words_are_played_again_and_then_the_whole_list():
    table, lost = race("12", words="a;A\ne;E\ni;I\no;O", clue_column=2, rounds=3), []
    for solvers in ("1", "12", ""):
        word = table.state.gallows.word
        lost += [word] * (solvers != "12")
        for seat in "12":
            play(table, seat, word if seat in solvers else "bcdfg")
        if not table.result:
            table.signal(Started())
    assert [(each.word, each.missed) for each in table.view().missed] == [(lost[1], 2), (lost[0], 1)]
    rematches, again = table.game.rematches, game("")
    again.state = table.game.start(rematches.variants["missed"](table.state))
    again.signal(Sat("1"))
    for word in reversed(lost):
        again.signal(Started())
        assert again.view().clue == word.upper()
        assert play(again, "1", word).word == word
    assert again.result == ("1", "solved")
    with pytest.raises(Refusal, match="was missed"):
        rematches.variants["missed"](again.state)
    assert (rematches.setup(again.state).rounds, rematches.setup(again.state).review) == (3, ())


def test_the_csv_has_points_by_pupil_and_word_and_names_stay_text():
    table = race("12", rounds=2)
    play(table, "2", "sol")
    table.signal(Skipped())
    table.signal(Sat("3"))
    table.signal(Started())
    play(table, "3", "zsol")
    table.signal(Stopped())
    names = {"1": '=HYPERLINK("x";1)', "2": 'Íñigo, "el; 2"', "3": "007"}
    rows = [[names["2"], "1000", "1000", ""], ["'007", "950", "", "950"], [f"'{names['1']}", "0", "", ""]]
    assert sheet(table, **names) == [["Name", "Total", "sol", "sol"], *rows]
    assert sheet(table, "csv-es", **names) == [["Nombre", "Total", "sol", "sol"], *rows]


@pytest.mark.parametrize("mode", ["normal", "crazy"])
def test_turns_differ_by_at_most_one_over_a_whole_game(mode):
    seats, chance = [str(number) for number in range(1, 29)], Random(1)
    table, turns = game(seats, party="together", mode=mode), Counter()
    while not table.result:
        view = table.view()
        if not view.to_move:
            table.signal(Started())
        elif chance.random() < 0.05:
            table.signal(Skipped())
        else:
            turns[view.to_move] += 1
            guess(table, chance.choice([each for each in ALPHABET if each not in view.hits + view.misses]))
    assert len(turns) == 28
    assert max(turns.values()) - min(turns.values()) <= 1


def test_the_turn_goes_on_from_a_last_guesser_who_has_left():
    table = game("1234", party="together", words=["ae"])
    guess(table, "ae")
    table.signal(Stood("2"))
    table.signal(Started())
    assert table.view().to_move == "3"


def test_a_latecomer_takes_over_a_word_whose_only_guesser_is_away():
    table = game("1", party="together", words=["ae"])
    table.signal(Sat("2"))
    table.signal(Away(("1",)))
    assert table.view().to_move == "2"


def test_a_setter_keeps_the_turn_until_long_gone_and_is_then_told():
    table = game("12", party="setter", turn_seconds=None)
    table.signal(Away(("1",)))
    assert table.view().to_move == "1"
    table.signal(Away(("1",), gone=("1",)))
    assert (table.view().to_move, table.view("1").lost_turn, table.view("2").lost_turn) == ("2", True, False)
    table.move("2", {"word": "sol"})
    assert not play(table, "1", "s").lost_turn


def test_a_skipped_word_does_not_end_a_bonus_run():
    table = game("12", party="together", mode="bonus", words=["ae", "io"])
    table.signal(Skipped())
    view = table.view()
    assert (view.phase, view.to_move, view.previous, view.solved) == ("guessing", "1", None, 0)


def test_crazy_keeps_to_its_category():
    animals = {word for words in built_in("es", "animals").values() for word in words}
    for seed in range(10):
        table = game(seed=seed, mode="crazy", difficulty="hard", category="Animales")
        assert table.view().category == "animals"
        table.signal(Resigned("1"))
        assert table.view().word in animals


@pytest.mark.parametrize("party", ["race", "together", "setter"])
@pytest.mark.parametrize("seed", range(8))
def test_whatever_happens_a_hosted_party_can_go_on_and_its_csv_adds_up(party, seed):
    table, chance = game("123", seed, party=party, rounds=4), Random(seed)
    for _ in range(120):
        if table.result:
            break
        seat, roll, state = chance.choice("1234"), chance.random(), table.state
        assert table.game.rounds.startable(state) != bool(table.game.status(state).awaited)
        try:
            if roll < 0.1:
                table.signal(Stood(seat) if seat in table.taken else Sat(seat))
            elif roll < 0.2:
                table.signal(Away((seat,), (seat,)))
            elif table.game.rounds.startable(state):
                table.signal(Started())
            elif roll < 0.23:
                table.signal(Skipped())
            elif roll < 0.26 and table.game.deadline(state):
                table.time_up()
            else:
                move = {"word": "oso"} if state.phase == "setting" else {"guess": chance.choice(ALPHABET)}
                table.move(chance.choice(table.game.status(state).awaited), move)
        except Refusal as refusal:
            assert refusal.cause in ("repeated_letter", "too_few_players")
    if not table.result:
        table.signal(Stopped())
    assert table.replayed() == table.state
    totals = {(name.lstrip("'"), int(total)) for name, total, *_ in sheet(table)[1:]}
    assert totals >= {(seat, score) for seat, score in table.state.scores.items() if score}
