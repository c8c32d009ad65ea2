import asyncio

from tests.club.hosting import Host


async def test_players_are_found_by_part_of_a_name_whatever_its_case_and_accents(club):
    host, wire = club
    for name in ("Mariana", "ÁNGELA", "ana", "100%_a!", "Борис"):
        await wire.player(name)

    async def found(name):
        answer = await host.wire.call("GET", "/api/admin/players", host.key, params={"name": name})
        return [player["name"] for player in answer[1]["players"]]

    assert await found("AN") == ["ana", "ÁNGELA", "Mariana"]
    assert await found("ángel") == ["ÁNGELA"]
    assert [await found(sign) for sign in "%_!"] == [["100%_a!"]] * 3
    assert await found("орис") == ["Борис"]
    assert await found("' OR 1=1 --\0") == []
    assert len(await found("")) == 5
    for after in ("zz", "00", "ff"):
        assert await host.refused("GET", f"players?after={after}") == "bad_cursor"


async def test_every_list_comes_in_pages_with_nothing_lost_or_repeated(club, monkeypatch):
    monkeypatch.setattr("fragata_server.net.http.paging.PAGE", 2)
    host, wire = club
    tokens = [await wire.player("Ana") for _ in range(5)]
    codes = [await wire.room(tokens[0]) for _ in range(5)]
    peer = await wire.join(codes[0], tokens[0])
    for number, (code, each) in enumerate(zip(codes, [wire, host.wire] * 3, strict=False), 1):
        await each.join(code)
        await peer.ask("chat", text=str(number))
        body = {"game": "frigates", "system": "arena"}
        await wire.call("POST", "/api/tournaments", tokens[0], json=body)
        await wire.call("POST", f"/api/rooms/{codes[0]}/reports", tokens[1], json={"line": number})
        await host("POST", "bans", who=f"192.0.2.{number}")
    ana = (await wire.get("/api/me", tokens[0]))["id"]
    for path, key in [
        ("players?name=an", "players"),
        ("rooms", "rooms"),
        ("tournaments", "tournaments"),
        ("reports", "reports"),
        ("sanctions", "sanctions"),
        ("audit", "entries"),
        (f"players/{ana}/chat", "lines"),
        (f"rooms/{codes[0]}/chat", "lines"),
    ]:
        pages = await host.pages(path, key)
        assert list(map(len, pages)) == [2, 2, 1], path
        assert len({str(row) for page in pages for row in page}) == 5, path
    assert len((await host("GET", "rooms"))["rooms"]) == 5


async def test_the_host_sees_a_players_games_chat_and_address_and_renames_them(club):
    host, wire = club
    code, west, east = await wire.seated()
    await west.ask("chat", text="hola")
    ana = await host.id_of("Ana")
    assert (await host("GET", "players?name=Ana"))["players"] == [
        {"id": ana, "name": "Ana", "rooms": 1, "online": True}
    ]
    assert (await host("GET", f"players/{ana}"))["addresses"] == ["127.0.0.1"]
    assert [room["code"] for room in (await host("GET", f"players/{ana}/rooms"))["rooms"]] == [code]
    assert [line["text"] for line in (await host("GET", f"players/{ana}/chat"))["lines"]] == ["hola"]
    assert await host.refused("PATCH", f"players/{ana}", name=" ") == "bad_name"
    await host("PATCH", f"players/{ana}", name="Anita")
    await east.until(lambda state: state["seats"]["west"]["name"] == "Anita")
    assert await host.actions() == [("rename", "Anita", "Ana → Anita")]


async def test_the_name_that_the_host_gives_stays_for_a_week(club):
    host, wire = club
    rude, other = await wire.player("Rude"), await wire.player("Ben")

    async def rename(token):
        return (await wire.call("PATCH", "/api/me", token, json={"name": "Ruder"}))[1]

    await host("PATCH", f"players/{await host.id_of('Rude')}", name="Sailor")
    await host.wait(6 * 86400)
    assert (await rename(rude))["details"] == {"name": "Sailor", "left": "24 h"}
    assert (await rename(other))["name"] == "Ruder"
    await host.wait(86400)
    assert (await rename(rude))["name"] == "Ruder"


