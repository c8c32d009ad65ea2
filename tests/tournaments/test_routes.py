import csv
import io
import zipfile

import pytest

from tests.club.hosting import Host
from tests.support.wire import IRONCLAD
from tests.tournaments.events import Event, pass_time


async def test_a_round_robin_of_a_plug_in_from_entry_to_downloads(still):
    server, wire = still
    event = await Event.create(wire, "round-robin", ["=Ana", "Ñu"], games=2, name="3.º B", rated=True)
    ana, watcher = await event.follow("=Ana"), await event.follow()
    assert (await ana.next("tournament"))["can"] == ["withdraw"]
    assert (await watcher.next("tournament"))["can"] == ["enter"]
    assert await ana.refused("resign") == ("bad_message", "no_commands")
    await event.start()
    firsts = []
    for _ in range(2):
        while not (code := (await ana.next("tournament"))["your_game"]):
            pass
        room = await wire.join(code, event.tokens["=Ana"])
        assert (room.state["status"], room.state["tournament"], room.state["open"]) == (
            "playing",
            event.code,
            [],
        )
        assert await room.refused("stand") == ("illegal_move", "already_started")
        assert await (await wire.join(code, event.owner)).refused("sit") == ("seat_taken", "room_full")
        firsts.append(room.state["awaited"] == [room.state["you"]])
        await (await event.room_of("Ñu")).do("resign")
        assert "rematch" not in (await room.until(lambda state: state["result"])).get("can", [])
        await pass_time(server, 1)
    assert sorted(firsts) == [False, True]
    seen = await event.seen("=Ana")
    assert (seen["status"], seen["your_game"], seen["name"]) == ("over", None, "3.º B")
    assert [(each["name"], each["rank"], each["points"]) for each in seen["standings"]] == [
        ("=Ana", 1, 4),
        ("Ñu", 2, 0),
    ]
    assert [game["status"] for game in seen["games"]] == ["over", "over"]
    while (live := await ana.next("tournament"))["status"] != "over":
        pass
    assert live == seen
    assert (await wire.get("/api/me", event.tokens["=Ana"]))["ratings"]["noughts"]["games"] == 2

    table = await wire.get(f"{event.path}/results.csv")
    assert [row[:3] for row in csv.reader(io.StringIO(table))] == [
        ["\ufeffrank", "name", "points"],
        ["1", "'=Ana", "4"],
        ["2", "Ñu", "0"],
    ]
    async with wire.http.get(f"{wire.url}{event.path}/records.zip") as answer:
        archive = zipfile.ZipFile(io.BytesIO(await answer.read()))
    records = [await wire.get(f"/api/rooms/{game['code']}/record") for game in reversed(seen["games"])]
    assert [archive.read(name).decode() for name in archive.namelist()] == records


async def test_a_crowd_hears_of_changes_less_often_but_an_entrant_of_their_own_game_at_once(still):
    server, wire = still
    event = await Event.create(wire, "arena", ["Ana", *(f"Pupil {number}" for number in range(49))])
    await event.start()
    ana, *crowd = [await event.follow(name) for name in ["Ana", *[None] * 40]]
    first, *_ = [await peer.next("tournament") for peer in (ana, *crowd)]
    await pass_time(server)
    await (await event.room_of("Ana")).do("resign")
    await pass_time(server)
    assert (await ana.next("tournament"))["your_game"] != first["your_game"]
    await crowd[0].send(type="ping")
    assert (await crowd[0].next("tournament", "pong"))["type"] == "pong"
    await pass_time(server, 1)
    assert (await crowd[0].next("tournament"))["played"] == 1


async def test_whoever_does_not_come_forfeits_and_is_paused_and_two_such_get_nothing(still):
    server, wire = still
    event = await Event.create(wire, "arena", ["Ana", "Ben", "Cris", "Dani"])
    await event.start()
    ana = await event.room_of("Ana")
    await ana.do("move", move={"square": 4})
    await pass_time(server, 6)  # the room that nobody has opened is loaded
    await pass_time(server, 20)
    assert (await event.seen())["played"] == 0
    await pass_time(server, 14)
    assert (await ana.until(lambda state: state["result"]))["result"]["reason"] == "abandoned"
    seen = await event.seen("Ana")
    assert {each["name"]: (each["points"], "paused" in each) for each in seen["standings"]} == {
        "Ana": (2, False),
        **dict.fromkeys(["Ben", "Cris", "Dani"], (0, True)),
    }
    assert seen["your_game"] is None
    assert (seen.get("missed"), (await event.seen("Ben"))["missed"]) == (None, True)
    await event.enter("Ben")
    await pass_time(server, 1)
    assert (await event.seen("Ben"))["your_game"]
    assert "missed" not in await event.do("DELETE", "/players", event.tokens["Ben"])
    assert (await wire.get("/api/me", event.tokens["Ana"]))["ratings"] == {}


