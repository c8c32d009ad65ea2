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
