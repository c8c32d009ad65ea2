"""What holds across nodes, and what a node does when it loses its footing."""

import asyncio
import time
from dataclasses import replace

import pytest

from fragata_client import Client
from fragata_server.rooms.live.stranded import BACK_WITHIN
from fragata_shared.refusal import Refusal
from tests.cluster.test_relay import duel
from tests.support.servers import PATIENT, ManualClock, eventually
from tests.support.wire import RAIDER


async def admin(wire, method, path, **body):
    status, answer = await wire.call(method, f"/api/admin/{path}", wire.server.context.local_key, json=body)
    assert status == 200, answer
    return answer


async def test_the_lobby_is_the_same_on_every_node_and_counts_every_watcher(nodes):
    codes = [await wire.room(await wire.player(), listed=True) for wire in nodes]
    for wire in (*nodes, nodes[1]):
        await wire.join(codes[0])
    await nodes[0].node.keep_time()
    for wire in nodes:
        rooms = (await wire.get("/api/rooms"))["rooms"]
        assert [(room["code"], room["watchers"]) for room in rooms] == [(codes[1], 0), (codes[0], 3)]


async def test_a_room_with_people_in_it_stays_in_the_lobby_while_it_changes_hands(start_node):
    async with start_node() as heir:
        async with start_node() as first:
            await first.join(code := await first.room(await first.player(), listed=True))
            await first.node.keep_time()
        await heir.node.keep_time()
        await heir.server.db.write([("UPDATE rooms SET changed = 0", ())])  # too old to be listed if empty
        assert [room["code"] for room in (await heir.get("/api/rooms"))["rooms"]] == [code]


async def test_quick_match_pairs_players_who_ask_different_nodes_at_once(start_node):
    async with start_node(ManualClock()) as one, start_node(ManualClock()) as other:
        players = [(wire, await wire.player()) for wire in (one, other) * 4]

        async def ask(wire, token, room=None):
            _, link = await wire.call("POST", "/api/quick", token, json={"game": "frigates", "room": room})
            return link["code"]

        first = await asyncio.gather(*(ask(*player) for player in players))
        codes = [await ask(*player, room) for player, room in zip(players, first, strict=True)]
        assert [codes.count(code) for code in set(codes)] == [2] * 4
        assert {(await one.get(f"/api/rooms/{code}"))["status"] for code in codes} == {"playing"}


def pause_after_looking(wire):
    """Holds a node's next quick match once it has seen who waits. Returns that moment, and what ends it."""
    matchmaker, looked, go_on = wire.server.context.matchmaker, asyncio.Event(), asyncio.Event()
    look = matchmaker._waiting

    async def slow_look(pool):
        rooms = await look(pool)
        looked.set()
        await go_on.wait()
        return rooms

    matchmaker._waiting = slow_look
    return looked, go_on


async def test_a_slow_node_holds_up_no_quick_match_and_its_player_waits_anew_if_the_seat_has_gone(start_node):
    async with start_node(ManualClock()) as one, start_node(ManualClock()) as slow:
        ana, ben, cruz = [await Client.login(w.url, n) for w, n in zip((one, one, slow), "ABC", strict=True)]
        code = (await ana.quick_match("frigates")).code
        looked, go_on = pause_after_looking(slow)
        late = asyncio.create_task(cruz.quick_match("frigates"))
        await looked.wait()
        assert (await ben.quick_match("frigates")).code == code
        go_on.set()
        state = await cruz.state((await late).code)
        assert (state.status, [who.name for who in state.seats.values() if who]) == ("waiting", ["C"])


async def test_whoever_is_joined_while_moving_to_another_search_stays_in_their_game(start_node):
    async with start_node(ManualClock()) as one, start_node(ManualClock()) as slow:
        ana, ben, cruz = [await Client.login(w.url, n) for w, n in zip((slow, one, one), "ABC", strict=True)]
        looked, go_on = pause_after_looking(one)
        apart = asyncio.create_task(ben.quick_match("frigates"))
        await looked.wait()
        code = (await ana.quick_match("frigates")).code
        go_on.set()
        assert (await apart).code != code
        looked, go_on = pause_after_looking(slow)
        again = asyncio.create_task(ana.quick_match("frigates", room=code))
        await looked.wait()
        assert (await cruz.quick_match("frigates")).code == code
        go_on.set()
        assert ((await again).code, (await ana.state(code)).status) == (code, "playing")


async def test_a_search_is_listed_on_another_node_and_ends_there_when_its_socket_closes(start_node):
    async with start_node(ManualClock()) as one, start_node(ManualClock()) as other:
        ana, ben = await Client.login(one.url, "Ana"), await Client.login(other.url, "Ben")
        code = (await ana.quick_match("frigates", {"rules": "single-shot"})).code
        peer = await one.join(code, ana.token)
        await one.node.keep_time()
        [search] = await ben.quick_searches()
        assert (search.names, search.options["rules"]) == (["Ana"], "single-shot")
        await peer.ws.close()
        await eventually(one.node.registry.loaded[code].absences)
        assert (await ben.quick_match(search.game, search.options)).code != code


