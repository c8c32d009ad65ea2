import asyncio

from fragata_server.rooms.slices import SLICE, in_slices


async def test_other_work_runs_between_slices_and_may_change_the_collection():
    items, seen = set(range(2 * SLICE + 1)), []
    asyncio.get_running_loop().call_soon(lambda: (items.clear(), seen.append("a move")))
    await in_slices(items, seen.append)
    assert (seen.index("a move"), len(seen)) == (SLICE, 2 * SLICE + 2)
