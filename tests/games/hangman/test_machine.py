from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragata_game import Resigned, Sat, Started, Stood, TimeUp
from fragata_game.testing import Table
from fragata_server.games.hangman.library import Library, built_in
from fragata_server.games.hangman.machine import Hangman
from fragata_shared.hangman.letters import ALPHABET, masked
from fragata_shared.refusal import Refusal

seeds = st.integers(0, 10**6)


def game(seats="1", seed=0, **options):
    table = Table(Hangman(Library({})), seats, seed, **options)
    if "party" in options:
        table.signal(Started())
    return table


def guess(table, letters):
    for letter in letters:
        table.move(table.view().to_move, {"guess": letter})
    return table.view()


def test_accents_and_case_do_not_matter_but_ñ_is_its_own_letter():
    table = game(words=["Pingüino-Añil d'Éa"])
    assert table.view().pattern == "________-____ _'__"
    view = guess(table, ["Í", "u", "N", "e\u0301", "z"])
    assert (view.pattern, view.misses, view.errors, view.word) == ("_in_üin_-__i_ _'é_", ["z"], 1, None)
    view = guess(table, ["n\u0303", *"pgoald"])
    assert (view.word, table.result) == ("pingüino-añil d'éa", ("1", "solved"))


@pytest.mark.parametrize(("difficulty", "limit"), [("easy", 10), ("medium", 7), ("hard", 5)])
def test_the_word_comes_from_the_category_and_difficulty_and_is_lost_at_the_limit(difficulty, limit):
    table = game(category="DEPORTES", difficulty=difficulty)
    word = table.state.gallows.word
    assert word in built_in("es", "sports")[difficulty]
    wrong = [letter for letter in ALPHABET if masked(word, letter) == masked(word, "")]
    assert (guess(table, wrong[: limit - 1]).word, table.result) == (None, None)
    assert (guess(table, wrong[-1]).word, table.result) == (word, (None, "hanged"))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A", "repeated_letter"),
        ("á", "repeated_letter"),
        ("z", "repeated_letter"),
        ("7", "not_a_letter"),
        ("ab", "one_letter"),
        (" ", "one_letter"),
    ],
)
def test_a_refused_guess_costs_neither_an_error_nor_the_turn(typed, cause):
    table = game("12", party="together", words=["gato"])
    before = guess(table, "az")
    with pytest.raises(Refusal) as refused:
        table.move("1", {"guess": typed})
    assert (refused.value.cause, table.view()) == (cause, before)


@given(
    st.lists(st.text("abáñn ", min_size=3, max_size=4).map(lambda w: f"a{w}b"), min_size=1),
    st.permutations("abnñxyz"),
    seeds,
)
def test_crazy_keeps_the_most_words_and_never_contradicts_an_answer(words, letters, seed):
    table = game(seed=seed, mode="crazy", difficulty="hard", words=words)
    words, answers, guessed = {" ".join(word.split()) for word in words}, [table.view().pattern], ""
    for letter in letters:
        fitting = [word for word in words if masked(word, guessed) == answers[-1]]
        assert table.view().remaining == len(fitting)
        guessed += letter
        view = guess(table, letter)
        assert view.remaining == max(Counter(masked(word, guessed) for word in fitting).values())
        answers.append(view.pattern)
        if table.result:
            break
    assert view.word in words
    assert answers == [masked(view.word, guessed[:count]) for count in range(len(answers))]


@given(st.permutations("casoxyz"), st.sampled_from(["together", "setter"]))
def test_two_words_with_the_same_answers_so_far_look_the_same(letters, party):
    tables = []
    for word in ("casete", "casimu"):
        tables.append(game("123", party=party, words=None if party == "setter" else [word]))
        if party == "setter":
            tables[-1].move("1", {"word": word})
            assert tables[-1].view("1").word == word
    for letter in letters:
        for table in tables:
            guess(table, letter)
        for viewer in (None, "2", "3"):
            assert tables[0].view(viewer) == tables[1].view(viewer)
        assert tables[0].record() == tables[1].record()


def test_whoever_takes_the_setters_seat_does_not_see_the_word():
    table = game("12", party="setter")
    table.move("1", {"word": "secreto"})
    table.signal(Stood("1"))
    table.signal(Sat("1"))
    assert table.view("1").word is None


def test_in_bonus_mode_the_view_shows_the_solved_word_and_not_the_next():
    table = game(mode="bonus", words=["aa", "ee"])
    solved = table.state.gallows.word
    view = guess(table, solved[0])
    assert (view.previous, view.word, view.pattern) == (solved, None, "__")
    assert table.state.gallows.word not in table.record().splitlines()[-1]
    with pytest.raises(Refusal, match="no error"):
        table.move("1", {"spend": "undo"})


