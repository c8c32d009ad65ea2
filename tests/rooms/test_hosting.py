"""A party's host, and a race's crowd."""

from tests.support.servers import eventually


async def classroom(wire, pupils, **options):
    teacher = await wire.player("Teacher")
    code = await wire.room(teacher, "hangman", **{"party": "race", "words": ["sol"], "rounds": 1, **options})
    host, peers = await wire.join(code, teacher), []
    for number in range(pupils):
        peers.append(await wire.join(code, await wire.player(f"Pupil {number}")))
        await peers[-1].do("sit")
    return code, host, peers


async def states_since(peer, mark):
    await peer.send(type="ping")
    await peer.next("pong")
    return [message for message in peer.seen[mark:] if message["type"] == "state"]


async def test_a_guess_in_a_large_race_is_sent_to_its_player_and_soon_to_the_watchers(still):
    server, wire = still
    code, host, (ana, *others) = await classroom(wire, 10)
    server.services.clock.advance(2)
    await ana.until(lambda state: state["seats"]["10"])
    watcher = await wire.join(code)
    seq = (await host.do("start"))["seq"]
    for peer in (watcher, *others):
        await peer.until(lambda state: state["seq"] == seq)
    marks = {peer: len(peer.seen) for peer in (host, watcher, *others)}
    for letter in "sz":
        state = await ana.do("move", move={"guess": letter})
    assert (state["view"]["pattern"], list(state["view"]["progress"])) == ("s__", ["1"])
    server.services.clock.advance(2.5)
    for peer in (host, watcher):
        (state,) = await states_since(peer, marks[peer])
        assert state["view"]["progress"]["1"] == {"status": "guessing", "found": 1, "errors": 1, "points": 0}
        assert (state["view"]["pattern"], state["view"]["misses"]) == ("___", [])
    assert not any([await states_since(peer, marks[peer]) for peer in others])

    late = await wire.join(code, await wire.player("Late"))
    assert (await late.do("sit"))["view"]["to_move"] == "11"
    server.services.clock.advance(30)
    await others[0].until(lambda state: state["view"]["word"] == "sol" and state["seats"]["11"])


async def test_only_the_host_skips_ends_and_starts_another_game(still):
    server, wire = still
    code, host, (ana,) = await classroom(wire, 1, party="together", rounds=3)
    assert await host.refused("end") == ("illegal_move", "nothing_to_end")
    assert (await host.do("start"))["can"][-2:] == ["skip", "end"]
    await ana.do("move", move={"guess": "s"})
    for command in ("skip", "end"):
        assert await ana.refused(command) == ("unauthorized", "not_owner")
    assert (await host.do("skip"))["view"]["word"] == "sol"
    assert await host.refused("skip") == ("illegal_move", "nothing_to_skip")
    assert (await host.do("end"))["result"] == {"winner": "1", "reason": "stopped", "ranks": {"1": 1}}
    assert await ana.refused("rematch") == ("unauthorized", "not_owner")
    assert "can" not in ana.state
    scores = f"/api/rooms/{code}/record?format=csv"
    assert '"Pupil 0",1,1' in await wire.get(scores, host.token)
    for path, token in [(scores, None), (scores, ana.token), (f"{scores}-es", ana.token)]:
        assert "not_owner" in str((await wire.call("GET", path, token))[1])
    server.services.clock.advance(10)
    await host.ws.close()
    await eventually(lambda: server.context.registry.loaded[code].presence.owner_absence() is not None)
    await states_since(ana, 0)
    assert "can" not in ana.state  # it may be only a reload
    server.services.clock.advance(5)
    await ana.until(lambda state: state.get("can") == ["rematch"])
    await ana.do("rematch")


async def test_the_host_takes_the_class_on_to_the_words_that_it_missed(wire):
    _, host, (ana,) = await classroom(wire, 1, words=["sol", "mar", "pan"], rounds=2)
    await host.do("start")
    await ana.do("move", move={"guess": "z"})
    missed = (await host.do("skip"))["view"]["word"]
    await host.do("start")
    await host.do("skip")
    assert await host.refused("rematch", variant="all") == ("bad_message", "no_such_variant")
    await host.do("rematch", variant="missed")
    code = (await ana.until(lambda state: state.get("next")))["next"]
    host, ana = await wire.join(code, host.token), await wire.join(code, ana.token)
    await host.do("start")
    for letter in missed:
        state = await ana.do("move", move={"guess": letter})
    assert state["result"]["winner"] == state["you"]
    assert await host.refused("rematch", variant="missed") == ("illegal_move", "nothing_missed")


async def test_a_player_starts_a_party_whose_owner_has_left_but_not_during_a_reload(still):
    server, wire = still
    code, host, (ana,) = await classroom(wire, 1, party="together")
    server.services.clock.advance(10)
    await host.ws.close()
    await eventually(lambda: server.context.registry.loaded[code].presence.owner_absence() is not None)
    assert await ana.refused("start") == ("unauthorized", "not_owner")
    await states_since(ana, 0)
    server.services.clock.advance(5)
    await ana.until(lambda state: state["startable"])
    assert (await ana.do("start"))["status"] == "playing"
