"""The three systems, with no server: results are drawn at random, and people come and go."""

import itertools
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragata_server.competitions.tournaments import rules
from fragata_server.competitions.tournaments.scoring import Finished, places
from fragata_server.competitions.tournaments.snapshot import TournamentSnapshot
from fragata_server.competitions.tournaments.state import TournamentState
from fragata_server.rooms.model.events import Holder
from fragata_server.rooms.model.listing import Listing
from fragata_shared.messages import Result
from fragata_shared.refusal import Refusal


class Evening:
    """Stands in for the director. Entrant number n is the player `pn`."""

    def __init__(self, system, entrants, games=1, seats=(2, 2), computers=0, start=True):
        minutes = 10 if system == "arena" else None
        self.state = TournamentState(
            "CODE", "owner", "", "g", system, b"{}", minutes, games, False, False, seats
        )
        self.games, self.codes = [], map(str, itertools.count(1))
        for number in range(1, entrants + 1):
            rules.enter(self.state, f"p{number}", 0)
        for _ in range(computers):
            rules.add_entrant(self.state, Holder(computer="cadet"))
        if start:
            rules.start(self.state, "owner")
            self.step()

    def step(self, finished=None, seconds=0.5):
        rules.advance(self.state, seconds, finished or {})
        for pairing in self.state.pairings:
            if pairing.room is None:
                pairing.room = next(self.codes)
                self.games.append(tuple(pairing.entrants))
        playing = [number for table in self.tables for number in table]
        assert len(playing) == len(set(playing))

    @property
    def tables(self):
        return [tuple(pairing.entrants) for pairing in self.state.pairings]

    def ended(self, table, winner, reason="sunk", absent=()):
        (pairing,) = (each for each in self.state.pairings if set(each.entrants) == set(table))
        seats = {f"s{number}": None for number in pairing.entrants}
        ranks = {f"s{number}": 1 if winner in (None, number) else 2 for number in table}
        result = Result(winner and f"s{winner}", reason, ranks)
        listing = Listing("g", "", False, "over", seats, [], None, True, result)
        return {pairing.room: Finished(listing, [f"p{number}" for number in table if number not in absent])}

    def end(self, table, winner, **how):
        self.step(self.ended(table, winner, **how))

    def play_out(self, winner_of=min):
        while self.state.status == "playing":
            self.end(self.tables[0], winner_of(self.tables[0]))

    def points(self):
        return {number: entrant.points for number, entrant in self.state.entrants.items()}

    def ranks(self):
        return {place.entrant: place.rank for place in places(self.state)}


