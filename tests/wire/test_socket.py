import msgpack
import pytest

from fragata_server.timings import Timings
from tests.support.captain import attack
from tests.support.wire import IRONCLAD, RAIDER, duel_result


async def test_a_duel_is_played_to_a_sinking_in_both_encodings_with_a_late_watcher(wire):
    code, mover, other = await wire.battle()
    watcher = await wire.join(code, encoding=None)
    while True:
        state = await mover.do("move", move=attack(mover.state["view"], mover.state["you"]))
        await other.until(lambda seen, seq=state["seq"]: seen["seq"] == seq)
        if state["status"] == "over":
            break
        if state["view"]["to_move"] != state["you"]:
            mover, other = other, mover
    seen = await watcher.until(lambda seen: seen["status"] == "over")
    assert seen["result"] == duel_result(state["you"], "sunk")
    assert seen["view"]["ships"][other.state["you"]]["armour"] == 0
    assert seen["view"] == state["view"] == other.state["view"]
    assert seen == await wire.get(f"/api/rooms/{code}")


async def test_two_games_that_differ_in_a_hidden_build_send_others_the_same(wire):
    sent = []
    for build in (RAIDER, IRONCLAD):
        code, west, east = await wire.seated()
        watcher = await wire.join(code)
        seq = (await west.do("move", move={"build": build}))["seq"]
        assert west.state["view"]["ships"]["west"] == {"ready": True, "build": build}
        for peer in (east, watcher):
            await peer.until(lambda state, seq=seq: state["seq"] == seq)
        states = [message for message in east.seen + watcher.seen if message["type"] == "state"]
        states.append(await wire.get(f"/api/rooms/{code}"))
        sent.append([{**state, "code": None} for state in states])
    assert sent[0] == sent[1]


async def test_a_refused_command_names_its_cause_and_changes_nothing(wire):
    code, mover, other = await wire.battle()
    watcher, before = await wire.join(code), await wire.get(f"/api/rooms/{code}")
    for peer, move, refusal in [
        (other, {"turn": 1, "orders": []}, ("not_your_turn", "not_your_turn")),
        (mover, {"turn": 2, "orders": []}, ("stale", "stale")),
        (mover, {"turn": 1, "orders": ["forward", "fire"]}, ("illegal_move", "not_abeam")),
        (mover, {"build": RAIDER}, ("illegal_move", "already_built")),
        (mover, {"orders": []}, ("bad_message", "malformed")),
        (mover, {"turn": True, "orders": []}, ("bad_message", "malformed")),
        (watcher, {"turn": 1, "orders": []}, ("not_seated", "not_seated")),
    ]:
        assert await peer.refused("move", move=move) == refusal
    assert await mover.refused("stand") == ("illegal_move", "already_started")
    assert await watcher.refused("sit") == ("unauthorized", "no_token")
    assert await wire.get(f"/api/rooms/{code}") == before


@pytest.mark.parametrize(
    ("encoding", "data", "named"),
    [
        ("json", "{", None),
        ("json", "[]", None),
        ("json", '{"type": "dance", "id": "a"}', "a"),
        ("json", '{"type": "sit"}', None),
        ("json", '{"type": "sit", "id": "%s"}' % ("a" * 65), "a" * 65),
        ("json", '{"type": "hello"}', None),
        ("json", '{"type": "move", "id": "a", "move": {"a": %s}}' % ("[" * 10**6 + "]" * 10**6), None),
        ("json", b"\xff\x00", None),
        ("msgpack", '{"type": "ping"}', None),
        ("msgpack", b"\x91" * 10**6, None),
        ("msgpack", msgpack.packb({"type": "move", "id": "a", "move": {"a": msgpack.ExtType(1, b"")}}), "a"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_malformed_message_is_refused_and_the_socket_lives(wire, encoding, data, named):
    peer = await wire.join(await wire.room(await wire.player()), encoding=encoding)
    await (peer.ws.send_str(data) if isinstance(data, str) else peer.ws.send_bytes(data))
    error = await peer.next("error")
    assert (error["code"], error.get("id")) == ("bad_message", named)
    await peer.send(type="ping", later_field=1)
    assert await peer.next("pong") == {"type": "pong"}


async def test_a_wrong_token_or_room_is_told_why_and_to_stay_away(wire):
    code = await wire.room(await wire.player())
    for room, token, error, close in [
        (code, "wrong", "unauthorized", 4401),
        ("NOSUCH", None, "not_found", 4404),
    ]:
        peer = await wire.open(room)
        await peer.send(type="hello", token=token)
        assert (await peer.receive())["code"] == error
        assert await peer.receive() == {"type": "close", "code": close}


async def test_a_resent_command_gets_the_same_ok_and_another_cannot_use_its_id(wire):
    code, mover, other = await wire.battle()
    first = await mover.ask("move", id="x", move={"turn": 1, "orders": ["forward"]})
    again = await wire.join(code, mover.token, "json" if mover.binary else "msgpack")
    assert await again.ask("move", id="x", move={"orders": ["forward"], "turn": 1}) == first
    assert await again.refused("move", id="x", move={"turn": 1, "orders": []}) == ("id_reused", "id_reused")
    assert await other.refused("move", id="x", move={"turn": 1, "orders": ["forward"]}) == ("stale", "stale")
    assert (await wire.get(f"/api/rooms/{code}"))["seq"] == first["seq"]


@pytest.mark.parametrize("timings", [Timings()])
async def test_a_socket_that_never_says_hello_or_goes_silent_is_dropped(still):
    server, wire = still
    code = await wire.room(await wire.player())
    mute, silent = await wire.open(code), await wire.join(code)
    assert await mute.refused("sit") == ("bad_message", "hello_first")
    server.services.clock.advance(11)
    assert await mute.next("close") == {"type": "close", "code": 1008}
    server.services.clock.advance(30)
    assert await silent.next("close") == {"type": "close", "code": 1006}