async def test_whoever_has_come_and_waits_wins_against_a_no_show_who_moves_second(still):
    server, wire = still
    event = await Event.create(wire, "knockout", ["Ana", "Ben"])
    await event.start()
    ana = await event.room_of("Ana")
    assert ana.state["awaited"] == [ana.state["you"]]
    await pass_time(server, 34)
    assert await event.points() == {"Ana": 2, "Ben": 0}


@pytest.mark.parametrize(("moves", "seconds"), [(0, 75), (2, 120)])
async def test_a_player_who_is_connected_but_does_not_move_cannot_hold_up_the_rest(still, moves, seconds):
    server, wire = still
    event = await Event.create(wire, "knockout", ["Ana", "Ben"])
    await event.start()
    peers = [await event.room_of("Ana"), await event.room_of("Ben")]
    for square in range(moves):
        await peers[square].do("move", move={"square": square})
    await pass_time(server, seconds - 3)
    assert (await event.seen())["status"] == "playing"
    await pass_time(server, 5)
    assert await event.points() == {"Ben": 2, "Ana": 0}


async def test_nobody_forfeits_while_the_shipyards_own_timer_still_runs(still):
    server, wire = still
    event = await Event.create(wire, "knockout", ["Ana", "Ben"], game="melee")
    await event.start()
    ana, ben = await event.room_of("Ana"), await event.room_of("Ben")
    await ana.do("move", move={"build": IRONCLAD})
    await pass_time(server, ben.state["remaining"] - 3)
    assert (await event.seen())["status"] == "playing"
    for _ in range(2):
        await pass_time(server, 4)
    assert await event.points() == {"Ana": 2, "Ben": 0}


async def test_the_owner_removes_an_entrant_in_mid_game_and_ends_early(still):
    server, wire = still
    event = await Event.create(wire, "arena", ["Ana", "Rude"], listed=True)
    await event.start()
    assert (await wire.call("POST", f"{event.path}/end", event.tokens["Ana"]))[0] == 401
    await event.do("DELETE", f"/players/{(await event.seen('Rude'))['you']}", event.owner)
    assert (await wire.call("POST", f"{event.path}/players", event.tokens["Rude"]))[0] == 403
    assert [(await event.seen(name)).get("removed") for name in ("Ana", "Rude")] == [None, True]
    assert [each["code"] for each in (await wire.get("/api/tournaments"))["tournaments"]] == [event.code]
    ended = await event.do("POST", "/end", event.owner)
    assert (ended["status"], await event.points()) == ("over", {"Ana": 2})
    await pass_time(server, 1)
    for token, count in ((None, 0), (event.tokens["Ana"], 1), (event.tokens["Rude"], 0)):
        assert len((await wire.get("/api/tournaments", token))["tournaments"]) == count


async def test_nobody_waits_for_a_banned_entrant_who_may_return_once_the_ban_is_lifted(still):
    server, wire = still
    host, event = Host(wire, server), await Event.create(wire, "arena", ["Ana", "Rude"])
    later = await Event.create(wire, "knockout")
    await later.do("POST", "/players", event.tokens["Rude"])
    await event.start()
    await host("POST", "bans", who=await host.id_of("Rude"))
    await pass_time(server, 1)
    seen = await event.seen("Ana")
    assert [(each["points"], "paused" in each) for each in seen["standings"]] == [(2, False), (0, True)]
    assert (seen["your_game"], await later.points()) == (None, {})
    await host("DELETE", "bans", who=await host.id_of("Rude"))
    await event.enter("Rude")
    await pass_time(server, 1)
    assert (await event.seen("Ana"))["your_game"]


async def test_a_game_that_the_host_closes_is_nobodys_loss_and_pauses_nobody(still):
    server, wire = still
    event = await Event.create(wire, "arena", ["Ana", "Ben"])
    closed = (await event.start())["games"][0]["code"]
    await Host(wire, server)("DELETE", f"rooms/{closed}")
    await pass_time(server, 1)
    seen = await event.seen("Ana")
    assert [(each["points"], each["lost"], "paused" in each) for each in seen["standings"]] == [
        (0, 0, False)
    ] * 2
    assert seen["your_game"] not in (None, closed)


