"""The subcommands of `fragata admin` about the whole server."""

import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from fragata.admin.options import After, Data, Server, connect, date, print_json, print_page
from fragata.flags import Json
from fragata.language import say, translator
from fragata.serve.command import ConfigFile

if TYPE_CHECKING:
    from fragata_shared.admin import AuditEntry, Invitation, Report, SignIn

app = Typer()


@app.command("open")
def open_page(
    json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None
) -> None:
    """Print a link to the host's page. It signs in once, within five minutes.

    Example: fragata admin open --data /var/lib/fragata
    """
    link = connect(server, data, config).link()
    _print_link(link, "admin.open", json)


@app.command()
def invite(json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """Print the link to give to newcomers. On a members' server it holds the code.

    Example: fragata admin invite --data /var/lib/fragata
    """
    invitation = connect(server, data, config).invitation()
    _print_link(invitation, "host.invite.members" if invitation.members_only else "host.invite.open", json)


def _print_link(link: "SignIn | Invitation", heading: str, as_json: bool) -> None:
    from fragata.serve.banner import show_qr
    from fragata_shared.text import plain

    if as_json:
        print_json(link)
        return
    print(translator()(heading), file=sys.stderr)  # so that a script gets the link alone
    if sys.stdout.isatty():
        show_qr(link.url)
    print(plain(link.url))


@app.command()
def sign_out(server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """Sign every browser out of the host's page, and cancel the unused links.

    Example: fragata admin sign-out
    """
    connect(server, data, config).sign_out()
    say("admin.signed_out")


@app.command()
def now(json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None) -> None:
    """Show how the server is doing, and its warnings. The JSON has the last hour too.

    Example: fragata admin now
    """
    answer = connect(server, data, config).now()
    if json:
        print_json(answer)
        return
    for figure in ("players", "rooms", "tournaments", "reports"):
        say("admin.figure", figure=figure, value=getattr(answer, figure))
    size, cap = f"{answer.database / 2**20:.1f}", (answer.cap or 0) // 2**20
    say("host.database.capped" if cap else "host.database", size=size, cap=cap)
    if answer.backup:
        say("host.backup", date=date(answer.backup))
    elif answer.daily_backups:
        say("host.backup.coming")
    if not answer.daily_backups:
        say("host.backup.off")
    for warning in answer.warnings:
        say(f"host.warning.{warning.kind}", **warning.details)
    if not answer.warnings:
        say("host.no_warnings")


@app.command()
def lobby(
    name: Annotated[str | None, Option(metavar="TEXT", help="The server's name: 60 characters.")] = None,
    welcome: Annotated[str | None, Option(metavar="TEXT", help="Up to 6 lines and 600 characters.")] = None,
    announcement: Annotated[str | None, Option(metavar="TEXT", help="Up to 500 characters.")] = None,
    json: Json = False,
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Show or change what the lobby says. Each text stays until you take it down with "".

    Example: fragata admin lobby --name "Chess and Sail" --announcement "Cup on Friday at six"
    """
    texts = connect(server, data, config).lobby(name, welcome, announcement)
    if json:
        print_json(texts)
        return
    for kind in ("name", "welcome", "announcement"):
        for line in getattr(texts, kind).splitlines() or ["-"]:
            say("admin.lobby", kind=kind, text=line)


@app.command()
def reports(
    after: After = "", json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None
) -> None:
    """List what players have reported, oldest first, with the chat around it.

    Example: fragata admin reports
    """

    def show(report: "Report") -> None:
        key = "admin.report.line" if report.line else "admin.report.name"
        say(key, report=report.id, date=date(report.at), room=report.room, id=report.player, name=report.name)
        for line in report.context:
            key = "admin.context.reported" if line.number == report.line else "admin.context"
            say(key, name=line.name, text=line.text)
        for each in report.reporters:
            say("admin.reporter", id=each.player, name=each.name, reason=each.reason or "-")

    page = connect(server, data, config).reports(after)
    print_page(page, page.reports, show, "host.no_reports", json)


@app.command()
def resolve(
    report: Annotated[str, Argument(metavar="REPORT", help="Its id, from `fragata admin reports`.")],
    server: Server = None,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Take a report off the queue. It does nothing to the player.

    Example: fragata admin resolve 3fa29c01d7be
    """
    connect(server, data, config).resolve(report)
    say("host.resolved")


@app.command()
def audit(
    after: After = "", json: Json = False, server: Server = None, data: Data = None, config: ConfigFile = None
) -> None:
    """List what the host has done, newest first.

    Example: fragata admin audit --json
    """

    def show(entry: "AuditEntry") -> None:
        target = f"{entry.target} ({entry.name})" if entry.name else entry.target
        what = translator()(f"host.did.{entry.action}", target=target)
        say("admin.audit", date=date(entry.at), by=entry.by, what=what, detail=entry.detail)

    page = connect(server, data, config).audit(after)
    print_page(page, page.entries, show, "host.no_audit", json)
