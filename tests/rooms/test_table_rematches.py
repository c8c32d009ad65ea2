"""A table's group changes from game to game."""

import pytest

from fragata_server.rooms.model.seat_rules import AWAY_AFTER
from tests.support.servers import eventually


async def finished(wire, people, *, hosted=False, **options):
    """A melee that its first player has won: its owner, and its players."""
    token = await wire.player("Owner")
    code = await wire.room(token, "melee", **{"ships": people, **options})
    owner = await wire.join(code, token)
    players = [] if hosted else [owner]
    players += [await wire.join(code, await wire.player(f"P{n}")) for n in range(len(players), people)]
    if hosted:
        await owner.do("open_seat")
    for peer in players:
        state = await peer.do("sit")
    if state["status"] == "waiting":
        await owner.do("start")
    for peer in players[1:]:
        await peer.do("resign")
    return owner, players


async def leave(server, peer):
    presence = server.context.registry.loaded[peer.state["code"]].presence
    await peer.ws.close()
    await eventually(lambda: peer.state["you"] in presence.absences())
    server.services.clock.advance(AWAY_AFTER + 1)


async def agree(*peers):
    for peer in peers:
        await peer.do("rematch")


async def follow(wire, peer):
    return await wire.join((await peer.until(lambda state: state.get("next")))["next"], peer.token)


def names(state):
    return [who and who["name"] for who in state["seats"].values()]


async def test_the_same_group_plays_on_at_once_when_all_have_asked(still):
    _, wire = still
    owner, players = await finished(wire, 3)
    await agree(*players[:2])
    assert "next" not in await owner.do("configure", chat=True)
    await agree(players[2])
    state = (await follow(wire, owner)).state
    assert (state["status"], state["wins"]) == ("playing", {"1": 1, "2": 0, "3": 0})


async def test_a_seat_that_stayed_empty_is_open_again(still):
    _, wire = still
    owner, players = await finished(wire, 3, ships=4)
    await agree(*players)
    state = (await follow(wire, owner)).state
    assert (names(state), state["startable"]) == (["Owner", "P1", "P2", None], True)


@pytest.mark.parametrize(("people", "seats"), [(4, 5), (8, 8)])
async def test_a_friend_who_came_to_watch_gets_a_seat_while_the_game_has_room(still, people, seats):
    _, wire = still
    owner, players = await finished(wire, people)
    friend = await wire.join(owner.state["code"], await wire.player("Friend"))
    assert await friend.refused("rematch") == ("not_seated", "not_seated")
    await agree(*players)
    friend = await follow(wire, friend)
    state = await friend.do("sit") if friend.state["open"] else friend.state
    assert (state["status"], len(state["seats"]), bool(state["you"])) == ("playing", seats, seats > people)


async def test_the_others_go_on_without_an_owner_who_has_left_whose_score_waits(still):
    server, wire = still
    owner, (_, ben, eva) = await finished(wire, 3)
    await agree(ben, eva)
    await leave(server, owner)
    ben = await follow(wire, ben)
    assert (names(ben.state), ben.state["startable"]) == ([None, "P1", "P2"], True)
    assert (await wire.join(ben.state["code"], await wire.player("Friend"))).state["open"] == ["1"]
    owner = await wire.join(ben.state["code"], owner.token)
    await ben.until(lambda state: not state["startable"])
    assert (await owner.do("sit"))["wins"] == {"1": 1, "2": 0, "3": 0}


async def test_a_host_with_no_seat_decides_and_keeps_no_seat(still):
    server, wire = still
    host, players = await finished(wire, 3, hosted=True)
    await leave(server, players[2])
    await agree(host)
    host, player = await follow(wire, host), await follow(wire, players[0])
    assert (names(host.state), host.state["startable"]) == (["P0", "P1", None], True)
    assert await player.refused("start") == ("unauthorized", "not_owner")
    friend = await wire.join(host.state["code"], await wire.player("Friend"))
    assert (await friend.do("sit"))["status"] == "playing"


async def test_whoever_was_removed_is_not_waited_for_and_gets_no_seat(still):
    _, wire = still
    owner, (_, ben, eva) = await finished(wire, 3)
    await agree(owner, ben)
    await owner.do("remove", who=(await wire.get("/api/me", eva.token))["id"])
    assert names((await follow(wire, owner)).state) == ["Owner", "P1", None]


async def test_the_last_player_in_the_room_waits_for_a_rival(still):
    server, wire = still
    owner, (_, ben) = await finished(wire, 2)
    await leave(server, ben)
    await agree(owner)
    ben = await wire.join(owner.state["code"], ben.token)
    assert "next" not in ben.state
    await agree(ben)
    assert (await follow(wire, ben)).state["status"] == "playing"