async def test_an_erased_player_leaves_the_standings_and_the_others_play_on(still):
    server, wire = still
    event = await Event.create(wire, "round-robin", ["Ana", "Ben", "Cris"])
    waiting = next(each for each in (await event.start())["standings"] if each["entrant"] == 1)
    await server.context.players.erase((await wire.get("/api/me", event.tokens[waiting["name"]]))["id"])
    await (await event.room_of("Ben")).do("resign")
    await pass_time(server, 3)
    assert ((await event.seen())["status"], await event.points()) == ("over", {"Cris": 2, "Ben": 0})


async def test_an_arenas_time_runs_only_while_the_server_does(start_still):
    async with start_still() as (server, wire):
        event = await Event.create(wire, "arena", ["Ana", "Ben"], minutes=1)
        await event.start()
        await pass_time(server, 20)
        before = await event.seen("Ana")
    async with start_still() as (server, event.wire):
        await pass_time(server)
        assert await event.seen("Ana") == before
        assert before["remaining"] == 40
        await pass_time(server, 40)
        assert (await event.seen())["status"] == "over"


async def test_melee_seats_a_table_of_people_and_captains_and_a_no_show_sinks(still):
    server, wire = still
    event = await Event.create(wire, "arena", ["Ana", "Ben"], game="melee", computers=["cadet", "cadet"])
    await event.start()
    ana = await event.room_of("Ana")
    assert [each["computer"] for each in ana.state["seats"].values()] == [False, False, True, True]
    await ana.do("move", move={"build": IRONCLAD})
    await pass_time(server, 32)
    state = await ana.until(lambda state: state["view"]["phase"] == "battle")
    assert state["view"]["resigned"] == ["2"]
    await ana.do("resign")
    await ana.until(lambda state: state["result"])
    await pass_time(server, 1)
    standings = (await event.seen())["standings"]
    assert [(each["name"], "paused" in each) for each in standings[2:]] in (
        [("Ana", False), ("Ben", True)],
        [("cadet", False), ("Ben", True)],
    )


async def test_frigates_captains_play_a_knockout_by_themselves_and_the_first_move_alternates(still):
    server, wire = still
    event = await Event.create(wire, "knockout", game="frigates", computers=["cadet", "admiral"], games=2)
    await event.start()
    for _ in range(3):
        await pass_time(server, 1)
    seen = await event.seen()
    assert (seen["status"], seen["standings"][0]["name"]) == ("over", "admiral")
    logs = [await wire.get(f"/api/rooms/{game['code']}/ask/log") for game in seen["games"]]
    assert {log["turns"][0]["seat"] for log in logs} == {"west"}
    assert {game["entrants"][0] for game in seen["games"]} == {1, 2}


async def test_bad_requests_are_refused_by_name(wire):
    token = await wire.player()
    for body, cause in [
        ({"game": "hangman"}, "no_tournaments"),
        ({"game": "life"}, "no_tournaments"),
        ({"game": "chess"}, "no_such_game"),
        ({"system": "swiss"}, "malformed"),
        ({"games": 0}, "malformed"),
        ({"minutes": 601}, "malformed"),
        ({"options": {"rulez": 1}}, "malformed"),
        ({"options": {"opponent": "admiral"}}, "computer_in_options"),
        ({"computers": ["kraken"]}, "no_such_computer"),
        ({"name": "n" * 61}, "long_title"),
    ]:
        asked = {"game": "frigates", "system": "arena"} | body
        status, error = await wire.call("POST", "/api/tournaments", token, json=asked)
        assert (status, error["cause"]) == (400, cause), body
    assert [(await wire.call("GET", path))[0] for path in ("/api/tournaments/FFFFFF", "/t/FFFFFF")] == [
        404,
        404,
    ]
    event = await Event.create(wire, "arena", game="frigates")
    for rest in ("31", "-1", "soon"):
        status, error = await wire.call("POST", f"{event.path}/players?rest={rest}", token)
        assert (status, error["cause"]) == (400, "bad_rest")
    games = (await wire.get("/api/tournaments/games"))["games"]
    assert {each["game"]: len(each["systems"]) for each in games} == {"frigates": 3, "melee": 3}