async def test_erasing_a_player_leaves_no_note_about_them(club):
    host, wire = club
    await wire.player("Rude")
    rude = await host.id_of("Rude")
    for kind in ("bans", "mutes"):
        await host("POST", kind, who=rude, reason="Pedro of 3B")
    await host("DELETE", f"players/{rude}")
    assert (await host("GET", "sanctions"))["sanctions"] == []
    assert "Pedro" not in str(await host.actions())


async def test_the_muted_play_on_but_neither_chat_nor_take_a_new_name_until_it_ends(club):
    host, wire = club
    _, west, east = await wire.seated()
    ana, ben = await host.id_of("Ana"), await host.id_of("Ben")
    await host("POST", "mutes", who=ana, minutes=30, reason="spam")
    await host("POST", "mutes", who=ben)
    await host.wait(29 * 60)
    assert (await west.ask("chat", text="a"))["details"] == {"left": "1 min"}
    assert (await wire.call("PATCH", "/api/me", east.token, json={"name": "Rude"}))[1]["cause"] == "muted"
    named = {"game": "frigates", "system": "arena", "name": "Rude"}
    assert (await wire.call("POST", "/api/tournaments", east.token, json=named))[1]["cause"] == "muted"
    await west.do("move", move={"build": {"actions": 6, "armour": 1, "power": 4, "range": 4}})
    await host.wait(60)
    assert (await west.ask("chat", text="a"))["type"] == "ok"
    assert await east.refused("chat", text="b") == ("illegal_move", "muted")
    await host("DELETE", "mutes", who=ben)
    assert (await east.ask("chat", text="b"))["type"] == "ok"
    assert await host.refused("DELETE", "mutes", who=ben) == "no_such_mute"
    assert await host.refused("POST", "mutes", who=ben, minutes=0) == "malformed"
    assert await host.actions() == [
        ("mute", "Ana", "30 min · spam"),
        ("mute", "Ben", ""),
        ("unmute", "Ben", ""),
    ]


async def test_a_banned_player_leaves_the_leaderboard_until_the_ban_ends(club):
    host, wire = club
    token = await wire.player("Rude")
    rude = await host.id_of("Rude")
    await host.servers[0].db.write([("INSERT INTO ratings VALUES ('frigates', ?, 1, 1, 2000, 9)", (rude,))])

    async def leaders():
        return [each["name"] for each in (await wire.get("/api/games/frigates/leaderboard"))["players"]]

    assert await leaders() == ["Rude"]
    await host("POST", "bans", who=rude, minutes=24 * 60)
    assert await leaders() == []
    assert (await wire.call("GET", "/api/me", token))[1]["details"] == {"left": "24 h"}
    assert (await host("GET", "sanctions"))["sanctions"] == [
        {"kind": "ban", "who": rude, "name": "Rude", "reason": "", "until": host.time + 86400}
    ]
    await host.wait(86400)
    assert (await leaders(), (await wire.get("/api/me", token))["name"]) == (["Rude"], "Rude")


async def test_a_mute_and_a_bans_end_outlast_a_restart(start_still):
    async with start_still() as (server, wire):
        host, (code, west, east) = Host(wire, server), await wire.seated()
        await asyncio.gather(
            host("POST", "mutes", who=await host.id_of("Ana")),
            host("POST", "bans", who=await host.id_of("Ben"), minutes=5),
        )
    async with start_still() as (server, wire):
        assert await (await wire.join(code, west.token)).refused("chat", text="a") == (
            "illegal_move",
            "muted",
        )
        assert await wire.turned_away(code, east.token) == ("banned_for_now", 4403)