@given(st.integers(2, 13), st.integers(1, 3), st.randoms(use_true_random=False))
def test_in_a_round_robin_everyone_meets_everyone_and_the_first_seat_alternates(entrants, games, chance):
    evening = Evening("round-robin", entrants, games)
    while evening.state.status == "playing":
        table = chance.choice(evening.tables)
        evening.end(table, chance.choice([*table, None]))
    seated = Counter(evening.games)
    for one, other in itertools.combinations(range(1, entrants + 1), 2):
        assert sorted([seated[one, other], seated[other, one]]) == [games // 2, games - games // 2]
    assert sum(evening.points().values()) == 2 * len(evening.games) == 2 * evening.state.played


@pytest.mark.parametrize("entrants", [6, 7, 30])
def test_a_round_robin_whose_games_end_together_takes_the_fewest_rounds(entrants):
    evening, rounds = Evening("round-robin", entrants), 0
    while evening.state.status == "playing":
        evening.step({k: v for table in evening.tables for k, v in evening.ended(table, None).items()})
        rounds += 1
    assert rounds == entrants - 1 + entrants % 2


def test_a_no_show_is_paused_may_come_back_and_otherwise_loses_the_rest_with_no_rooms():
    evening = Evening("round-robin", 4)
    (table,) = (table for table in evening.tables if 4 in table)
    evening.end(table, min(table), reason="abandoned", absent=table)
    assert [number for number, each in evening.state.entrants.items() if each.paused] == [4]
    evening.play_out()
    assert (evening.points(), len(evening.games)) == ({1: 6, 2: 4, 3: 2, 4: 0}, 4)

    evening = Evening("round-robin", 4)
    evening.end(table, min(table), reason="timeout", absent=[4])
    assert evening.state.entrants[4].paused
    rules.enter(evening.state, "p4", 0)
    evening.play_out(max)
    assert (evening.points()[4], len(evening.games)) == (4, 6)


def test_level_points_are_split_by_the_strength_of_those_beaten():
    evening = Evening("round-robin", 4)
    winners = {(1, 2): 1, (1, 3): 1, (1, 4): 4, (2, 3): 2, (2, 4): 2, (3, 4): 3}
    evening.play_out(lambda table: winners[tuple(sorted(table))])
    assert evening.points() == {1: 4, 2: 4, 3: 2, 4: 2}
    assert evening.ranks() == {1: 1, 2: 2, 4: 3, 3: 4}


@given(st.integers(2, 40), st.randoms(use_true_random=False))
def test_a_knockout_has_one_winner_and_gives_nobody_two_byes(entrants, chance):
    evening = Evening("knockout", entrants)
    while evening.state.status == "playing":
        table = chance.choice(evening.tables)
        evening.end(table, chance.choice(table))
    first, *later = evening.state.bracket
    assert len(evening.games) == entrants - 1
    assert not any(None in tie.entrants for ties in later for tie in ties)
    byes = {tie.winner for tie in first if None in tie.entrants}
    assert byes == set(range(1, len(byes) + 1))
    assert sorted(evening.ranks().values())[:4] == [1, 2, 3, 3][:entrants]


def test_a_drawn_tie_is_played_again_the_other_way_round_and_then_goes_to_the_better_seed():
    evening = Evening("knockout", 2, start=False)
    evening.state.entrants[2].rating = 1200
    rules.start(evening.state, "owner")
    evening.step()
    evening.play_out(lambda _: None)
    assert evening.games == [(2, 1), (1, 2)]
    assert evening.ranks() == {2: 1, 1: 2}


@given(st.sampled_from(["round-robin", "knockout", "arena"]), st.integers(2, 9), st.integers(0, 10**6))
def test_every_system_ends_whoever_pauses_returns_or_is_removed(system, entrants, seed):
    chance = Random(seed)
    evening = Evening(system, entrants, games=chance.randint(1, 2), computers=chance.randint(0, 2))
    state = evening.state
    for _ in range(1000):
        if state.status == "over":
            break
        number, luck = chance.randint(1, entrants), chance.random()
        if luck < 0.2:
            rules.withdraw(state, f"p{number}")
        elif luck < 0.3 and number in state.entrants:
            rules.enter(state, f"p{number}", 0)
        elif luck < 0.35 and number in state.entrants:
            rules.remove(state, "owner", number)
        table = chance.choice(evening.tables or [None])
        reason = chance.choice(["sunk", "sunk", "abandoned"])
        evening.step(table and evening.ended(table, chance.choice([*table, None]), reason), seconds=10)
        shown = TournamentSnapshot(state, 0, {}, 0).seen_by("p1", 0)
        assert [each.rank for each in shown.standings] == sorted(each.rank for each in shown.standings)
    assert (state.status, state.pairings, state.played <= len(evening.games)) == ("over", [], True)


@pytest.mark.parametrize("system", ["round-robin", "knockout"])
def test_when_everyone_withdraws_it_ends_once_their_games_have(system):
    evening = Evening(system, 5)
    for number in range(1, 6):
        rules.withdraw(evening.state, f"p{number}")
    paired = len(evening.games)
    evening.play_out()
    assert len(evening.games) == paired


def test_in_an_arena_the_odd_one_plays_next_and_a_latecomer_at_once():
    evening = Evening("arena", 3)
    assert evening.tables == [(1, 2)]
    evening.end((1, 2), 1)
    assert [set(table) for table in evening.tables] == [{2, 3}]
    rules.enter(evening.state, "p4", 0)
    evening.step()
    assert {1, 4} in map(set, evening.tables)


def test_two_who_have_just_met_wait_a_little_for_others_but_not_if_there_are_none():
    evening = Evening("arena", 4)
    evening.end((1, 2), 1)
    assert evening.tables == [(3, 4)]
    evening.step(seconds=10)
    assert evening.tables == [(3, 4), (2, 1)]
    evening = Evening("arena", 2)
    evening.end((1, 2), 1)
    assert evening.tables == [(2, 1)]


@pytest.mark.parametrize("system", ["arena", "round-robin"])
def test_a_pause_during_the_rest_after_a_game_comes_before_the_next(system):
    evening = Evening(system, 4)
    for number in range(1, 5):
        rules.enter(evening.state, f"p{number}", 0, rest=10)
    for table in evening.tables:
        evening.end(table, table[0])
    evening.step(seconds=8)
    assert (evening.state.status, evening.tables) == ("playing", [])
    rules.withdraw(evening.state, "p1")
    evening.step(seconds=2)
    (table,) = evening.tables
    assert 1 not in table


def test_a_game_that_ends_as_the_time_runs_out_counts_and_one_still_going_does_not():
    evening = Evening("arena", 4)
    evening.step(evening.ended((1, 2), 2), seconds=600)
    assert (evening.state.status, evening.points()) == ("over", {1: 0, 2: 2, 3: 0, 4: 0})


@pytest.mark.parametrize(
    ("entrants", "sizes"), [(2, [2]), (4, [4]), (5, [3, 2]), (9, [3, 3, 3]), (11, [4, 4, 3])]
)
def test_an_arena_of_tables_seats_everyone(entrants, sizes):
    assert list(map(len, Evening("arena", entrants, seats=(2, 4)).tables)) == sizes


def test_computers_give_way_to_people_and_play_each_other_one_game_at_a_time():
    assert Evening("arena", 3, computers=6).tables == [(1, 2), (3, 4), (5, 6)]


def refusal(rule, *args):
    with pytest.raises(Refusal) as raised:
        rule(*args)
    return raised.value.cause


@pytest.mark.parametrize(("people", "games"), [(2, 3), (0, 150)])
def test_beside_people_bots_meet_each_other_at_a_persons_pace(people, games):
    evening = Evening("arena", people, start=False)
    bots = (people + 1, people + 2)
    for number in bots:
        rules.enter(evening.state, f"p{number}", 0, bot=True)
    rules.start(evening.state, "owner")
    for _ in range(150):
        evening.step()
        evening.end(bots, bots[0]) if set(bots) in map(set, evening.tables) else evening.step()
    assert evening.points()[bots[0]] == 2 * games
    rules.enter(evening.state, "late", 0)
    rules.withdraw(evening.state, f"p{bots[0]}")
    evening.step()
    assert people == 0 or {bots[1], bots[1] + 1} in map(set, evening.tables)


def test_refusals_name_their_cause():
    lone = Evening("arena", 1, start=False).state
    assert refusal(rules.start, lone, "owner") == "too_few_entrants"
    assert refusal(rules.start, lone, "p1") == refusal(rules.remove, lone, "p1", 1) == "not_organiser"
    rules.remove(lone, "owner", 1)
    assert refusal(rules.enter, lone, "p1", 0) == "entrant_removed"
    assert refusal(rules.remove, lone, "owner", 1) == "no_such_entrant"
    rules.end(lone, "owner", {})
    assert refusal(rules.enter, lone, "p2", 0) == refusal(rules.start, lone, "owner") == "tournament_over"
    assert refusal(rules.enter, Evening("knockout", 2).state, "p3", 0) == "entries_closed"
    assert refusal(rules.enter, Evening("round-robin", 200, start=False).state, "p0", 0) == "tournament_full"
    assert refusal(Evening, "round-robin", 64, 10) == "tournament_full"
