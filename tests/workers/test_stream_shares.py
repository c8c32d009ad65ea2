import pytest

from fragata_game import Refusal, Streaming
from fragata_server.rooms.asker import Asker
from fragata_server.rooms.live.stream_budget import SMALLEST, StreamBudget


class Holder:
    evicted = False

    def evict(self):
        self.evicted = True


async def test_one_players_boards_share_a_limit_on_cells(start_still):
    async with start_still(life_cells=1) as (_, wire):
        token = await wire.player()
        small, large = await wire.room(token, "life"), await wire.room(token, "life", rows=900, cols=900)
        driver = await wire.join(small, token)
        assert await wire.turned_away(large) == ("life_cells", 1013)
        error = await driver.ask("move", move={"load": {"rows": 1001, "cols": 1000}})
        assert error["details"]["setting"] == "life_cells"


async def test_whoever_holds_all_the_cells_makes_way_and_loses_nothing(start_still):
    async with start_still(life_cells=1) as (_, wire):
        ana, ben = await wire.player("Ana"), await wire.player("Ben")
        greedy = await wire.join(large := await wire.room(ana, "life", rows=1000, cols=1000, density=0), ana)
        await greedy.do("move", move={"draw": {"alive": [[1, 1]]}})
        pupil = await wire.join(await wire.room(ben, "life"), ben)
        assert (await greedy.next("close"))["code"] == 1013
        assert await wire.turned_away(large, ana) == ("life_cells", 1013)
        await pupil.do("move", move={"step": 1})


def test_many_small_players_at_one_address_do_not_push_out_a_teacher_elsewhere():
    budget, teacher = StreamBudget(Streaming(None, 10 * SMALLEST)), Holder()
    budget.hold(teacher, Asker("school", "teacher"), 4 * SMALLEST)
    for number in range(6):
        budget.hold(Holder(), Asker("greedy", str(number)), 1)
    with pytest.raises(Refusal):
        budget.hold(Holder(), Asker("greedy", "one more"), 1)
    budget.hold(Holder(), Asker("home", "newcomer"), 1)
    assert not teacher.evicted


def test_boards_share_processor_time_and_a_light_one_does_not_wait_for_heavy_ones():
    budget = StreamBudget(Streaming(None, 10**9, room_cpu=0.5, cpu=1))
    for room in "abcd":
        budget.hold(room, Asker(), 1)
    assert [budget.charge(0, 1) for _ in range(3)] == [2, 2, 3]
    assert budget.charge(0, 0.01) == 0.04
