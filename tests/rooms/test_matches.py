import asyncio

import pytest
from msgspec.structs import replace

from fragata_client import Client, Refusal
from fragata_server.games.frigates.reader import read
from fragata_server.games.melee import machine as melee
from fragata_server.housekeeping import tidy
from fragata_server.rooms.failures import Uncertain
from fragata_server.rooms.model.seat_rules import GONE_AFTER
from fragata_server.store.upkeep import Upkeep
from fragata_server.timings import Timings
from fragata_shared.frigates.wire import SHIPYARD_SECONDS
from tests.support.servers import eventually, local_settings
from tests.support.wire import IRONCLAD, RAIDER, duel_result

CLOCK = {"seconds": 60, "increment": 5}


def over(state):
    return state["status"] == "over"


async def test_a_clock_charges_the_mover_adds_the_increment_and_stops_with_the_server(start_still):
    async with start_still() as (server, wire):
        code, mover, other = await wire.battle(clock=CLOCK)
        server.services.clock.advance(20)
        state = await mover.do("move", move={"turn": 1, "orders": []})
        assert (state["view"]["clocks"], state["remaining"]) == (
            {state["you"]: 45, other.state["you"]: 60},
            60,
        )
        server.services.clock.advance(10)
        await other.do("move", move={"draw": True})
    async with start_still() as (server, wire):
        other = await wire.join(code, other.token)
        assert other.state["remaining"] == 50
        server.services.clock.time += 50  # past the deadline, before its timer has fired
        assert await other.refused("move", move={"turn": 2, "orders": []}) == ("illegal_move", "game_over")
        assert other.state["result"] == duel_result(state["you"], "timeout")
        assert other.state["view"]["clocks"][other.state["you"]] == 0


@pytest.mark.parametrize(
    ("built", "result"),
    [(True, duel_result("west", "timeout")), (False, duel_result(None, "abandoned"))],
)
async def test_the_shipyard_of_a_timed_game_has_a_limit(still, built, result):
    server, wire = still
    _, west, _ = await wire.seated(clock=CLOCK)
    if built:
        await west.do("move", move={"build": RAIDER})
    server.services.clock.advance(SHIPYARD_SECONDS)
    assert (await west.until(over))["result"] == result


async def test_a_draw_offer_lapses_when_the_other_sails_on_and_ends_the_game_if_accepted(wire):
    _, mover, other = await wire.battle()
    assert (await other.do("move", move={"draw": True}))["view"]["draw_offer"] == other.state["you"]
    assert await other.refused("move", move={"draw": True}) == ("illegal_move", "already_offered")
    assert (await mover.do("move", move={"turn": 1, "orders": []}))["view"]["draw_offer"] is None
    await mover.do("move", move={"draw": True})
    assert (await other.do("move", move={"draw": True}))["result"] == duel_result(None, "agreed")


async def test_a_game_can_be_claimed_only_once_the_opponent_is_gone(still):
    server, wire = still
    code, stayer, leaver = await wire.battle()
    assert await stayer.refused("claim") == ("illegal_move", "not_away")
    await leaver.ws.close()
    await eventually(server.context.registry.loaded[code].absences)
    server.services.clock.advance(GONE_AFTER - 1)
    assert await stayer.refused("claim") == ("illegal_move", "not_gone")
    server.services.clock.advance(1)
    assert (await stayer.do("claim"))["result"] == duel_result(stayer.state["you"], "abandoned")


async def test_only_an_empty_room_whose_game_never_began_expires(server, wire):
    idle, (attended, *_), (begun, *captains) = (
        await wire.room(await wire.player()),
        await wire.seated(),
        await wire.battle(),
    )
    await asyncio.gather(*(captain.ws.close() for captain in captains))
    await tidy(server.context, Upkeep(server.db, local_settings(keep_unplayed=1e-9)))
    statuses = [(await wire.get(f"/api/rooms/{code}"))["status"] for code in (idle, attended, begun)]
    assert statuses == ["over", "playing", "playing"]