def test_up_to_forty_guess_in_turn_and_a_tie_has_no_winner():
    table = game("12", party="together", words=["aaaab"], rounds=1)
    assert len(table.game.seats(table.state).names) == 40
    with pytest.raises(Refusal, match="not your turn"):
        table.move("2", {"guess": "a"})
    assert (guess(table, "ab").scores, table.result) == ({"1": 4, "2": 4}, (None, "solved"))


def test_a_rematch_remembers_the_words_that_were_played():
    table = game(words=["a", "e"])
    played = guess(table, table.state.gallows.word).word
    assert table.game.start(table.game.rematches.setup(table.state)).used == {played}


def test_a_rooms_view_says_what_its_list_left_out_but_an_array_is_all_words():
    view = game(words="Word;Meaning\ngato;cat").view()
    assert (view.pattern, view.skipped, view.column) == ("____", [1], 1)
    assert game(words=["word", "cat"]).view().skipped == []


def test_crazy_breaks_a_tie_by_revealing_the_least():
    assert guess(game(mode="crazy", words=["aa", "ab", "bb"]), "a").pattern == "__"


def test_bonus_scores_streaks_and_earns_a_bonus_for_each_word():
    table = game(mode="bonus", words=["banana"])
    view = guess(table, "anzb")
    assert (view.scores, view.bonuses, view.previous) == ({"1": 3 + 2 * 2 + 1}, 1, "banana")
    assert (view.pattern, view.errors, view.word) == ("______", 0, None)
    guess(table, "z")
    table.move("1", {"spend": "undo"})
    assert (table.view().errors, table.view().misses) == (0, ["z"])
    with pytest.raises(Refusal, match="no bonus"):
        table.move("1", {"spend": "reveal"})
    guess(table, "ban")
    table.move("1", {"spend": "reveal"})
    assert (len(table.view().hits), table.view().bonuses) == (1, 0)
    assert (guess(table, "cdefghijkl").solved, table.result) == (2, (None, "hanged"))


@pytest.mark.parametrize("mode", ["normal", "crazy"])
def test_no_word_repeats_until_the_list_is_used_up(mode):
    table, seen = game(mode=mode, words=["ab", "ba", "aa", "bb"], rounds=8), []
    while not table.result:
        if table.view().phase == "ended":
            table.signal(Started())
        view = table.view()
        seen += filter(None, [guess(table, "b" if "a" in view.hits + view.misses else "a").word])
    assert len(set(seen[:4])) == len(set(seen[4:])) == 4


def test_the_setter_rotates_a_latecomer_joins_the_next_round_and_the_top_score_wins():
    table = game("12", party="setter", rounds=2, difficulty="hard")
    with pytest.raises(Refusal, match="no letters"):
        table.move("1", {"word": "- -"})
    table.move("1", {"word": "oso"})
    table.signal(Sat("3"))
    assert guess(table, "zos").scores == {"1": 1, "2": 6, "3": 0}
    table.signal(Started())
    table.move("2", {"word": "sol"})
    assert table.view().guessers == ["3", "1"]
    assert (guess(table, "abcde").scores["2"], table.result) == (14, ("2", "hanged"))


def test_slow_players_are_skipped_until_a_deserted_room_comes_to_rest():
    table, turns = game("123", party="together"), []
    while table.game.deadline(table.state):
        table.signal(TimeUp())
        turns.append(table.view().to_move)
    assert turns == ["2", "3", "1"]


@given(
    seeds,
    st.sampled_from(
        [("together", "normal"), ("together", "bonus"), ("together", "crazy"), ("setter", "normal")]
    ),
)
def test_whoever_comes_and_goes_a_party_never_gets_stuck_and_replays_the_same(seed, kind):
    table, chance, seated = game("123", seed, party=kind[0], mode=kind[1], rounds=3), Random(seed), set("123")
    for _ in range(150):
        if table.result:
            break
        view, seat, roll = table.view(), chance.choice("1234"), chance.random()
        assert view.to_move in (seated if view.phase in ("setting", "guessing") else [None])
        assert view.phase != "guessing" or view.to_move in view.guessers
        try:
            if roll < 0.2:
                table.signal(Stood(seat) if seat in seated else Sat(seat))
                seated ^= {seat}
            elif roll < 0.25 and seat in seated:
                table.signal(Resigned(seat))
            elif view.to_move is None:
                table.signal(Started())
            elif roll < 0.35:
                table.signal(TimeUp())
            else:
                table.move(
                    view.to_move,
                    {"word": "oso"} if view.phase == "setting" else {"guess": chance.choice(ALPHABET)},
                )
        except Refusal as refusal:
            assert refusal.cause in ("repeated_letter", "too_few_players")
    assert table.replayed() == table.state
