"""The subcommands of `fragata admin` about rooms and tournaments."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from fragata.admin.options import After, Code, Data, Server, connect, print_json, print_page
from fragata.flags import Json
from fragata.language import say
from fragata.serve.command import ConfigFile

if TYPE_CHECKING:
    from fragata_shared.admin import LiveRoom, Visit
    from fragata_shared.tournaments import TournamentSummary

app = Typer()


@app.command()
def rooms(
    after: Annotated[str | None, Option(metavar="NEXT", help='Only a page; "" is the first.')] = None,
    json: Json = False,
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """List the rooms in use, and who is in them. It shows the ids and addresses that `ban` takes.

    Example: fragata admin rooms --json
    """

    def show(room: "LiveRoom") -> None:
        key = "admin.room" if room.listed else "admin.room.unlisted"
        say(key, code=room.code, game=room.game, status=room.status, owner=room.owner or "-")
        _show_people(room.people)

    page = connect(server, data, config).rooms(after)
    print_page(page, page.rooms, show, "admin.no_rooms", json)


def _show_people(people: list["Visit"]) -> None:
    for one in people:
        # The name comes last, where it cannot pass for another column.
        key = "admin.player" if one.seat else "admin.watcher" if one.player else "admin.anonymous"
        say(key, id=one.player, address=one.address, seat=one.seat, name=one.name or "")


@app.command()
def room(
    code: Code, json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None
) -> None:
    """Look into any room, locked or not: its seats and who is there. The JSON has the game too.

    Example: fragata admin room MX47RJ
    """
    inside = connect(server, data, config).room(code)
    if json:
        print_json(inside)
        return
    state = inside.state
    say("admin.inside", code=state.code, game=state.game, status=state.status)
    for seat, occupant in state.seats.items():
        if occupant:
            say("admin.seat", id=inside.players.get(seat, "-"), seat=seat, name=occupant.name)
    say("admin.connected", count=len(inside.people))
    _show_people(inside.people)


@app.command()
def close(code: Code, server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """End a room's game and keep everyone out of it, for good.

    Example: fragata admin close MX47RJ
    """
    say("admin.closed", code=connect(server, data, config).close(code))


@app.command()
def tournaments(
    after: After = "", json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None
) -> None:
    """List the tournaments that are not over.

    Example: fragata admin tournaments
    """

    def show(each: "TournamentSummary") -> None:
        say(
            "admin.tournament",
            code=each.code,
            game=each.game,
            status=each.status,
            count=each.entrants,
            name=each.name,
        )

    page = connect(server, data, config).tournaments(after)
    print_page(page, page.tournaments, show, "host.no_tournaments", json)


@app.command()
def end(code: Code, server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """End a tournament with the standings as they are.

    Example: fragata admin end MX47RJ
    """
    say("admin.ended", code=connect(server, data, config).end(code))


@app.command()
def notice(
    text: Annotated[str, Argument(metavar="TEXT", help="One line of up to 500 characters.")],
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Show a line to everyone who is in a room now.

    Example: fragata admin notice "Back in a minute; your games are safe."
    """
    say("admin.noticed", count=connect(server, data, config).notice(text))