async def test_a_rematch_needs_both_captains_keeps_the_seats_and_carries_the_score(wire):
    code, west, east = await wire.seated(rules="single-shot")
    for wins in (1, 2):
        watcher = await wire.join(code)
        assert await west.refused("rematch") == ("illegal_move", "no_rematch")
        await east.do("resign")
        state = await west.do("rematch")
        assert (state["rematch"], state["wins"], state.get("next")) == (
            ["west"],
            {"west": wins, "east": 0},
            None,
        )
        await east.do("rematch")
        code = (await watcher.until(lambda seen: seen.get("next")))["next"]
        west, east = await wire.join(code, west.token), await wire.join(code, east.token)
        assert (east.state["you"], east.state["status"], east.state["view"]["rules"]) == (
            "east",
            "playing",
            "single-shot",
        )


async def test_a_hangman_rematch_repeats_no_word_until_the_list_is_used_up(wire):
    token, seen = await wire.player(), set()
    code = await wire.room(token, "hangman", words=["a", "aa", "aaa", "aaaa", "aaaaa"])
    for _ in range(5):
        peer = await wire.join(code, token)
        if not peer.state["you"]:
            await peer.do("sit")
        seen.add((await peer.do("move", move={"guess": "a"}))["view"]["word"])
        await peer.do("rematch")
        code = (await peer.until(lambda state: state.get("next")))["next"]
    assert len(seen) == 5


async def test_a_position_is_taken_up_against_the_computer_in_the_seat_to_move(wire):
    token = await wire.player()
    ships = {
        "west": {"square": "C3", "heading": "N", "armour": 3, "disabled": False, "build": IRONCLAD},
        "east": {"square": "E3", "heading": "S", "armour": 1, "disabled": False, "build": RAIDER},
    }
    options = {"opponent": "cadet", "position": {"ships": ships, "to_move": "east"}}
    peer = await wire.join(await wire.room(token, **options), token)
    assert (await peer.do("sit"))["view"]["ships"] == ships
    assert (await peer.do("move", move={"turn": 1, "orders": ["fire"]}))["result"] == duel_result(
        "east", "sunk"
    )
    ships["east"]["square"] = "K1"
    status, error = await wire.call(
        "POST", "/api/rooms", token, json={"game": "frigates", "options": options}
    )
    assert (status, error["cause"]) == (400, "bad_position")


async def test_a_position_goes_on_with_its_quiet_turns_in_the_game_the_review_and_the_record(wire):
    token = await wire.player()
    ships = {
        seat: {"square": square, "heading": "N", "armour": 3, "disabled": False, "build": IRONCLAD}
        for seat, square in (("west", "A1"), ("east", "J10"))
    }
    position = {"ships": ships, "to_move": "west", "quiet": 9}
    options = {"opponent": "cadet", "quiet_turns": 5, "position": position}
    code = await wire.room(token, **options)
    peer = await wire.join(code, token)
    assert (await peer.do("sit"))["view"]["quiet_left"] == 1
    assert (await peer.do("move", move={"turn": 1, "orders": []}))["result"]["reason"] == "stalemate"
    assert (await wire.get(f"/api/rooms/{code}/ask/review"))["turns"][0]["quiet"] == 9
    assert read((await wire.get(f"/api/rooms/{code}/record")).encode()).events[-1].reason == "stalemate"
    position["quiet"] = 10
    _, error = await wire.call("POST", "/api/rooms", token, json={"game": "frigates", "options": options})
    assert error["cause"] == "position_over"