async def test_a_name_a_notice_a_ban_an_erasure_and_a_closure_reach_every_node(nodes):
    owner, other = nodes
    code, west, east = await duel(owner, other)
    await other.call("PATCH", "/api/me", west.token, json={"name": "Anita"})
    await east.until(lambda state: state["seats"]["west"]["name"] == "Anita")
    assert await admin(other, "POST", "notice", text="Hola") == {"count": 2}
    assert [(await peer.next("notice"))["text"] for peer in (west, east)] == ["Hola"] * 2
    [room] = (await admin(other, "GET", "rooms"))["rooms"]
    ana, ben = (each["player"] for each in room["people"])
    assert await admin(owner, "POST", "bans", who=ben) == {"count": 1}
    assert (await east.next("close"))["code"] == 4403
    assert await other.turned_away(code, east.token) == ("banned", 4403)
    await admin(owner, "DELETE", "bans", who=ben)
    await admin(other, "DELETE", f"players/{ana}")
    await west.next("close")
    east = await other.join(code, east.token)
    assert east.state["seats"]["west"]["name"] == "?"
    await admin(owner, "DELETE", f"rooms/{code}")
    assert (await east.next("close"))["code"] == 4403


async def test_the_limits_on_new_players_and_rooms_are_for_all_nodes_together(start_node):
    limits = {"players_per_minute": 2, "rooms_per_minute": 2}
    async with start_node(**limits) as one, start_node(**limits) as other:
        for wire in (one, other):
            await wire.room(token := await wire.player())
        for path, body in [("players", {"name": "Cruz"}), ("rooms", {"game": "frigates"})]:
            status, error = await one.call("POST", f"/api/{path}", token, json=body)
            assert (status, error["details"]["setting"]) == (429, f"{path}_per_minute")
            assert 1 <= error["details"]["retry_after"] <= 30


async def test_a_draining_node_hands_over_a_room_with_its_clock_and_nobody_need_ask_for_it(start_node):
    clocks = ManualClock(), ManualClock(5000)
    async with start_node(clocks[1]) as heir:
        async with start_node(clocks[0]) as first:
            code, _, _ = await first.seated("noughts", seconds_a_move=100)
            clocks[0].advance(30)
            clocks[1].advance(999)
        await heir.node.keep_time()
        assert heir.node.registry.loaded[code].public_state().remaining == 70
        clocks[1].advance(BACK_WITHIN + 65)  # its players do not come back
        heir.node.registry.evict_idle()  # its clock would stop
        room = heir.node.registry.loaded[code]
        clocks[1].advance(5)
        await eventually(lambda: room.status == "over")


async def test_an_idle_room_is_given_up_and_another_node_takes_it(start_node):
    clock = ManualClock()
    async with start_node(clock) as one, start_node() as other:
        await one.get(f"/api/rooms/{(code := await one.room(await one.player()))}")
        clock.time += 61
        one.node.registry.evict_idle()
        await one.node.keep_time()
        await other.join(code)
        assert (one.node.registry.loaded, list(other.node.registry.loaded)) == ({}, [code])


async def test_a_node_without_redis_refuses_commands_and_stops_its_clocks_until_it_is_back(start_node):
    clock = ManualClock()
    async with start_node(clock) as wire:
        code, x, _ = await wire.seated("noughts", seconds_a_move=100)
        bus, term = wire.node.relay.rpc._bus, wire.node.lease
        clock.advance(10)
        bus._on_link = lambda up: None
        term.link(False)
        assert await x.refused("move", move={"square": 0}) == ("unavailable", "unavailable")
        assert [(await wire.call("GET", path))[0] for path in ("/readyz", "/healthz", "/api/rooms")] == [
            503
        ] * 3
        clock.advance(500)
        bus._on_link = term.link
        await eventually(lambda: wire.node.ready)
        assert (await wire.get(f"/api/rooms/{code}"))["remaining"] == 90
        await x.do("move", move={"square": 0})


@pytest.mark.parametrize("knows", [True, False])
async def test_an_owner_whose_lease_has_passed_acknowledges_nothing_and_then_serves_again(nodes, knows):
    owner, other = nodes
    code, west, east = await duel(owner, other)
    term, carry_on = owner.node.lease, asyncio.Event()
    renew = owner.node._renew

    async def frozen():
        await carry_on.wait()
        return await renew()

    owner.node._renew = frozen
    await owner.server.db.read("UPDATE nodes SET expires = now() WHERE id = ?", term.node)
    await eventually(lambda: code in other.node.registry.loaded)
    await east.do("move", move={"build": RAIDER})
    if knows:  # else its own clock is slow, and only the database stops it
        term._until = time.monotonic()
    assert (await west.ask("move", id="x", move={"build": RAIDER}))["type"] == "close"
    carry_on.set()
    await eventually(lambda: owner.node.lease is not term and owner.node.ready)
    west = await owner.join(code, west.token)
    assert (await west.do("move", id="x", move={"build": RAIDER}))["seq"] == east.state["seq"] + 1


@pytest.mark.parametrize("timings", [replace(PATIENT, takeover=0.3)])
async def test_a_node_without_redis_is_the_only_one_on_its_database(start_node):
    async with start_node(redis=None) as alone:
        _, mover, _ = await alone.battle()
        await mover.do("move", move={"turn": 1, "orders": ["forward"]})
        for flags in ({}, {"redis": None}):
            with pytest.raises(Refusal, match="give each the same --redis"):
                async with start_node(**flags):
                    pass
