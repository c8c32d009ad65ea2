"""`released/` keeps a small database of each released format, with what it answered. Never change them."""

import json
import shutil
from pathlib import Path

import pytest

from fragata_client import Client

RELEASED = Path(__file__).parent / "released"


def holds(now, then):
    """Whether an answer still says all that it did. It may say more."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def check_released(server, wire, version):
    kept = json.loads((RELEASED / f"{version}.json").read_bytes())
    for path, then in kept["answers"].items():
        assert holds(await wire.get(path, kept["token"]), then), path
    resend = kept["resend"]
    peer = await wire.join(resend["room"], resend["token"])
    assert await peer.ask("move", **resend["command"]) == resend["ok"]
    await peer.do("resign")
    assert (await (await Client.recover(wire.url, kept["recovery_code"])).me()).name == "Ana"
    assert server.context.gate.bars(None, "192.0.2.7")


@pytest.mark.parametrize("version", sorted(file.stem for file in RELEASED.glob("*.db")))
async def test_a_database_of_every_released_format_opens_whole(start_still, tmp_path, version):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED / f"{version}.db", tmp_path / "data" / "fragata.db")
    # However old the file grows, nothing in it may expire under the test.
    async with start_still(keep_unplayed=10**5, keep_unfinished=10**5) as (server, wire):
        await check_released(server, wire, version)
