"""What one commit costs, and what a state tells its viewer."""

import asyncio
from collections import Counter

from fragata_server.games.frigates.duel import sail_once
from fragata_server.games.frigates.machine import Frigates
from tests.support.servers import eventually, keep_time
from tests.support.wire import duel_result


async def test_a_clocked_move_works_each_thing_out_once_and_writes_only_its_entry(still, monkeypatch):
    server, wire = still
    _, mover, other = await wire.battle(clock={"seconds": 300, "increment": 5})
    calls, written, write = Counter(), [], server.db.write

    def counted(name, method):
        return lambda *args: calls.update([name]) or method(*args)

    for name in ("decide", "seats", "status", "result", "deadline"):
        monkeypatch.setattr(Frigates, name, counted(name, getattr(Frigates, name)))
    monkeypatch.setattr(server.db, "write", lambda *args: written.append(args[0]) or write(*args))
    sail_once.cache_clear()
    await mover.do("move", move={"turn": 1, "orders": ["forward"]})
    await other.until(lambda state: state["view"]["turn"] == 2)
    assert calls == dict.fromkeys(("decide", "seats", "status", "result", "deadline"), 1)
    assert sail_once.cache_info().misses == 1
    assert written == [[]]


async def test_a_room_woken_before_its_deadline_sleeps_on_until_it(still):
    server, wire = still
    clock, context = server.services.clock, server.context
    code, x, o = await wire.seated("noughts", seconds_a_move=1000)
    clock.advance(500)
    await x.do("move", move={"square": 0})
    for peer in (x, o):
        await peer.ws.close()
    await eventually(lambda: not context.sockets.open)
    clock.advance(600)
    await keep_time(server)
    assert (await context.log.due(1499), await context.log.due(1500)) == ([], [code])
    await eventually(lambda: clock.advance(5) or code not in context.registry.loaded)
    clock.time = 1501
    await keep_time(server)
    assert await context.log.due(10**6) == []
    assert (await wire.get(f"/api/rooms/{code}"))["result"] == duel_result("x", "timeout", "xo")


async def test_a_record_does_not_wait_for_a_move_and_shows_none_that_is_unanswered(server, wire, monkeypatch):
    code, mover, _ = await wire.battle()
    before, append = await wire.get(f"/api/rooms/{code}/record"), server.services.log.append
    stored, answer = asyncio.Event(), asyncio.Event()

    async def slow(*args):
        await append(*args)
        stored.set()
        await answer.wait()

    monkeypatch.setattr(server.services.log, "append", slow)
    moving = asyncio.create_task(mover.do("move", move={"turn": 1, "orders": ["forward"]}))
    await stored.wait()
    assert await wire.get(f"/api/rooms/{code}/record") == before
    answer.set()
    await moving
    assert await wire.get(f"/api/rooms/{code}/record") != before
    assert (await wire.call("GET", f"/api/rooms/{code}/ask/weather"))[1]["cause"] == "no_such_question"


def told(state):
    return state["kind"], state.get("can", [])


async def test_a_state_says_what_kind_of_room_it_is_and_what_its_viewer_may_do(wire):
    ana, ben = await wire.player("Ana"), await wire.player("Ben")

    async def enter(game, **options):
        code = await wire.room(ana, game, listed=True, **options)
        return await wire.join(code, ana), await wire.join(code, ben)

    owner, guest = await enter("frigates")
    assert (told(owner.state), told(guest.state)) == (("duel", ["sit", "resign"]), ("duel", ["sit"]))
    assert told(await guest.do("sit")) == ("duel", ["stand"])
    assert told(await owner.do("sit")) == ("duel", ["move", "resign", "claim"])
    assert owner.state["awaited"] == ["west", "east"]
    assert told(await guest.do("resign")) == ("duel", ["rematch"])

    owner, guest = await enter("hangman", party="together")
    await guest.do("sit")
    assert told(owner.state) == ("party", ["sit", "resign", "start"])
    assert told(await owner.do("start")) == ("party", ["sit", "skip", "end"])
    assert told(await guest.until(lambda state: state["status"] == "playing"))[1] == [
        "move",
        "stand",
        "resign",
    ]

    owner, guest = await enter("life")
    assert (told(owner.state), told(guest.state)) == (
        ("shared", ["move", "sit", "resign", "share"]),
        ("shared", []),
    )
    await owner.do("configure", shared=True)
    assert told(await guest.until(lambda state: state["shared"]))[1] == ["move"]

    await enter("hangman")
    assert [room["kind"] for room in (await wire.get("/api/rooms"))["rooms"]] == ["solo", "shared", "party"]
