"""What a release stored opens whole, and can be played on. Never change a release's folder, or these tests.

They use only the command, the wire and the client's public names, so that no redesign needs to.
"""

import json
import os
import shutil

import pytest

from fragata_client import Client
from tests.release.reading import (
    ADMIN_TOKEN,
    FOR_EVER,
    RELEASES,
    differences,
    read_room,
    restore_postgres,
    restore_sqlite,
)
from tests.support.forked import ForkedServer
from tests.support.wire import Wire


async def check_players(wire, kept):
    assert (await wire.get("/api/server"))["id"] == kept["server"]
    assert not list(differences(await wire.get("/api/admin/bans", ADMIN_TOKEN), kept["bans"]))
    for name, answers in kept["answers"].items():
        now = {path: await wire.get(path, kept["tokens"][name]) for path in answers}
        assert not list(differences(now, answers, name))
        assert (await Client.login(wire.url, name)).token == kept["tokens"][name], "from the token's file"
    assert (await (await Client.recover(wire.url, kept["recovery_code"])).me()).name == "Ana"


async def refuse_if_full(wire, tokens, title, room):
    answers, peers = await read_room(wire, tokens, room)
    assert not list(differences(answers, room["answers"], title))
    for name, peer in peers.items():
        # A view may gain fields, but a secret is a field that was left out.
        for seat, ship in room["answers"][name]["view"].get("ships", {}).items():
            assert ("build" in peer.state["view"]["ships"][seat]) == ("build" in ship), title
    if not peers:
        return
    first = peers[room["players"][0]]
    seq = first.state["seq"]
    if resend := room.get("resend"):
        sender = peers[resend["who"]]
        assert not list(differences(await sender.ask("move", **resend["command"]), resend["ok"], title))
        assert (await sender.refused("resign", id=resend["command"]["id"]))[0] == "id_reused", title
    if room["move"]:
        ok = await first.ask("move", id="new", move=room["move"])
        assert (ok["type"], ok.get("seq")) == ("ok", seq + 1), (title, ok)
        assert await first.ask("move", id="new", move=room["move"]) == ok, title
        for peer in peers.values():
            await peer.until(lambda state: state["seq"] > seq)
        if len(room["players"]) <= 2:
            assert (await first.do("resign"))["status"] == "over", title


async def check_matches(wire, kept):
    """The rated game and the rematch have ended by now, and Ben still waits for a quick match."""
    tokens, rooms = kept["tokens"], kept["rooms"]
    assert (await wire.get("/api/me", tokens["Ana"]))["ratings"]["frigates"]["games"] == 2
    assert sum((await wire.get(f"/api/rooms/{rooms['rematch']['code']}"))["wins"].values()) == 2
    asked = {"game": "frigates", "options": {"rules": "single-shot"}}
    _, link = await wire.call("POST", "/api/quick", tokens["Dan"], json=asked)
    assert link["code"] == rooms["waiting for a quick match"]["code"]


@pytest.mark.parametrize("engine", ["sqlite", "postgres"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
async def test_a_release_s_data_answers_as_it_did_and_plays_on(release, engine, tmp_path, request):
    kept = json.loads((release / f"{engine}.json").read_bytes())
    shutil.copytree(release / "config", os.environ["FRAGATA_CONFIG_DIR"])
    if engine == "sqlite":
        flags = ["--data", restore_sqlite(release, tmp_path / "kept")]
    else:
        flags = ["--database", restore_postgres(release, request.getfixturevalue("postgres"))]
    with ForkedServer(*flags, *FOR_EVER, "--admin-token", ADMIN_TOKEN) as server:
        async with Wire(server.url) as wire:
            await check_players(wire, kept)
            for title, room in kept["rooms"].items():
                await refuse_if_full(wire, kept["tokens"], title, room)
            await check_matches(wire, kept)
