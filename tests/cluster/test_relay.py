"""A room on one node, with sockets on another."""

import asyncio
import itertools
from random import Random
from unittest.mock import Mock

import pytest

from fragata_client import Client
from fragata_server.cluster.messages import Answer, Batch, Disconnected, Shown
from fragata_server.games.frigates.machine import Frigates
from fragata_server.rooms.failures import Uncertain
from fragata_server.rooms.model.access import Visitor
from fragata_shared.codec import MSGPACK
from fragata_shared.messages import Frame, State
from fragata_shared.refusal import Refusal
from tests.rooms.test_life import driver, shows, soup, view
from tests.rooms.test_life_windows import GLIDER, watch_the_plane
from tests.rooms.test_live_games import listen
from tests.support.servers import eventually
from tests.support.wire import IRONCLAD, RAIDER


def tap(wire, lose=lambda messages: False):
    """Returns the messages that a node sends from now on. `lose` picks the batches that never arrive."""
    bus, sent = wire.node.relay.rpc._bus, []
    publish = bus.publish

    async def lossy(messages):
        kept = []
        for node, data in messages:
            sent.extend(messages := MSGPACK.decode(data, Batch).messages if data else [])
            if not (data and lose(messages)):
                kept.append((node, data))
        await publish(kept)

    bus.publish = lossy
    return sent


def once(kind):
    count = itertools.count()
    return lambda messages: any(isinstance(each, kind) for each in messages) and next(count) == 0


async def duel(owner, other):
    """The room's code, and its two captains: west on the node that owns it, east on the other."""
    ana, ben = await owner.player("Ana"), await other.player("Ben")
    code = await other.room(ana)
    west, east = await owner.join(code, ana), await other.join(code, ben, "msgpack")
    assert (list(owner.node.registry.loaded), other.node.registry.loaded) == ([code], {})
    await west.do("sit")
    await east.do("sit")
    return code, west, east


async def test_a_build_reaches_only_its_captain_and_only_the_node_where_they_are(nodes):
    owner, other = nodes
    code, west, east = await duel(owner, other)
    watcher, sent = await other.join(code), tap(owner)
    state = await west.do("move", move={"build": RAIDER})
    for peer in (east, watcher):
        assert (await peer.until(lambda seen: seen["seq"] == state["seq"]))["view"]["ships"]["west"] == {
            "ready": True
        }
    assert sent and "'power'" not in repr(sent)
    await east.do("move", move={"build": IRONCLAD})
    assert await other.get(f"/api/rooms/{code}/record") == await owner.get(f"/api/rooms/{code}/record")


async def test_a_view_and_a_frame_cross_once_for_a_node_however_many_watch_there(nodes):
    owner, other = nodes
    code, peer = await driver(owner)
    watchers = [await other.join(code, encoding=encoding) for encoding in ("json", "msgpack") * 5]
    async with Client(other.url).join(code) as room:
        await shows(room, soup(), 0)
        sent = tap(owner)
        await view(peer, step=3)
        await shows(room, soup(3), 3)
        await eventually(lambda: room.presence.watchers == 11)
    for watcher in watchers:
        await watcher.until(lambda state: state["view"]["generation"] == 3)
    kinds = [type(message.messages[""]) for message in sent if isinstance(message, Shown)]
    assert (kinds.count(State), kinds.count(Frame)) == (1, 1)


async def test_the_last_view_before_a_silence_is_mended_when_it_is_lost(nodes):
    owner, other = nodes
    code, peer = await driver(owner)
    async with Client(other.url).join(code) as room:
        await shows(room, soup(), 0)
        losing = True
        sent = tap(owner, lambda messages: losing)
        await view(peer, step=3)
        await eventually(
            lambda: any(isinstance(each, Shown) and isinstance(each.messages[""], Frame) for each in sent)
        )
        losing = False
        await room.until(lambda state: state.view["generation"] == 3)
        await shows(room, soup(3), 3)
        await view(peer, step=1)
        await shows(room, soup(4), 4)


