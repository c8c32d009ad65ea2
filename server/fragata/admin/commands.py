"""`fragata admin`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from fragata.flags import Json
from fragata.language import say
from fragata.serve.command import ConfigFile

if TYPE_CHECKING:
    from fragata.admin.client import Admin

Data = Annotated[
    str | None, Option(metavar="DIR", help="The server's data folder. [default: as for `fragata serve`]")
]
# Not FRAGATA_SERVER: that is where one plays, which may be a stranger's server.
Server = Annotated[
    str | None, Option(metavar="URL", help="A server elsewhere; its token goes in FRAGATA_ADMIN_TOKEN.")
]
Who = Annotated[str, Argument(metavar="WHO", help="A player's id, an address or a network.")]

app = Typer(
    help="Moderate a running server.\n\nExample: fragata admin rooms --data /var/lib/fragata",
    rich_markup_mode=None,
)


def _admin(server: str | None, data: str | None, config: Path | None) -> "Admin":
    from fragata.admin.client import Admin
    from fragata_server.configuration import load_settings

    return Admin(load_settings({"data": data}, config), server)


def _print_json(answer: object) -> None:
    import json

    import msgspec

    print(json.dumps(msgspec.to_builtins(answer)))


@app.command()
def rooms(json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """List the rooms in use, and who is in them. It shows the ids and addresses that `ban` takes.

    Example: fragata admin rooms --json
    """
    answer = _admin(server, data, config).rooms()
    if json:
        _print_json(answer)
        return
    if not answer.rooms:
        say("admin.no_rooms")
    for room in answer.rooms:
        key = "admin.room" if room.listed else "admin.room.unlisted"
        say(key, code=room.code, game=room.game, status=room.status, owner=room.owner or "-")
        for one in room.people:
            # The name comes last, where it cannot pass for another column.
            key = "admin.player" if one.seat else "admin.watcher" if one.player else "admin.anonymous"
            say(key, id=one.player, address=one.address, seat=one.seat, name=one.name or "")


@app.command()
def close(
    code: Annotated[str, Argument(metavar="CODE", help="The room's code or link.")],
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """End a room's game and keep everyone out of it, for good.

    Example: fragata admin close MX47RJ
    """
    say("admin.closed", code=_admin(server, data, config).close(code))


@app.command()
def ban(
    who: Who,
    reason: Annotated[str, Option(metavar="TEXT", help="A note that only you see.")] = "",
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Throw someone out and keep them out.

    Example: fragata admin ban 203.0.113.0/24 --reason spam
    """
    say("admin.banned", who=who, count=_admin(server, data, config).ban(who, reason))


@app.command()
def unban(who: Who, server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """Lift a ban.

    Example: fragata admin unban 203.0.113.0/24
    """
    _admin(server, data, config).unban(who)
    say("admin.unbanned", who=who)


@app.command()
def bans(json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """List the bans, with their reasons.

    Example: fragata admin bans --json
    """
    answer = _admin(server, data, config).bans()
    if json:
        _print_json(answer)
        return
    if not answer.bans:
        say("admin.no_bans")
    for each in answer.bans:
        say("admin.ban", who=each.who, reason=each.reason or "-")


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
    say("admin.noticed", count=_admin(server, data, config).notice(text))


@app.command()
def erase(
    player: Annotated[str, Argument(metavar="PLAYER", help="The player's id.")],
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Delete a player's name, tokens, ratings and chat, for good. Their moves stay, with no name.

    Example: fragata admin erase 5f0c1e7a9b3d2468
    """
    _admin(server, data, config).erase(player)
    say("admin.erased", who=player)


@app.command()
def copy(
    database: Annotated[
        str | None,
        Option(metavar="URL", help="An empty PostgreSQL database. [default: as for `fragata serve`]"),
    ] = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Copy a stopped server's data folder into PostgreSQL, whole. The folder keeps its games.

    Example: fragata admin copy --data /var/lib/fragata --database postgresql://fragata@localhost/fragata
    """
    import asyncio

    from fragata_server.backends import need_cluster_extra
    from fragata_server.configuration import load_settings
    from fragata_server.store.sqlite.folder import DataFolder
    from fragata_shared.refusal import Refusal

    settings = load_settings({"data": data, "database": database}, config)
    if not settings.database:
        raise Refusal(
            "usage", "no_database", "Name the PostgreSQL database with --database or FRAGATA_DATABASE."
        )
    need_cluster_extra()
    from fragata_server.store.postgres import from_sqlite

    say(
        "admin.copied",
        **asyncio.run(from_sqlite.copy(DataFolder(settings.data_path), settings.database))._asdict(),
    )
