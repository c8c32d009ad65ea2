import pytest

from fragata_game import History, Resigned, Sat
from fragata_shared.frigates.analysis import Verdict
from fragata_shared.frigates.wire import Move
from fragata_shared.refusal import Refusal
from tests.games.frigates.duels import SEATS, Frigates, Table, battle, play_out, position, ship


def ask(table, question, seat=None):
    return table.game.analysis.answers[question](
        table.state, History(table.setup, table.events, {"west": "Ana"}), seat
    )


def refusal(table, question, seat=None):
    with pytest.raises(Refusal) as refused:
        ask(table, question, seat)
    assert refused.value.code == "illegal_move"
    return refused.value.cause


def turn(table, *orders):
    table.move(table.state.to_move, Move(turn=table.state.turn, orders=orders))


def resigned(table):
    table.signal(Resigned("west"))
    return ask(table, "review")


def test_a_planted_blunder_is_marked_with_orders_that_keep_the_win():
    table = position(ship("2/1/1/3", "C5", "N"), ship("2/1/1/3", "E5", "N"))
    turn(table, "hold")
    turn(table, "fire")
    review = ask(table, "review")
    assert [(each.lost, each.better) for each in review.turns] == [("win", ("fire",)), (None, None)]
    assert (review.turns[0].before, review.turns[0].after) == (Verdict("west", 1), Verdict("east", 1))
    assert (review.decided_by, review.ships["west"].armour, review.names["west"]) == (None, 0, "Ana")


def test_sailing_into_reach_throws_away_a_draw():
    table = position(ship("1/1/1/3", "C6", "N"), ship("1/1/1/3", "E5", "N"))
    turn(table, "forward")
    assert resigned(table).turns[0].lost == "draw"


@pytest.mark.parametrize(
    ("west", "east", "decided_by"),
    [("3/7/3/2", "6/1/4/4", "builds"), ("6/1/2/6", "6/1/2/6", "coin"), ("1/1/1/1", "1/1/1/1", None)],
)
def test_the_review_says_what_decided_the_game_before_any_turn(west, east, decided_by):
    assert resigned(battle(west, east)).decided_by == decided_by


def test_there_is_no_review_of_a_live_game_nor_of_one_that_ended_in_the_shipyard():
    assert refusal(battle("6/1/4/4", "3/7/3/2"), "review") == "still_playing"
    table = Table(Frigates(), SEATS)
    table.signal(Resigned("west"))
    assert refusal(table, "review") == "no_battle"


def test_a_hint_is_only_for_the_seat_to_move_against_the_computer():
    table = battle("6/1/4/4", "3/7/3/2", opponent="cadet")
    assert {refusal(table, "hint", seat) for seat in (None, "east")} == {"no_hint"}
    hint = ask(table, "hint", "west")
    assert (hint.turn, hint.verdict) == (1, Verdict("west", 2))
    turn(table, *hint.orders)
    assert refusal(table, "hint", "west") == "no_hint"
    turn(table)
    assert ask(table, "hint", "west").verdict == Verdict("west", 1)
    table.signal(Sat("east"))
    assert {refusal(table, "hint", seat) for seat in (None, *SEATS)} == {"no_hint"}


def test_hints_and_the_review_know_when_the_quiet_turns_leave_no_time_to_win():
    table = battle("6/1/4/4", "3/7/3/2", opponent="cadet", quiet_turns=5)
    for _ in range(6):
        turn(table)
    assert ask(table, "hint", "west").verdict == Verdict("west", 2)
    turn(table)
    turn(table)
    assert ask(table, "hint", "west").verdict == Verdict(None, 0, by_limit=True)
    turn(table)
    turn(table)
    assert table.result == (None, "stalemate")
    turns = ask(table, "review").turns
    assert [(each.turn, each.lost) for each in turns if each.lost] == [(7, "win")]
    assert turns[-1].after.winner is None


def test_when_the_build_lost_the_review_names_one_that_beats_the_admiral():
    better = resigned(battle("3/7/3/2", "6/1/4/4")).better_build
    assert better.verdict.winner == "west"
    assert play_out(battle(better.build, "6/1/4/4"), "admiral", "admiral").result[0] == "west"


def test_no_build_is_named_when_none_would_have_held():
    review = resigned(battle("6/1/2/6", "3/7/3/2"))
    assert (review.decided_by, review.better_build) == ("builds", None)


def test_the_log_has_every_turn_of_a_live_game_and_no_secret_of_the_shipyard():
    assert ask(Table(Frigates(), SEATS), "log").turns == []
    table = battle("6/1/4/4", "3/7/3/2")
    for order in ("forward", "left", "right"):
        turn(table, order)
    turns = ask(table, "log").turns
    assert [(each.turn, each.seat, *each.orders) for each in turns] == [
        (1, "west", "forward"),
        (2, "east", "left"),
        (3, "west", "right"),
    ]
    assert turns[2].ship == table.view().last["west"].ship != turns[0].ship


def test_a_declined_draw_shows_until_whoever_offered_it_sails_again():
    table = battle("6/1/4/4", "3/7/3/2")
    table.move("west", Move(draw=True))
    table.move("west", Move(draw=False))
    assert table.view().draw_declined is None, "taken back"
    table.move("east", Move(draw=True))
    table.move("west", Move(draw=False))
    turn(table)
    assert table.view().draw_declined == "west"
    table.move("east", Move(draw=True))
    turn(table)
    assert (table.view().draw_offer, table.view().draw_declined) == ("east", None)
    turn(table)
    assert (table.view().draw_offer, table.view().draw_declined) == (None, "west")
    turn(table)
    assert table.view().draw_declined is None
