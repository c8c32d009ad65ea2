import asyncio
from datetime import UTC, date, datetime

import pytest

from fragata_server.games.frigates.puzzles import daily
from fragata_server.puzzles import open_days, streaks

PUZZLES = "/api/games/frigates/puzzles"


def at(day, hour=12):
    return datetime(2027, 1, day, hour, tzinfo=UTC)


async def solve(wire, name, token=None):
    moves, answer = [], await wire.get(f"{PUZZLES}/{name}")
    while not answer["solved"]:
        _, hint = await wire.call("POST", f"{PUZZLES}/{name}/hint", json={"moves": moves})
        moves.append({"orders": hint["orders"]})
        _, answer = await wire.call("POST", f"{PUZZLES}/{name}", token, json={"moves": moves})
    assert len(moves) == answer["view"]["turns"]


def test_a_day_is_open_from_its_first_midnight_until_well_after_its_last():
    assert open_days(at(2, 9)) == ["2027-01-01", "2027-01-02"]
    assert open_days(at(2, 10)) == open_days(at(2, 23)) == ["2027-01-01", "2027-01-02", "2027-01-03"]
    assert open_days(at(3, 0)) == ["2027-01-02", "2027-01-03"]


@pytest.mark.parametrize(("today", "streak"), [(5, 2), (6, 2), (7, 2), (8, 0)])
def test_a_streak_lasts_until_a_whole_day_is_missed(today, streak):
    solved = {"bow", "2026-12-31", "2027-01-01", "2027-01-02", "2027-01-06", "2027-01-05"}
    assert streaks(solved, date(2027, 1, today)) == (streak, 3)


async def test_progress_follows_the_player_and_makes_no_room(server, wire):
    token = await wire.player()
    for day in (1, 2):
        server.context.puzzles.now = lambda day=day: at(day)
        for name in (f"2027-01-0{day}", "bow"):
            await solve(wire, name, token)
    await solve(wire, "edge")  # nobody's
    _, recovery = await wire.call("POST", "/api/me/recovery", token)
    _, elsewhere = await wire.call("POST", "/api/players/recover", json=recovery)
    progress = await wire.get(f"{PUZZLES}?today=2027-01-03", elsewhere["token"])
    assert progress["solved"] == ["bow", "2027-01-01", "2027-01-02"]
    assert (progress["today"], progress["streak"], progress["best_streak"]) == ("2027-01-03", 2, 2)
    assert (await wire.get(f"{PUZZLES}?today=1999-01-01"))["today"] == "2027-01-02"
    assert await server.db.read("SELECT code FROM rooms") == []


async def test_a_class_costs_one_solve(server, wire, monkeypatch):
    drawn, draw = [], daily.puzzle
    monkeypatch.setattr(daily, "puzzle", lambda day: drawn.append(day) or draw(day))
    server.context.puzzles.now = lambda: at(1)
    await asyncio.gather(*(solve(wire, "2027-01-01") for _ in range(30)))
    assert drawn == ["2027-01-01"]


async def test_bad_input_is_refused_by_name_and_solves_nothing(server, wire):
    server.context.puzzles.now = lambda: at(1)
    token, fire = await wire.player(), {"orders": ["fire"]}
    for path, moves, cause in [
        (f"{PUZZLES}/2027-01-03", [], "no_such_puzzle"),
        (f"{PUZZLES}/2026-12-30", [], "no_such_puzzle"),
        (f"{PUZZLES}/20270101", [], "no_such_puzzle"),
        ("/api/games/life/puzzles/bow", [], "no_puzzles"),
        (f"{PUZZLES}/ahead", [fire], "not_abeam"),
        (f"{PUZZLES}/broadside", [{"orders": ["fire"] * 2}], "no_actions"),
        (f"{PUZZLES}/broadside", [{"orders": []}, fire], "attempt_over"),
        (f"{PUZZLES}/broadside/hint", [fire], "attempt_over"),
        (f"{PUZZLES}/broadside", [{"order": "fire"}], "malformed"),
        (f"{PUZZLES}/broadside", [fire] * 21, "malformed"),
    ]:
        status, error = await wire.call("POST", path, token, json={"moves": moves})
        assert (status in (400, 404), error["cause"]) == (True, cause)
    assert (await wire.get(PUZZLES, token))["solved"] == []


@pytest.mark.real_workers
async def test_a_puzzle_solved_on_one_node_is_solved_on_the_other(nodes):
    one, other = nodes
    token = await one.player()
    await solve(one, "second", token)
    assert (await other.get(PUZZLES, token))["solved"] == ["second"]
