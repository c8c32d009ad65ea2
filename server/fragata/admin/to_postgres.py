"""`fragata admin copy`, the one subcommand that is for a stopped server."""

from typing import Annotated

from typer import Option, Typer

from fragata.admin.options import Data
from fragata.language import say
from fragata.serve.command import ConfigFile

app = Typer()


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

    copied = asyncio.run(from_sqlite.copy(DataFolder(settings.data_path), settings.database))
    say("admin.copied", **copied._asdict())
