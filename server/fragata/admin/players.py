"""The subcommands of `fragata admin` about players."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from fragata.admin.options import (
    After,
    Data,
    Duration,
    PlayerId,
    Reason,
    Server,
    connect,
    date,
    minutes_in,
    print_json,
    print_page,
)
from fragata.flags import Json
from fragata.language import say, translator
from fragata.serve.command import ConfigFile

if TYPE_CHECKING:
    from fragata_shared.admin import FoundPlayer, Line, Sanction
    from fragata_shared.api import RoomSummary

Who = Annotated[str, Argument(metavar="WHO", help="A player's id, an address or a network.")]

app = Typer()


@app.command()
def players(
    name: Annotated[str, Argument(metavar="[NAME]", help="Any part of a name.")] = "",
    after: After = "",
    json: Json = False,
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Find players by name, connected or not. It shows the ids that the other commands take.

    Example: fragata admin players ana
    """

    def show(player: "FoundPlayer") -> None:
        t = translator()
        marks = [t(f"host.{mark}") for mark in ("online", "bot", "muted", "banned") if getattr(player, mark)]
        # The name comes last, where it cannot pass for another column.
        facts = ", ".join([t("host.rooms_of", count=player.rooms), *marks])
        say("admin.found", id=player.id, facts=facts, name=player.name)

    page = connect(server, data, config).players(name, after)
    print_page(page, page.players, show, "host.no_players", json)


@app.command()
def player(
    player: PlayerId, json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None
) -> None:
    """Show a player's ratings, ban, mute and present addresses.

    Example: fragata admin player 5f0c1e7a9b3d2468
    """
    found = connect(server, data, config).player(player)
    if json:
        print_json(found)
        return
    say("admin.details", id=found.id, date=date(found.created), name=found.name)
    for game, rating in found.ratings.items():
        say("host.rating", game=game, rating=rating.rating, count=rating.games)
    for address in found.addresses:
        say("host.connected_from", address=address)
    for each in found.sanctions:
        _show_sanction(each)


@app.command()
def games(
    player: PlayerId,
    unfinished: Annotated[bool, Option("--unfinished", help="Those that are not over instead.")] = False,
    after: After = "",
    json: Json = False,
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """List a player's finished games, newest first.

    Example: fragata admin games 5f0c1e7a9b3d2468
    """

    def show(room: "RoomSummary") -> None:
        names = ", ".join(each.name for each in room.seats.values() if each)
        when = date(room.ended) if room.ended else translator()(f"status.{room.status}")
        say("admin.game", code=room.code, game=room.game, when=when, names=names)

    page = connect(server, data, config).games(player, unfinished, after)
    print_page(page, page.rooms, show, "host.no_games", json)


@app.command()
def chat(
    whose: Annotated[str, Argument(metavar="PLAYER|CODE", help="A player's id, or a room's code or link.")],
    after: After = "",
    json: Json = False,
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Read what a player has said, or a room's chat, newest first.

    Example: fragata admin chat MX47RJ
    """

    def show(line: "Line") -> None:
        say("admin.line", room=line.room, id=line.player, name=line.name, text=line.text)

    page = connect(server, data, config).chat(whose, after)
    print_page(page, page.lines, show, "host.no_chat", json)


@app.command()
def rename(
    player: PlayerId,
    name: Annotated[str, Argument(metavar="NAME", help="The new name.")],
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Change a player's name everywhere. They cannot change it for a week.

    Example: fragata admin rename 5f0c1e7a9b3d2468 "Sailor 12"
    """
    say("host.renamed", name=connect(server, data, config).rename(player, name).name)


@app.command()
def mute(
    player: PlayerId,
    duration: Duration = None,
    reason: Reason = "",
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Keep a player from chatting and from changing their name. They can still play.

    Example: fragata admin mute 5f0c1e7a9b3d2468 --for 1d
    """
    connect(server, data, config).mute(player, reason, minutes_in(duration))
    say("host.done.mute", name=player)


@app.command()
def unmute(player: PlayerId, server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """Lift a mute.

    Example: fragata admin unmute 5f0c1e7a9b3d2468
    """
    connect(server, data, config).unmute(player)
    say("host.lifted.mute", name=player)


@app.command()
def ban(
    who: Who,
    duration: Duration = None,
    reason: Reason = "",
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Throw someone out and keep them out, and off the leaderboard.

    Example: fragata admin ban 203.0.113.0/24 --for 7d --reason spam
    """
    say("admin.banned", who=who, count=connect(server, data, config).ban(who, reason, minutes_in(duration)))


@app.command()
def unban(who: Who, server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """Lift a ban.

    Example: fragata admin unban 203.0.113.0/24
    """
    connect(server, data, config).unban(who)
    say("admin.unbanned", who=who)


@app.command()
def bans(json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """List all the bans, with their reasons. `sanctions` adds names, ends and mutes.

    Example: fragata admin bans --json
    """
    page = connect(server, data, config).bans()
    print_page(
        page,
        page.bans,
        lambda ban: say("admin.ban", who=ban.who, reason=ban.reason or "-"),
        "admin.no_bans",
        json,
    )


@app.command()
def sanctions(
    after: After = "", json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None
) -> None:
    """List the bans and the mutes, with whose they are and when they end.

    Example: fragata admin sanctions
    """
    page = connect(server, data, config).sanctions(after)
    print_page(page, page.sanctions, _show_sanction, "host.no_sanctions", json)


def _show_sanction(each: "Sanction") -> None:
    t = translator()
    what = (
        t(f"host.{each.kind}.until", date=date(each.until)) if each.until else t(f"host.{each.kind}.always")
    )
    say("admin.sanction", who=each.who, what=what, reason=each.reason or "-", name=each.name or "")


@app.command()
def erase(player: PlayerId, server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """Delete a player's name, tokens, ratings and chat, for good. Their moves stay, with no name.

    Example: fragata admin erase 5f0c1e7a9b3d2468
    """
    connect(server, data, config).erase(player)
    say("admin.erased", who=player)
