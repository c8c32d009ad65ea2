"""The host's texts, and reports."""

from fragata_client import Client
from fragata_client.terminal import Visit
from fragata_client.terminal.lobby.records import LeaderboardScreen
from tests.club.hosting import Host
from tests.terminal.pilot import terminal


async def test_a_servers_lobby_shows_its_name_announcement_and_welcome_as_text(local, server, wire):
    host = Host(wire, server)
    await host("PATCH", "lobby", name="[b]Club", welcome="Hola\nPlay fair", announcement="Cup at six")
    async with terminal(local, Visit(server.url, watch=False)) as screen:
        for text in ("[b]Club", "Cup at six", "Hola", "Play fair"):
            await screen.shows(text)


async def test_enter_opens_the_highlighted_room_of_a_servers_lobby_after_tab_too(local, server, wire):
    code, *_ = await wire.battle(listed=True)
    async with terminal(local, Visit(server.url, watch=False), name="Eva") as screen:
        await screen.shows(code)
        await screen.press("tab", "enter")
        await screen.shows(f"room {code}")


async def test_a_nameless_watcher_reports_a_line_a_seat_and_a_name_on_the_leaderboard(local, server, wire):
    host, (code, west, east) = Host(wire, server), await wire.seated()
    await west.ask("chat", text="you are slow")
    await east.ask("chat", text="hello")
    await wire.player("Rude")
    rating = "INSERT INTO ratings VALUES ('frigates', ?, 1, 1, 2000, 9)", (await host.id_of("Rude"),)
    await server.db.write([rating])
    async with terminal(local, Visit(f"{server.url}/r/{code}", watch=True), name="Eva") as screen:
        await screen.shows("Ben")
        await screen.press("tab")
        await screen.shows("hello")
        await screen.press("ctrl+o")
        await screen.highlight("Mute Ana")  # a muted line can still be reported
        await screen.press("enter", "ctrl+o")
        await screen.highlight("Report a chat line")
        await screen.press("enter")
        await screen.shows("Which line?")
        await screen.highlight("you are slow")
        await screen.press("enter", *"rude", "enter")
        await screen.shows("The host has your report")
        await screen.press("escape", "ctrl+f", "down", "enter", "enter")
        await screen.shows("The host has your report")
        await screen.app.push_screen(LeaderboardScreen("Best", "frigates", Client(server.url)))
        await screen.shows("Rude")
        await screen.press("ctrl+f", "enter", "enter")
        await screen.shows("The host has your report")
    reports = (await host("GET", "reports"))["reports"]
    assert {(each["name"], each["line"], each["reporters"][0]["reason"]) for each in reports} == {
        ("Ana", 1, "rude"),
        ("Ben", None, ""),
        ("Rude", None, ""),
    }
