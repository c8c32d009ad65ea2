"""`fragata serve`."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option


def serve(
    context: Context,
    host: Annotated[
        str | None, Option(metavar="H", help="Address to listen on. [default: all, so the LAN]")
    ] = None,
    port: Annotated[int | None, Option(metavar="P", help="Port; 0 takes a free one. [default: 8715]")] = None,
    data: Annotated[
        str | None, Option(metavar="DIR", help="Folder for the database. [default: the user's data folder]")
    ] = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address to put in links and QR codes.")
    ] = None,
    mdns: Annotated[
        str | None, Option(metavar="on|off", help="Announce the server on the LAN. [default: on]")
    ] = None,
    rate_limits: Annotated[
        str | None, Option(metavar="on|off", help="Turn off for load tests. [default: on]")
    ] = None,
    chat: Annotated[str | None, Option(metavar="on|off", help="Chat in rooms. [default: on]")] = None,
    words: Annotated[
        str | None, Option(metavar="DIR", help="A folder of your own word lists for Hangman.")
    ] = None,
    life_max_side: Annotated[
        int | None, Option(metavar="N", help="Most rows or columns of a Life board. [default: 4096]")
    ] = None,
    frame_budget: Annotated[
        int | None, Option(metavar="KIB", help="KiB a second for each watcher of Life. [default: 1024]")
    ] = None,
    config: Annotated[Path | None, Option(metavar="FILE", help="A TOML file of these settings.")] = None,
) -> None:
    """Run a server. Each flag is also a FRAGATA_* variable and a key in the TOML file.

    Example: fragata serve --port 9000 --data ./games
    """
    from fragata.foreground import run
    from fragata_server.settings import load_settings

    run(load_settings(context.params, config))
