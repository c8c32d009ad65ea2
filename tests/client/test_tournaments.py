import io
import zipfile

import pytest

from fragata_client import Client, Link, Refusal


async def test_a_tournament_is_held_and_followed_across_a_lost_link(server):
    owner, ana, ben, cris = [await Client.login(server.url, name) for name in ("Eva", "Ana", "Ben", "Cris")]
    assert "frigates" in [each.game for each in await owner.tournament_games()]
    code = (await owner.create_tournament("frigates", "round-robin", name="Club", games=2)).code
    assert [each.name for each in await owner.tournaments()] == ["Club"]
    async with ana.follow(code.lower()) as live:
        for player in (ana, ben, cris):
            await player.enter_tournament(code)
        assert (await cris.leave_tournament(code)).you is None
        await owner.remove_entrant(code, (await cris.enter_tournament(code)).you)
        live._socket.transport.abort()
        async for update in live.updates():
            if update == Link(up=False):
                break
        await owner.start_tournament(code)
        async with ana.join((await live.until(lambda state: state.your_game)).your_game) as room:
            await room.resign()
        await live.until(lambda state: state.played)
        await owner.end_tournament(code)
        last = [state async for state in live.states()][-1]
    assert [(each.name, each.points) for each in last.standings] == [("Ben", 2), ("Ana", 0)]
    assert (await ben.tournament(code)).status == "over"
    assert b"1,Ben,2" in await ana.tournament_results(code)
    assert zipfile.ZipFile(io.BytesIO(await ana.tournament_records(code))).namelist()


async def test_following_a_tournament_that_is_not_there_is_refused(server):
    with pytest.raises(Refusal) as refused:
        await Client(server.url).follow("NOSUCH").__aenter__()
    assert refused.value.code == "not_found"
