from fragata_server.cluster.messages import Shown
from fragata_shared.messages import State
from tests.cluster.test_relay import tap
from tests.rooms.test_hosting import states_since


async def test_a_guess_in_a_large_race_crosses_for_its_player_and_the_watchers_alone(nodes):
    owner, other = nodes
    teacher = await owner.player("Teacher")
    code = await owner.room(teacher, "hangman", party="race", words=["sol"], turn_seconds=None)
    await owner.join(code)
    host, pupils = await other.join(code, teacher), []
    for number in range(10):
        pupils.append(await other.join(code, await other.player(f"Pupil {number}")))
        await pupils[-1].do("sit")
    await host.do("start")
    ana, ben = pupils[:2]
    await ben.until(lambda state: state["status"] == "playing")
    sent, mark = tap(owner), len(ben.seen)
    assert (await ana.do("move", move={"guess": "o"}))["view"]["pattern"] == "_o_"
    await host.until(lambda state: state["view"]["progress"]["1"]["found"] == 1)
    shown = [message for each in sent if isinstance(each, Shown) for message in each.messages.values()]
    assert [each.you for each in shown if isinstance(each, State)] == ["1", None, None]
    assert (host.state["owner"], await states_since(ben, mark)) == (True, [])


async def test_any_node_previews_a_list_and_gives_its_scores_to_the_host_alone(nodes):
    owner, other = nodes
    teacher, ana = await owner.player("Teacher"), await other.player("Ana")
    options = {"words": "Categoría;Español;Inglés\ncielo;sol;sun", "column": 2, "clue_column": 3}
    _, seen = await other.call("POST", "/api/games/hangman/preview", teacher, json=options)
    assert (seen["words"], seen["clues"]) == (["sol"], ["sun"])
    code = await owner.room(teacher, "hangman", party="race", **options)
    host = await owner.join(code, teacher)
    await (await other.join(code, ana)).do("sit")
    await host.do("start")
    await host.do("end")
    scores = f"/api/rooms/{code}/record?format=csv"
    assert '"Ana",0,""' in await other.get(scores, teacher)
    assert "not_owner" in str((await other.call("GET", scores, ana))[1])