async def test_quick_match_pairs_by_rule_set_and_rates_the_game_exactly_once(start_still):
    async with start_still() as (_, wire):
        ana, ben, cruz = [await Client.login(wire.url, name) for name in ("Ana", "Ben", "Cruz")]
        links = await asyncio.gather(
            ana.quick_match("frigates"),
            cruz.quick_match("frigates", {"rules": "single-shot"}),
            ben.quick_match("frigates"),
        )
        code = links[0].code
        assert links[1].code != code == links[2].code == (await ana.quick_match("frigates", room=code)).code
        winner, loser = await wire.join(code, ana.token), await wire.join(code, ben.token)
        for peer in (winner, loser):
            await peer.do("move", move={"build": RAIDER})
        ok = await loser.ask("resign", id="x")
        await loser.do("rematch")
    async with start_still() as (_, wire):
        assert await (await wire.join(code, ben.token)).ask("resign", id="x") == ok
        first, second = await Client(wire.url).leaderboard("frigates")
        assert (first.name, first.games, second.name, second.games) == ("Ana", 1, "Ben", 1)
        assert first.rating > 1000 > second.rating
        [game] = (await Client(wire.url, ben.token).history()).rooms
        assert (game.code, game.result.reason, game.rating_change) == (code, "resigned", second.rating - 1000)


async def test_an_even_quick_match_has_its_own_pool_is_rated_and_its_rematch_is_dealt_anew(still):
    _, wire = still
    asked = {"game": "frigates", "options": {"start": "even"}}
    peers = []
    for name, body in (("Ana", asked), ("Cleo", {"game": "frigates"}), ("Ben", asked)):
        token = await wire.player(name)
        _, link = await wire.call("POST", "/api/quick", token, json=body)
        peers.append(await wire.join(link["code"], token))
    ana, cleo, ben = peers
    view = (await ana.until(lambda state: state["status"] == "playing"))["view"]
    assert (view["phase"], view["turn"], cleo.state["status"]) == ("battle", 1, "waiting")
    mover = ana if view["to_move"] == ana.state["you"] else ben
    await mover.do("move", move={"turn": 1, "orders": []})
    await mover.do("resign")
    assert len(await Client(wire.url).leaderboard("frigates")) == 2
    await ana.do("rematch")
    await ben.do("rematch")
    code = (await ana.until(lambda state: state.get("next")))["next"]
    again = (await wire.join(code, ana.token)).state["view"]
    assert (again["phase"], again["turn"]) == ("battle", 1)
    assert again["ships"] != view["ships"]


async def test_nobody_is_paired_with_someone_who_left_and_two_who_wait_find_each_other(still):
    server, wire = still
    ana, ben = await Client.login(wire.url, "Ana"), await Client.login(wire.url, "Ben")
    first = (await ana.quick_match("frigates")).code
    server.services.clock.advance(5)
    second = (await ben.quick_match("frigates")).code
    assert first != second
    with pytest.raises(Refusal, match="no room"):
        await ben.quick_match("frigates", room=first)
    await wire.join(first, ana.token)
    assert (await ben.quick_match("frigates", room=second)).code == first
    assert [room.code for room in await ben.my_rooms()] == [first]


async def test_a_recovery_code_moves_a_player_and_revoking_it_signs_the_other_device_out(server):
    home = await Client.login(server.url, "Ana")
    code, room = await home.new_recovery_code(), (await home.create_room("frigates")).code
    away = await Client.recover(server.url, code.lower().replace("-", " "))
    async with away.join(room) as connection:
        assert connection.state.owner
        await home.revoke_recovery_code()
        with pytest.raises(Refusal, match="token"):
            await connection.until(lambda _: False)
    with pytest.raises(Refusal, match="revoked"):
        await Client.recover(server.url, code)
    assert not (await home.me()).has_recovery_code


@pytest.mark.parametrize("timings", [Timings(write_retry=0)])
async def test_a_rematch_whose_making_was_in_doubt_is_made_once(server, wire, monkeypatch):
    _, winner, loser = await wire.battle()
    await loser.do("resign")
    create = server.services.log.create

    async def doubtful(*args):
        await create(*args)
        raise Uncertain

    monkeypatch.setattr(server.services.log, "create", doubtful)
    for peer in (winner, loser):
        await peer.do("rematch")
    state = await winner.until(lambda state: state.get("next"))
    assert [room["code"] for room in (await wire.get("/api/me/rooms", winner.token))["rooms"]] == [
        state["next"]
    ]


