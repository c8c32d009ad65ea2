from random import Random

import pytest

from fragata_game import History, Refusal, Resigned
from fragata_game.testing import Table
from fragata_server.games.frigates import deals, solver, tactics
from fragata_server.games.frigates.machine import Frigates
from fragata_server.games.frigates.reader import read
from fragata_server.games.frigates.review import hint, review
from fragata_shared.frigates.builds import FULL_BUILDS
from fragata_shared.frigates.sailing import ENEMY, SEATS, sail
from fragata_shared.frigates.wire import Berth, Move, Options
from tests.games.frigates.duels import RULES, dealt, play_out, position, ship


@pytest.mark.parametrize("rules", RULES)
def test_every_kind_of_deal_is_drawn_whoever_starts_and_half_the_first_turns_lose(rules, monkeypatch):
    for seed, side in enumerate(list(deals.SIDES[rules])):
        monkeypatch.setitem(deals.SIDES, rules, [side])
        deal = deals.deal(rules, Random(seed))
        first, second = deal.ships[deal.to_move], deal.ships[ENEMY[deal.to_move]]
        assert {first.build, second.build} <= set(FULL_BUILDS)
        assert solver.side(first, second) == solver.side(second, first)
        assert deal.ships["west"].square[0] <= deal.ships["east"].square[0]
        assert solver.score(rules, first, second) == solver.score(rules, second, first) == 0
        turns = tactics.choices(first, second, rules).values()
        assert not any("fire" in orders for orders in turns)
        losing = sum(solver.score(rules, second, sail(first, second, each, rules)[0]) > 0 for each in turns)
        assert max(5, len(turns) / 2) <= losing <= len(turns) - 2


def test_deals_differ_and_either_seat_may_start():
    dealt_out = [deals.deal("single-shot", Random(seed)) for seed in range(40)]
    assert len({(deal.ships["west"], deal.ships["east"]) for deal in dealt_out}) == 40
    assert 12 <= sum(deal.to_move == "west" for deal in dealt_out) <= 28


def test_the_deal_is_hidden_until_both_sit_and_then_the_clock_runs_with_no_shipyard():
    waiting = Table(Frigates(), ["west"], start="even")
    assert waiting.view("west").ships == dict.fromkeys(SEATS, Berth(False))
    assert "build" not in waiting.record()
    table = dealt(clock={"seconds": 300})
    assert table.state.ships == table.setup.deal.ships
    assert table.state.deadline == table.now + 300
    with pytest.raises(Refusal) as refused:
        table.move("west", Move(build=FULL_BUILDS[0]))
    assert refused.value.cause == "already_built"


def test_a_position_cannot_be_dealt_and_a_deal_cannot_be_asked_for():
    with pytest.raises(Refusal) as refused:
        position(ship("6/1/4/4", "A1", "N"), ship("6/1/4/4", "J9", "N"), start="even")
    assert refused.value.cause == "position_and_deal"
    with pytest.raises(Refusal):
        Table(Frigates(), deal=dealt().setup.deal)


@pytest.mark.parametrize("rules", RULES)
def test_a_dealt_game_replays_and_its_record_gives_the_same_review(rules):
    table = play_out(dealt(3, rules=rules), "officer", "cadet")
    assert table.replayed() == table.state
    reviewed = review(History(table.setup, table.events, {}))
    assert (reviewed.opening.winner, reviewed.decided_by) == (None, None)
    assert review(read(table.record().encode())) == reviewed


def test_a_hint_holds_the_draw_against_the_computer():
    table = next(each for seed in range(9) if (each := dealt(seed, opponent="cadet")).state.to_move == "west")
    table.move("west", Move(turn=1, orders=hint(table.state, "west").orders))
    assert solver.verdict("classic", table.state.ships, "east").winner is None


@pytest.mark.parametrize(
    ("turns", "first_resigns", "rated"),
    [(0, True, False), (0, False, False), (1, True, True), (1, False, False), (2, False, True)],
)
def test_a_dealt_game_is_rated_only_if_the_loser_has_sailed(turns, first_resigns, rated):
    table = dealt()
    first = table.state.to_move
    for _ in range(turns):
        table.move(table.state.to_move, Move(turn=table.state.turn, orders=()))
    table.signal(Resigned(first if first_resigns else ENEMY[first]))
    assert table.game.status(table.state).preparing is not rated


@pytest.mark.parametrize(("turns", "rated"), [(0, False), (1, False), (2, True)])
def test_an_agreed_draw_in_a_dealt_game_is_rated_only_if_both_have_sailed(turns, rated):
    table = dealt()
    for _ in range(turns):
        table.move(table.state.to_move, Move(turn=table.state.turn, orders=()))
    for seat in SEATS:
        table.move(seat, Move(draw=True))
    assert table.state.result.reason == "agreed"
    assert table.game.status(table.state).preparing is not rated


def test_a_pool_is_a_rule_set_and_a_start():
    pool = Frigates.ranked.setup
    assert pool(Options(start="shipyard", threats=False)) == pool(Options()) != pool(Options(start="even"))
