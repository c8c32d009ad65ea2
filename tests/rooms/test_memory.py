import contextlib
import gc
import weakref

import pytest

from fragata.serve.garbage import Heap, needs_full_collection
from fragata_server.net.sockets import Socket
from fragata_server.rooms.local_room import LocalRoom
from fragata_server.rooms.ports import Close, Listener
from fragata_server.rooms.room import Room
from tests.support.servers import eventually


def rooms_and_sockets():
    """Without `isinstance`, which is slow enough to stall the server's clock, and so its timers."""
    kinds = {LocalRoom, Room, Socket, *Listener.__subclasses__()}
    return {id(each): type(each) for each in gc.get_objects() if type(each) in kinds}


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


async def test_rooms_and_sockets_that_are_done_with_are_freed_without_the_collector(
    server, wire, no_collector
):
    before = rooms_and_sockets()
    _, mover, other = await wire.battle(clock={"seconds": 60})
    await other.do("chat", text="Ahoy")
    await other.refused("move", move={"turn": 1, "orders": []})
    await mover.do("resign")
    await wire.seated("melee", ships=2)
    for game, options, move in [
        ("life", {}, {"run": 10}),
        ("hangman", {}, None),
        ("frigates", {"opponent": "cadet"}, None),
    ]:
        peer = await wire.join(await wire.room(mover.token, game, **options), mover.token)
        await peer.ask("sit")
        if move:
            await peer.do("move", move=move)
    assert LocalRoom in rooms_and_sockets().values()

    await wire.peers[0].ws.close()
    await wire.http.close()  # the others are cut off
    context = server.context
    rooms = context.registry.loaded
    await eventually(lambda: not (context.sockets.open or any(room.busy for room in rooms.values())))
    for code in list(rooms):
        await rooms[code].drain(Close.RELOAD)

    def left_after_a_sweep():
        context.registry.evict_idle()
        context.limits.forget_idle()
        return [kind for key, kind in rooms_and_sockets().items() if key not in before]

    with contextlib.suppress(TimeoutError):
        await eventually(lambda: not left_after_a_sweep())
    assert left_after_a_sweep() == []


QUIET = Heap(at=0, blocks=300_000, in_use=0)


@pytest.mark.parametrize(
    ("now", "needed"),
    [
        (Heap(1, 310_000, 30), False),
        (Heap(4, 310_000, 30), True),
        (Heap(1, 460_000, 0), True),
        (Heap(3600, 3_500_000, 20_000), False),
        (Heap(3 * 3600, 3_500_000, 20_000), True),
        (Heap(60, 9_000_000, 20_000), True),
    ],
)
def test_a_full_collection_comes_with_garbage_or_with_time_but_not_with_players(now, needed):
    assert needs_full_collection(QUIET, 0.005, now) == needed


async def test_a_closed_room_that_is_loaded_again_before_the_sweep_is_freed_too(still, no_collector):
    server, wire = still
    token = await wire.player()
    peer = await wire.join(code := await wire.room(token, "life"), token)
    closed = weakref.ref(server.context.registry.loaded[code])
    await closed().drain(Close.RELOAD)
    await peer.next("close")
    await wire.join(code, token)
    await eventually(lambda: server.services.clock.advance(1) or closed() is None)