async def test_a_finished_game_keeps_its_date_when_a_rematch_is_asked_for(server, wire):
    _, winner, loser = await wire.battle()
    await loser.do("resign")
    await server.db.write([("UPDATE rooms SET changed = 1000", ())])
    await winner.do("rematch")
    assert (await wire.get("/api/me/history", winner.token))["rooms"][0]["ended"] == 1000


async def test_whoever_waits_is_listed_with_options_that_pair_with_them(still):
    server, wire = still
    ana, ben = await Client.login(wire.url, "Ana"), await Client.login(wire.url, "Ben")
    code = (await ana.quick_match("frigates", {"rules": "single-shot", "quiet_turns": 5})).code
    await wire.join(code, ana.token)
    [own], [search] = await ana.quick_searches(), await Client(wire.url).quick_searches()
    assert (own.yours, search.yours, search.names, search.options["quiet_turns"]) == (
        True,
        False,
        ["Ana"],
        30,
    )
    assert (await ben.quick_match(search.game, search.options)).code == code
    server.services.clock.advance(1)
    assert await ben.quick_searches() == []


async def test_a_search_ends_the_moment_its_socket_closes_and_goes_on_if_it_comes_back(still):
    server, wire = still
    ana, ben = await Client.login(wire.url, "Ana"), await Client.login(wire.url, "Ben")
    first = (await ana.quick_match("frigates")).code
    await (await wire.join(first, ana.token)).ws.close()
    await eventually(server.context.registry.loaded[first].absences)
    assert await ben.quick_searches() == []
    assert [room.searching for room in await ana.my_rooms()] == [True]
    second = (await ben.quick_match("frigates")).code
    assert second != first
    await wire.join(first, ana.token)
    assert (await ben.quick_match("frigates", room=second)).code == first


async def test_leaving_a_search_frees_the_seat_but_never_leaves_a_game_that_has_begun(wire):
    ana, ben = await Client.login(wire.url, "Ana"), await Client.login(wire.url, "Ben")
    code = (await ana.quick_match("frigates")).code
    for leaver, rooms in ((ben, 1), (ana, 0), (ana, 0)):
        assert await wire.call("DELETE", f"/api/quick/{code}", leaver.token) == (200, {})
        assert len(await ana.my_rooms()) == rooms
    await ana.quick_match("frigates")
    code = (await ben.quick_match("frigates")).code
    await wire.call("DELETE", f"/api/quick/{code}", ana.token)
    assert [(room.status, room.searching) for room in await ana.my_rooms()] == [("playing", False)]


async def test_a_game_with_a_setup_of_its_own_is_listed_by_its_options(wire):
    ana, ben = await Client.login(wire.url, "Ana"), await Client.login(wire.url, "Ben")
    code = (await ana.quick_match("melee")).code
    await wire.join(code, ana.token)
    [search] = await ben.quick_searches()
    assert (await ben.quick_match(search.game, search.options)).code == code


async def test_in_a_pool_for_three_those_left_behind_by_a_leaver_gather_in_another_room(still, monkeypatch):
    server, wire = still
    monkeypatch.setattr(melee, "QUICK", replace(melee.QUICK, ships=3))
    ana, ben, cruz = [await Client.login(wire.url, name) for name in ("Ana", "Ben", "Cruz")]
    first = (await ana.quick_match("melee")).code
    assert (await ben.quick_match("melee")).code == first
    await wire.join(first, ana.token)
    await (await wire.join(first, ben.token)).ws.close()
    await eventually(server.context.registry.loaded[first].departed)
    second = (await cruz.quick_match("melee")).code
    assert (await ana.quick_match("melee", room=first)).code == second != first
    assert [room.code for room in await ana.my_rooms()] == [second]