async def test_a_refused_command_whose_answer_was_lost_is_not_tried_again(nodes):
    owner, other = nodes
    ana, ben = await owner.player(), await owner.player()
    code = await owner.room(ana, "noughts")
    x, o = await owner.join(code, ana), await other.join(code, ben)
    await x.do("sit")
    await o.do("sit")
    losing = True
    sent = tap(owner, lambda messages: losing)
    early = asyncio.create_task(o.refused("move", move={"square": 4}))
    await eventually(lambda: any(isinstance(each, Answer) and each.error for each in sent))
    seq = (await x.do("move", move={"square": 0}))["seq"]  # now it would be allowed
    sent.clear()
    await eventually(lambda: any(isinstance(each, Answer) for each in sent))
    losing = False
    assert (await early)[0] == "not_your_turn"
    assert (await owner.get(f"/api/rooms/{code}"))["seq"] == seq


async def test_with_a_third_of_all_messages_lost_each_move_is_made_once_and_everyone_agrees(nodes):
    owner, other = nodes
    chance, token = Random(1), await owner.player()
    code = await owner.room(token, "life", rows=40, cols=50, density=0.35, seed=7)
    near = await owner.join(code)
    for wire in nodes:
        tap(wire, lambda messages: chance.random() < 1 / 3)
    async with Client(other.url, token).join(code) as room:
        await room.sit()
        for generation in range(1, 16):
            assert (await room.move({"step": 1})).view["generation"] == generation
        await shows(room, soup(15), 15)
        await near.until(lambda state: state["view"] == room.state.view)
    await eventually(lambda: len(owner.node.registry.loaded[code].presence.attendees()) == 1)
    assert other.node.relay.rpc.gaps


@pytest.mark.parametrize("lost", [False, True])
async def test_the_rooms_owner_sees_and_removes_someone_on_another_node(nodes, lost):
    owner, other = nodes
    code, west, east = await duel(owner, other)
    cruz = await other.join(code, await other.player("Cruz"))
    people = (await other.get(f"/api/rooms/{code}/people", west.token))["people"]
    assert [(each["name"], each["seat"]) for each in people] == [("Ben", "east"), ("Cruz", None)]
    tap(owner, once(Disconnected) if lost else lambda _: False)
    await west.do("remove", who=people[1]["who"])
    assert (await cruz.next("close"))["code"] == (1011 if lost else 4403)
    assert await other.turned_away(code, cruz.token) == ("removed", 4403)
    await west.do("guard", password="sésamo")
    assert await other.turned_away(code) == ("password_needed", 4401)
    assert (await other.call("GET", f"/api/rooms/{code}/record"))[0] == 401
    await east.do("chat", text="hola")


async def test_a_duels_captain_on_another_node_does_not_hear_the_watchers(nodes):
    owner, other = nodes
    code, west, east = await duel(owner, other)
    watcher = await other.join(code, await other.player("Cruz"))
    await watcher.do("chat", text="fire!")
    await west.do("chat", text="hola")

    async def heard(peer):
        while not any(
            each["type"] == "chat" and len(each["lines"]) and each["lines"][-1]["text"] == "hola"
            for each in peer.seen
        ):
            await peer.next("chat")
        return [line["text"] for line in [each for each in peer.seen if each["type"] == "chat"][-1]["lines"]]

    assert await heard(watcher) == await heard(await other.join(code)) == ["fire!", "hola"]
    assert await heard(east) == await heard(await other.join(code, east.token)) == ["hola"]


async def test_an_update_of_another_epoch_is_not_shown(nodes):
    owner, other = nodes
    code, _, east = await duel(owner, other)
    room = owner.node.registry.loaded[code]
    other.node.relay.receive(Shown(code, room.lease.epoch - 1, 10**6, {"": room.public_state()}))
    await east.do("move", move={"build": RAIDER})
    assert [each["you"] for each in east.seen if each["type"] == "state"][-2:] == ["east", "east"]


