import asyncio

from tests.support.servers import eventually
from tests.support.wire import RAIDER


async def test_the_last_seat_is_kept_for_the_owner_until_it_is_opened(wire):
    ana = await wire.player()
    code = await wire.room(ana)
    owner, ben, cruz = [
        await wire.join(code, token) for token in (ana, await wire.player(), await wire.player())
    ]
    assert (await ben.do("sit", seat="east"))["you"] == "east"
    assert await cruz.refused("sit") == ("seat_taken", "seat_kept")
    assert await cruz.refused("sit", seat="east") == ("seat_taken", "seat_taken")
    assert await cruz.refused("sit", seat="north") == ("bad_message", "no_such_seat")
    assert await ben.refused("open_seat") == ("unauthorized", "not_owner")
    await owner.do("open_seat")
    assert (await cruz.do("sit"))["status"] == "playing"
    assert await owner.refused("sit") == ("seat_taken", "room_full")


async def test_a_seat_can_be_given_up_before_the_game_starts(wire):
    token = await wire.player()
    peer = await wire.join(await wire.room(token), token)
    await peer.do("sit")
    assert await peer.refused("move", move={"build": RAIDER}) == ("not_your_turn", "not_started")
    state = await peer.do("stand")
    assert (state["you"], state["open"]) == (None, ["west", "east"])


async def test_one_of_twenty_takers_gets_the_seat(wire):
    ana = await wire.player()
    code = await wire.room(ana)
    await (await wire.join(code, ana)).do("sit")
    takers = [await wire.join(code, await wire.player(f"Taker {n}")) for n in range(20)]
    answers = await asyncio.gather(*(taker.ask("sit") for taker in takers))
    codes = [answer.get("code") for answer in answers]
    assert (codes.count(None), codes.count("seat_taken")) == (1, 19)
    assert (await wire.get(f"/api/rooms/{code}"))["seats"]["east"]["name"] == f"Taker {codes.index(None)}"


async def test_two_sockets_with_one_token_share_the_seat_and_move_once(wire):
    code, mover, _ = await wire.battle()
    twin = await wire.join(code, mover.token)
    assert twin.state["you"] == mover.state["you"]
    move = {"turn": 1, "orders": ["forward"]}
    answers = await asyncio.gather(mover.ask("move", move=move), twin.ask("move", move=move))
    assert sorted(answer.get("code", "ok") for answer in answers) == ["ok", "stale"]
    for peer in (mover, twin):
        await peer.until(lambda state: state["view"]["turn"] == 2)


async def test_a_person_takes_over_the_computers_ship_only_when_invited(wire):
    ana = await wire.player()
    code = await wire.room(ana, opponent="cadet")
    owner, friend = await wire.join(code, ana), await wire.join(code, await wire.player("Ben"))
    assert (await owner.do("sit"))["seats"]["east"] == {"name": "cadet", "computer": True}
    await owner.do("move", move={"build": RAIDER})
    before = (await owner.until(lambda state: state["view"]["to_move"] == "west"))["view"]
    assert await friend.refused("sit") == ("seat_taken", "room_full")
    await owner.do("open_seat")
    state = await friend.do("sit")
    assert (state["seats"]["east"], state["view"]) == ({"name": "Ben", "computer": False}, before)
    await owner.do("move", move={"turn": before["turn"], "orders": []})
    await friend.do("move", move={"turn": before["turn"] + 1, "orders": []})


async def leave(server, code, peer):
    presence = server.context.registry.loaded[code].presence
    await peer.ws.close()
    await eventually(presence.absences)
    server.services.clock.advance(61)


async def test_the_owner_can_hand_back_the_seat_of_a_player_who_is_away(still):
    server, wire = still
    code, owner, east = await wire.seated()
    assert await owner.refused("open_seat", seat="east") == ("illegal_move", "not_away")
    await leave(server, code, east)
    while (await owner.next("presence"))["away"] != ["east"]:
        pass
    assert await owner.refused("open_seat", seat="east") == ("illegal_move", "not_gone")
    server.services.clock.advance(30)
    while (await owner.next("presence")).get("gone") != ["east"]:
        pass
    await owner.do("open_seat", seat="east")
    assert (await (await wire.join(code, await wire.player("Ben"))).do("sit"))["you"] == "east"
    assert (await wire.join(code, east.token)).state["you"] is None


async def test_the_offer_lapses_when_the_player_comes_back(still):
    server, wire = still
    code, owner, east = await wire.seated()
    await leave(server, code, east)
    server.services.clock.advance(30)
    await owner.do("open_seat", seat="east")
    await wire.join(code, east.token)
    await owner.until(lambda state: not state["offered"])
    assert await (await wire.join(code, await wire.player())).refused("sit") == ("seat_taken", "room_full")


async def test_presence_goes_out_at_most_once_a_second(still):
    server, wire = still
    code = await wire.room(await wire.player())
    first = await wire.join(code)
    assert (await first.next("presence"))["watchers"] == 1
    for _ in range(5):
        await wire.join(code)
    server.services.clock.advance(1)
    assert await first.next("presence") == {"type": "presence", "watchers": 6, "away": []}


async def test_the_owner_can_call_off_a_game_that_has_not_started(wire):
    token = await wire.player()
    peer = await wire.join(await wire.room(token, listed=True), token)
    assert (await peer.do("resign"))["result"] == {"winner": None, "reason": "abandoned"}
    assert (await wire.get("/api/rooms"))["rooms"] == []
