import json

from fragata_server.rooms.model.seat_rules import AWAY_AFTER
from tests.support.servers import eventually
from tests.support.wire import IRONCLAD, RAIDER, Wire


async def fleet(wire, people=3, **options):
    tokens = [await wire.player(f"Captain {number}") for number in range(people)]
    code = await wire.room(tokens[0], "melee", **{"ships": people, **options})
    peers = [await wire.join(code, token) for token in tokens]
    for peer in peers:
        await peer.do("sit")
    for peer in peers:
        await peer.do("move", move={"build": IRONCLAD})
    for peer in peers:
        await peer.until(lambda state: state["view"]["phase"] == "battle")
    return code, peers


async def test_two_games_that_differ_in_a_sealed_order_look_the_same_to_everyone_else(still):
    server, wire = still
    server.services.chance.sample = lambda starts, _: starts  # the same in both games

    async def seen_by_others(orders):
        code, (owner, sealer, sunk, _) = await fleet(wire, 4, islands=False)
        await sunk.do("resign")
        seq = (await sealer.do("move", move={"round": 1, "orders": orders}))["seq"]
        seen = [
            await peer.until(lambda state: state["seq"] == seq)
            for peer in (owner, sunk, await wire.join(code))
        ]
        for path in ("", "/record", "/ask/replay"):
            seen += [
                await wire.get(f"/api/rooms/{code}{path}", token) for token in (None, owner.token, sunk.token)
            ]
        return json.dumps(seen).replace(code, "CODE"), sealer.state["view"]["orders"]

    (one, first), (other, second) = await seen_by_others(["fire"]), await seen_by_others(["left", "forward"])
    assert (one, first, second) == (other, ["fire"], ["left", "forward"])


async def test_sealed_orders_survive_a_restart_and_whoever_drops_is_not_waited_for(start_still):
    async with start_still() as (_, wire):
        code, (ana, ben, _) = await fleet(wire, round_seconds=None)
        await ana.do("move", move={"round": 1, "orders": ["forward"]})
    async with start_still() as (server, wire):
        ana, ben = await wire.join(code, ana.token), await wire.join(code, ben.token)
        assert ana.state["view"]["orders"] == ["forward"]
        await ben.do("move", move={"round": 1, "orders": ["left"]})
        await eventually(
            lambda: (
                server.services.clock.advance(0.5)
                or server.context.registry.loaded[code].room.match.state.last
            )
        )
        last = (await ana.until(lambda state: state["view"]["round"] == 2))["view"]["last"]
        assert last["orders"] == {"1": ["forward"], "2": ["left"], "3": []}


async def test_sealed_orders_survive_a_crash(process):
    async with Wire(process.url) as wire:
        code, (ana, ben) = await fleet(wire, 2)
        await ana.do("move", move={"round": 1, "orders": ["forward", "left"]})
        process.kill()
    process.start()
    async with Wire(process.url) as wire:
        ben = await wire.join(code, ben.token)
        assert (ben.state["view"]["sealed"], ben.state["view"]["orders"]) == (["1"], None)
        last = (await ben.do("move", move={"round": 1, "orders": []}))["view"]["last"]
        assert last["orders"] == {"1": ["forward", "left"], "2": []}


async def test_whoever_drops_holds_then_comes_back_to_their_ship_and_is_waited_for_again(still):
    server, wire = still
    code, (ana, ben) = await fleet(wire, 2)
    await ben.ws.close()
    await eventually(server.context.registry.loaded[code].absences)
    server.services.clock.advance(AWAY_AFTER + 1)
    await ana.do("move", move={"round": 1, "orders": ["forward"]})
    assert (await ana.until(lambda state: state["view"]["round"] == 2))["view"]["last"]["orders"]["2"] == []
    ben = await wire.join(code, ben.token)
    assert (await ana.do("move", move={"round": 2, "orders": []}))["awaited"] == [ben.state["you"]]
    assert (await ben.do("move", move={"round": 2, "orders": ["left"]}))["view"]["round"] == 3


async def test_a_person_takes_a_computers_ship_over_and_the_record_says_when(wire):
    code, (ana,) = await fleet(wire, 1, ships=2, computers=["cadet"], islands=False)
    await ana.do("move", move={"round": 1, "orders": []})
    before = await ana.until(lambda state: (state["view"]["round"], state["view"]["sealed"]) == (2, ["2"]))
    await ana.do("open_seat")
    ben = await wire.join(code, await wire.player("Ben"))
    view = (await ben.do("sit"))["view"]
    assert (view["ships"], view["orders"], view["sealed"]) == (before["view"]["ships"], None, [])
    await ben.do("move", move={"round": 2, "orders": ["left"]})
    await ana.do("move", move={"round": 2, "orders": []})
    await ana.do("resign")
    lines = (await wire.get(f"/api/rooms/{code}/record")).splitlines()
    assert lines[3:6] == ["Seat 1: Captain 0", "Seat 2 (computer): cadet", "Seat 2 from round 2: Ben"]
    assert lines[8:11] == ["Resigned: 1 in round 3", "Result: 2 (sunk)", "Ranks: 2=1 1=2"]
    assert lines[-1] == "2. 1 -, 2 L"


async def test_the_record_leaves_out_whoever_stood_up_before_the_game(wire):
    code, ana, ben = await wire.seated("melee", ships=3)
    await ben.do("stand")
    await (await wire.join(code, await wire.player("Eva"))).do("sit")
    await ana.do("start")
    replay = await wire.get(f"/api/rooms/{code}/ask/replay")
    assert [(each["seat"], each["name"]) for each in replay["captaincies"]] == [("1", "Ana"), ("2", "Eva")]


async def test_seven_computers_fight_on_after_the_person_has_sunk(wire):
    code, (ana,) = await fleet(wire, 1, ships=8, computers=["cadet"] * 5 + ["officer", "captain"])
    await ana.do("resign")
    state = await ana.until(lambda state: state["result"])
    replay = await wire.get(f"/api/rooms/{code}/ask/replay")
    assert (state["result"]["ranks"]["1"], replay["rounds"][-1]) == (8, state["view"]["last"])
    assert len(replay["rounds"]) == state["view"]["round"]


async def test_a_quick_match_has_ratings_of_its_own(wire):
    tokens = [await wire.player(name) for name in ("Ana", "Ben")]
    peers = []
    for token in tokens:
        _, link = await wire.call("POST", "/api/quick", token, json={"game": "melee"})
        peers.append(await wire.join(link["code"], token))
    for peer in peers:
        await peer.do("move", move={"build": RAIDER})
    await peers[0].do("resign")
    assert [each["name"] for each in (await wire.get("/api/games/melee/leaderboard"))["players"]] == [
        "Ben",
        "Ana",
    ]
    assert list((await wire.get("/api/me", tokens[0]))["ratings"]) == ["melee"]
    await wire.join(link["code"])
    for peer in peers:
        await peer.do("rematch")
    state = (await wire.join((await peers[0].until(lambda state: state.get("next")))["next"])).state
    assert (state["status"], state["wins"], state.get("rated")) == ("playing", {"1": 0, "2": 1}, None)
