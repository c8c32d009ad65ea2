"""`fragata backup` and `fragata restore`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from fragata.admin.options import Data
from fragata.language import say
from fragata.serve.command import ConfigFile

if TYPE_CHECKING:
    from fragata_server.store.sqlite.folder import DataFolder


def _folder(data: str | None, config: Path | None) -> "DataFolder":
    from fragata_server.configuration import load_settings
    from fragata_server.store.sqlite.folder import DataFolder
    from fragata_shared.refusal import Refusal

    settings = load_settings({"data": data}, config)
    if settings.database:  # what is left in the folder would pass for a backup of it
        message = "This server keeps its games in PostgreSQL: use pg_dump and pg_restore."
        raise Refusal("backup", "use_pg_dump", message)
    return DataFolder(settings.data_path)


def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="The file to write.")],
    force: Annotated[bool, Option("--force", help="Replace FILE if it exists.")] = False,
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Copy a server's players and games to one file. It may be running.

    Example: fragata backup monday.db --data /var/lib/fragata
    """
    from fragata_server.store.sqlite import backup as store

    folder = _folder(data, config)
    contents = store.back_up(folder, file, overwrite=force)
    folder.note_backup()
    say("backup.saved", file=file, **contents._asdict())


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="A file that `fragata backup` wrote.")],
    data: Data = None,
    config: ConfigFile = None,
) -> None:
    """Put a backup into a stopped server's data folder. What was there is kept beside it.

    Example: fragata restore monday.db --data /var/lib/fragata
    """
    from fragata_server.store.sqlite import backup as store

    folder = _folder(data, config)
    contents, kept = store.restore(folder, file)
    say("backup.restored", folder=folder.path, **contents._asdict())
    if kept:
        say("backup.kept", folder=kept)
