from tests.club.hosting import Host


async def report(wire, token, code=None, **body):
    status, answer = await wire.call(
        "POST", f"/api/rooms/{code}/reports" if code else "/api/reports", token, json=body
    )
    return answer.get("details", {}).get("setting", answer.get("cause", status))


async def test_reports_of_one_line_become_one_which_keeps_the_chat_around_it(club):
    host, wire = club
    code, west, east = await wire.seated()
    for number in range(1, 12):
        await (west if number == 7 else east).ask("chat", text=f"line {number}")
    carla = await wire.player("Carla")
    for token, reason in ((east.token, "rude\x1b"), (east.token, "again"), (carla, "")):
        assert await report(wire, token, code, line=7, reason=reason) == 201
    await host.servers[0].db.write([("DELETE FROM chat", ())])
    (waiting,) = (await host("GET", "reports"))["reports"]
    assert (waiting["name"], waiting["room"], waiting["line"]) == ("Ana", code, 7)
    assert [line["text"] for line in waiting["context"]] == [f"line {number}" for number in range(2, 10)]
    assert [(each["name"], each["reason"]) for each in waiting["reporters"]] == [
        ("Ben", "rude"),
        ("Carla", ""),
    ]
    assert (await host("GET", "now"))["reports"] == 1
    await host("DELETE", f"reports/{waiting['id']}")
    assert await host.refused("DELETE", f"reports/{waiting['id']}") == "no_such_report"
    assert await host.actions() == [("resolve", "Ana", "")]


async def test_a_reported_name_is_kept_though_it_changes_and_erasing_leaves_no_trace(club):
    host, wire = club
    code, west, east = await wire.seated()
    await west.ask("chat", text="Ana's words")
    await east.ask("chat", text="Ben's words")
    assert await report(wire, east.token, code, seat="west") == 201
    assert await report(wire, await wire.player("Carla"), name="Ana") == 201
    ana = await host.id_of("Ana")
    await host("PATCH", f"players/{ana}", name="Anita")
    (waiting,) = (await host("GET", "reports"))["reports"]
    assert (waiting["name"], waiting["present_name"], len(waiting["reporters"])) == ("Ana", "Anita", 2)
    assert await report(wire, west.token, code, line=2, reason="Ana's reason") == 201
    await host("POST", "mutes", who=ana, reason="Ana again")
    await host("DELETE", f"players/{ana}")
    for table in ("reports", "reporters", "report_lines", "mutes", "audit"):
        assert "Ana" not in str(await host.servers[0].db.read(f"SELECT * FROM {table}")), table
    assert [each["name"] for each in (await host("GET", "reports"))["reports"]] == ["Ben"]
    await host.wait(90 * 86400)
    assert await host.servers[0].db.read("SELECT * FROM report_lines") == []


async def test_a_report_needs_a_player_who_may_enter_and_something_of_anothers(still):
    _, wire = still
    code, west, east = await wire.seated()
    await west.ask("chat", text="hola")
    for body, cause in [
        ({}, "bad_report"),
        ({"line": 1, "seat": "west"}, "bad_report"),
        ({"line": 2}, "nothing_to_report"),
        ({"line": 2**40}, "malformed"),
        ({"seat": "north"}, "nothing_to_report"),
        ({"seat": "east"}, "own_report"),
        ({"line": 1, "reason": "x" * 201}, "long_text"),
    ]:
        assert await report(wire, east.token, code, **body) == cause
    assert await report(wire, east.token, name="Nobody") == "nothing_to_report"
    assert await report(wire, None, code, line=1) == "no_token"
    await west.do("guard", locked=True)
    assert await report(wire, await wire.player("Carla"), code, line=1) == "room_locked"


async def test_reports_are_limited_for_a_player_for_an_address_and_in_all(start_still, monkeypatch):
    async with start_still(reports_per_hour=1) as (server, wire):
        tokens = [await wire.player(f"P{number}") for number in range(12)]
        assert [await report(wire, tokens[1], name="P0") for _ in range(2)] == [201, "reports_per_hour"]
        assert [await report(wire, token, name="P0") for token in tokens[2:]] == [201] * 9 + [
            "reports_per_hour"
        ]
        warnings = (await Host(wire, server)("GET", "now"))["warnings"]
        assert {"kind": "limit", "details": {"setting": "reports_per_hour", "count": 2}} in warnings
        server.services.clock.time += 3600
        monkeypatch.setattr("fragata_server.store.club.reports.MAX_WAITING", 1)
        assert await report(wire, tokens[1], name="P2") == "reports_full"
        assert await report(wire, tokens[11], name="P0") == 201
