import base64
import json

from tests.support.process import ServerProcess
from tests.support.servers import eventually
from tests.support.wire import Wire


async def test_a_teachers_list_is_played_by_the_class_and_shown_to_nobody(wire):
    teacher = await wire.player("Teacher")
    saved = base64.b64encode("Cigüeña\r\nCigueña\r\nCigüeñá\r\n".encode("utf-16")).decode()
    code = await wire.room(teacher, "hangman", listed=True, party="together", rounds=1, file=saved)
    owner, watcher, pupil = (
        await wire.join(code, teacher),
        await wire.join(code),
        await wire.join(code, await wire.player()),
    )
    assert await owner.refused("start") == ("illegal_move", "too_few_players")
    assert not (await pupil.do("sit"))["startable"]
    assert await pupil.refused("start") == ("unauthorized", "not_owner")
    await owner.do("start")
    for letter in "igueña":
        state = await pupil.do("move", move={"guess": letter})
    await watcher.until(lambda seen: seen["seq"] == state["seq"])
    pages = [
        await wire.get(path) for path in (f"/api/rooms/{code}", f"/api/rooms/{code}/record", "/api/rooms")
    ]
    assert "cig" not in json.dumps([pupil.seen, watcher.seen, pages])
    assert "not_owner" in str(await wire.call("GET", f"/api/rooms/{code}/record?format=full", pupil.token))
    state = await pupil.do("move", move={"guess": "c"})
    assert (state["view"]["word"][:3], state["result"]) == (
        "cig",
        {"winner": "1", "reason": "solved", "ranks": {"1": 1}},
    )


async def test_a_host_sets_the_pace_and_the_class_goes_on_if_the_host_leaves(wire):
    teacher = await wire.player("Teacher")
    code = await wire.room(teacher, "hangman", party="together", words=["a", "á"], rounds=3)
    host, pupil = await wire.join(code, teacher), await wire.join(code, await wire.player())
    await pupil.do("sit")
    await host.do("start")
    assert not (await pupil.do("move", move={"guess": "a"}))["startable"]
    assert await pupil.refused("start") == ("unauthorized", "not_owner")
    await host.ws.close()
    await pupil.until(lambda state: state["startable"])
    assert (await pupil.do("start"))["view"]["round"] == 2


async def test_an_absent_player_is_skipped_and_a_slow_one_runs_out_of_time(still):
    server, wire = still
    code, first, second = await wire.seated("hangman", party="together")
    third = await wire.join(code, await wire.player())
    await third.do("sit")
    assert (await first.do("start"))["remaining"] == 30
    await first.ws.close()
    await eventually(server.context.registry.loaded[code].absences)
    server.services.clock.advance(5)
    await second.until(lambda state: state["view"].get("to_move") == "2")
    server.services.clock.advance(30)
    await second.until(lambda state: state["view"]["to_move"] == "3")
    assert (await third.do("move", move={"guess": "a"}))["view"]["last"]["seat"] == "3"
    await second.until(lambda state: state["view"]["last"] and state["view"]["to_move"] == "2")


async def test_bad_options_name_their_cause(wire):
    token = await wire.player()
    for options, named in [
        ({"category": "dragons"}, "dragons"),
        ({"words": []}, "no words"),
        ({"words": ["", "4"]}, "Line 2"),
    ]:
        status, error = await wire.call(
            "POST", "/api/rooms", token, json={"game": "hangman", "options": options}
        )
        assert (status, named in error["message"]) == (400, True)


async def test_a_list_is_stored_once_for_all_its_rooms(server, wire):
    token = await wire.player()
    for words in (["gato", "perro"], "Perro\nGato"):
        await wire.room(token, "hangman", words=words)
    assert await server.db.read("SELECT count(*) FROM blobs") == [(1,)]


async def test_a_round_survives_a_kill_and_a_changed_word_list(tmp_path):
    file = tmp_path / "lists" / "Pets.txt"
    file.parent.mkdir()
    file.write_text("gato\npato\nrato")
    with ServerProcess("--words", file.parent) as process:
        async with Wire(process.url) as wire:
            assert "Pets" in (await wire.get("/api/games/hangman"))["categories"]["es"]
            token = await wire.player()
            code = await wire.room(token, "hangman", mode="crazy", category="pets")
            peer = await wire.join(code, token)
            await peer.do("sit")
            before = await peer.do("move", move={"guess": "g"})
            process.kill()
            file.write_text("lobo")
            process.start()
            peer = await wire.join(code, token)
            assert peer.state == before
            for letter in "patro":
                state = await peer.do("move", move={"guess": letter})
            assert (state["view"]["word"], state["view"]["misses"]) == ("rato", ["g", "p"])


async def test_a_preview_needs_a_token_and_makes_no_room(wire):
    token, path = await wire.player(), "/api/games/hangman/preview"
    options = {"words": "Clue,Answer\nIt purrs,Cat\nA robot,R2D2", "column": 2, "heading": True}
    status, seen = await wire.call("POST", path, token, json=options)
    assert (status, seen["count"], seen["words"], seen["columns"]) == (200, 1, ["cat"], 2)
    assert [(each["line"], each["cause"]) for each in seen["skipped"]] == [
        (1, "heading"),
        (3, "word_bad_char"),
    ]
    assert (await wire.call("GET", "/api/me/rooms", token))[1]["rooms"] == []
    assert (await wire.call("POST", path, json=options))[0] == 401
    assert (await wire.call("POST", path, token, json={"column": 0}))[0] == 400
    assert (await wire.call("POST", "/api/games/frigates/preview", token, json={}))[0] == 404
