"""No time counts against a player whom the cluster has cut off from their room."""

import asyncio
import math
from dataclasses import replace

import pytest

from fragata_server.cluster.messages import Ask
from fragata_server.cluster.remote_members import RELAY_DELAY
from fragata_server.rooms.live.stranded import BACK_WITHIN
from tests.cluster.test_relay import tap
from tests.support.servers import PATIENT, ManualClock, eventually


@pytest.fixture
async def game(start_node):
    """The owner's clock and room, both nodes, and two players with ten seconds a move. `x` is relayed."""
    clock = ManualClock()
    async with start_node(clock) as owner, start_node() as relay:
        ana, ben = await owner.player("Ana"), await owner.player("Ben")
        code = await owner.room(ana, "noughts", seconds_a_move=10)
        o, x = await owner.join(code, ben), await relay.join(code, ana)
        await x.do("sit")
        await o.do("sit")
        yield clock, owner.node.registry.loaded[code], owner, relay, x, o


def remaining(room):
    return room.public_state().remaining


@pytest.mark.parametrize("timings", [replace(PATIENT, node_silent=math.inf)])
async def test_neither_the_timer_nor_a_rival_overtakes_a_move_that_is_being_relayed(game):
    clock, room, _, relay, x, o = game
    losing = True
    sent = tap(relay, lambda messages: losing and any(isinstance(each, Ask) for each in messages))
    clock.advance(9.99)
    moving = asyncio.create_task(x.do("move", move={"square": 0}))
    await eventually(lambda: any(isinstance(each, Ask) and each.waited > 0.1 for each in sent))
    clock.advance(0.1)
    await o.send(type="claim", id="hurry")
    await eventually(lambda: room.room.queued)
    losing = False
    assert (await moving)["view"]["marks"] == "x........"
    clock.advance(RELAY_DELAY)
    assert (await o.next("error"))["cause"] == "not_away"


async def test_a_relayed_player_who_does_not_move_still_loses_on_time(game):
    clock, room, *_, o = game
    clock.advance(10.01)
    await o.send(type="claim", id="late")
    await eventually(lambda: room.room.queued)
    clock.advance(RELAY_DELAY)
    assert (await o.until(lambda state: state["result"]))["result"]["winner"] == "o"


@pytest.mark.parametrize("fault", ["frozen", "without PostgreSQL"])
async def test_a_rooms_clock_waits_while_its_players_node_passes_nothing_on(game, fault, monkeypatch):
    clock, room, _, relay, x, o = game
    clock.advance(8)
    cut = True
    with monkeypatch.context() as patch:
        if fault == "frozen":
            tap(relay, lambda _: cut)
        else:
            patch.setattr(relay.node.lease, "_cut_off", lambda: True)
        await o.until(lambda state: state["remaining"] == 2 + PATIENT.node_silent)
        clock.advance(9)
        assert remaining(room) == 2 + PATIENT.node_silent
    cut = False
    await o.next("state")
    clock.advance(1)
    assert remaining(room) == 1 + PATIENT.node_silent
    await x.do("move", move={"square": 0})


async def test_a_player_whose_node_has_ended_is_waited_for_until_they_are_back(game):
    clock, room, owner, relay, x, _ = game
    clock.advance(4)
    tap(relay, lambda _: True)
    owner.node.relay.rpc.forget([relay.node.lease.node])
    clock.advance(9)
    assert (remaining(room), room.presence.message().away) == (6, [])
    assert (await owner.join(room.code, x.token)).state["remaining"] == 6
    clock.advance(1)
    assert remaining(room) == 5


async def test_a_player_who_leaves_by_themselves_stops_no_clock(game):
    clock, room, *_, x, _ = game
    await x.ws.close()
    await eventually(room.absences)
    clock.advance(4)
    assert (remaining(room), room.presence.message().away) == (6, ["x"])


async def test_a_new_owner_waits_for_the_players_for_a_while_and_a_reload_does_not(start_node):
    clock = ManualClock()
    async with start_node(clock) as heir:
        async with start_node(ManualClock()) as first:
            code, _, o = await first.seated("noughts", seconds_a_move=10)
        await heir.join(code, o.token)
        room = heir.node.registry.loaded[code]
        clock.advance(BACK_WITHIN)
        assert (remaining(room), room.presence.message().away) == (10, [])
        clock.advance(4)
        assert (remaining(room), room.presence.message().away) == (6, ["x"])
        await heir.node.registry.forget(room.seating.owner)  # which any player can bring about
        await heir.join(code)
        clock.advance(1)
        assert remaining(heir.node.registry.loaded[code]) == 5
