"""The feed of games to watch, and what a crowd of watchers costs."""

import asyncio

import pytest

from fragata_server.competitions import live_games
from tests.support.wire import IRONCLAD, RAIDER, Peer
from tests.tournaments.events import Event


async def listen(wire, token=None):
    peer = Peer(await wire.http.ws_connect(f"{wire.url}/api/live/ws"))
    await peer.send(type="hello", token=token)
    return peer


async def best(server, wire):
    server.services.clock.advance(live_games.LOOK_EVERY)
    return [game["code"] for game in (await wire.get("/api/live"))["games"]]


async def test_the_best_is_a_tournaments_then_the_most_watched_duel_then_what_just_ended(still):
    server, wire = still
    life = await wire.room(owner := await wire.player(), "life", listed=True)
    await (await wire.join(life, owner)).do("sit")
    (watched, *_), (quiet, *_), (ended, loser, _) = [await wire.battle(listed=True) for _ in range(3)]
    assert await best(server, wire) == [ended, quiet, watched, life]
    await wire.join(watched)
    await loser.do("resign")
    event = await Event.create(wire, "round-robin", ["Eva", "Flor"], listed=True)
    contested = (await event.start())["games"][0]["code"]
    assert await best(server, wire) == [contested, watched, quiet, ended, life]


async def test_nothing_unlisted_locked_or_deserted_is_offered_even_once_it_has_ended(still):
    server, wire = still
    _, unlisted, _ = await wire.battle()
    _, locked, _ = await wire.seated(listed=True)
    await locked.do("guard", locked=True)
    _, *deserters = await wire.battle(listed=True)
    for peer in deserters:
        await peer.ws.close()
    event = await Event.create(wire, "round-robin", ["Eva", "Flor"])
    await event.start()
    assert await best(server, wire) == []
    for peer in (unlisted, locked, await event.room_of("Eva")):
        await peer.do("resign")
    assert await best(server, wire) == []


@pytest.mark.parametrize("password", ["", "secret"])
async def test_a_room_that_the_host_has_closed_is_not_offered_as_one_that_just_ended(still, password):
    server, wire = still
    code, owner, rival = await wire.seated(listed=True)
    await owner.do("guard", password=password)
    for peer, build in ((owner, RAIDER), (rival, IRONCLAD)):
        await peer.do("move", move={"build": build})
    assert await best(server, wire) == ([] if password else [code])
    assert (await wire.call("DELETE", f"/api/admin/rooms/{code}", server.context.local_key))[0] == 200
    assert await best(server, wire) == []


async def test_a_listed_tournaments_game_stays_on_offer_for_a_minute_after_its_end(still):
    server, wire = still
    event = await Event.create(wire, "round-robin", ["Eva", "Flor"], listed=True)
    code = (await event.start())["games"][0]["code"]
    await (await event.room_of("Eva")).do("resign")
    await event.do("POST", "/end", event.owner)
    assert await best(server, wire) == [code]
    await server.db.write([("UPDATE rooms SET changed = changed - ?", (live_games.ENDED_FOR + 1,))])
    assert await best(server, wire) == []


async def test_a_crowd_shares_one_message_that_has_no_secret_and_is_not_in_the_room(still):
    server, wire = still
    code, west, east = await wire.seated(listed=True)
    await west.do("move", move={"build": RAIDER})
    server.services.clock.advance(live_games.LOOK_EVERY)
    crowd = [await listen(wire, token) for token in (west.token, None, None)]
    for peer in crowd:
        assert (await peer.next("live"))["games"] == [await wire.get(f"/api/rooms/{code}")]
    assert (await wire.get("/api/rooms"))["rooms"][0]["watchers"] == 0

    mover = (await east.do("move", move={"build": IRONCLAD}))["view"]["to_move"]
    for turn, peer in enumerate([west, east] if mover == "west" else [east, west], 1):
        await peer.do("move", move={"turn": turn, "orders": ["left"]})
    server.services.clock.advance(live_games.LOOK_EVERY)
    await server.context.live.refresh()
    assert [(await peer.next("live"))["games"][0]["view"]["turn"] for peer in crowd] == [3, 3, 3]
    assert len(set(server.context.live._screens.values())) == 1


async def test_watchers_share_one_replay_until_the_game_moves_on_and_players_have_their_own(still):
    server, wire = still
    code, first, second = await wire.battle()
    records, askers = server.context.records, []
    answer = records.answer

    def counted(*args, **options):
        askers.append(args[-1])
        return answer(*args, **options)

    records.answer = counted
    path, known = f"/api/rooms/{code}/ask/log", await wire.player("Eva")
    for turn, captain in enumerate((first, second), 1):
        await captain.do("move", move={"turn": turn, "orders": []})
        logs = await asyncio.gather(*(wire.get(path, token) for token in (known, None) * 10))
        assert {len(log["turns"]) for log in logs} == {turn}
    assert askers == [None, None]
    await wire.get(path, first.token)
    assert askers[2]