async def test_whoever_comes_just_as_a_nodes_last_watcher_leaves_gets_the_board(nodes, monkeypatch):
    owner, other = nodes
    code, _ = await driver(owner)

    async def late(*_):
        pass

    monkeypatch.setattr("fragata_server.cluster.remote_room.RemoteRoom._leave", late)
    for _ in range(2):
        async with Client(other.url).join(code) as room:
            await shows(room, soup(), 0)
        await eventually(lambda: not other.node.relayed_sockets())


async def test_a_door_that_shuts_between_a_look_and_an_entry_holds(nodes):
    owner, other = nodes
    code, west, _ = await duel(owner, other)
    mirror, socket = await other.node.open(code), Mock(player=None, who="late")
    socket.name = None
    await west.do("guard", locked=True)
    with pytest.raises(Refusal, match="locked"):
        await mirror.join(socket, Visitor(None, "127.0.0.1"))
    socket.show.assert_not_called()


async def test_a_view_that_cannot_be_encoded_closes_its_room_and_loses_no_batch(nodes, monkeypatch, caplog):
    owner, other = nodes
    _, west, east = await duel(owner, other)
    view = Frigates.view
    monkeypatch.setattr(Frigates, "view", lambda *args: view(*args) if args[2] else object())
    assert await west.ask("move", move={"build": RAIDER}) == {"type": "close", "code": 1011}
    assert (await east.next("close"))["code"] == 1011
    assert "cannot be sent" not in caplog.text


async def test_a_lobby_shows_the_games_of_another_node_without_joining_them(nodes):
    owner, other = nodes
    code, first, _ = await owner.battle(listed=True)
    await owner.node.keep_time()
    feed = await listen(other)

    async def shown(wanted):
        async with asyncio.timeout(20):
            while not any(map(wanted, games := (await feed.next("live"))["games"])):
                pass
        return [game["code"] for game in games]

    assert await shown(lambda game: game["view"]["turn"] == 1) == [code]
    await first.do("resign")
    assert await shown(lambda game: game["result"]) == [code]
    assert other.node.registry.loaded == {}


async def test_windows_on_the_plane_reach_another_node_s_watchers(nodes):
    owner, other = nodes
    code, peer = await driver(owner, **GLIDER)
    await watch_the_plane(peer, other.url, code)


def fail_once(function, error):
    calls = itertools.count()

    def failing(*args, **named):
        if next(calls) == 0:
            raise error
        return function(*args, **named)

    return failing


async def test_a_node_goes_on_sending_after_an_unforeseen_failure(nodes, caplog):
    owner, other = nodes
    _, _, east = await duel(owner, other)
    bus = other.node.relay.rpc._bus
    bus.publish = fail_once(bus.publish, ValueError("unforeseen"))
    await east.send(type="move", id="x", move={"build": RAIDER})
    assert (await east.next("ok"))["id"] == "x"
    assert "cannot be sent" in caplog.text


async def test_a_node_listens_again_after_an_unforeseen_failure(nodes, caplog):
    owner, other = nodes
    _, _, east = await duel(owner, other)
    bus = other.node.relay.rpc._bus
    bus._on_link = fail_once(bus._on_link, ValueError("unforeseen"))
    await eventually(lambda: "Redis cannot be read" in caplog.text and other.node.ready)
    await east.do("move", move={"build": RAIDER})


async def test_a_chat_line_in_doubt_is_not_refused_and_is_said_once(nodes, monkeypatch):
    owner, other = nodes
    code, _, east = await duel(owner, other)
    log = owner.server.context.log
    store = log.say

    async def stored_but_in_doubt(*args):
        monkeypatch.setattr(log, "say", store)
        await store(*args)
        raise Uncertain("the connection broke")

    monkeypatch.setattr(log, "say", stored_but_in_doubt)
    assert (await east.ask("chat", id="x", text="Hola"))["type"] == "close"
    east = await other.join(code, east.token)
    assert [line["text"] for line in (await east.next("chat"))["lines"]] == ["Hola"]
    assert (await east.ask("chat", id="x", text="Hola"))["type"] == "ok"
    assert await owner.server.db.read("SELECT count(*) FROM chat") == [(1,)]
