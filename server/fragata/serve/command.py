"""`fragata serve`, with a flag for each setting."""

import inspect
from pathlib import Path
from typing import Annotated, Any, get_args

from msgspec import structs
from typer import Option

from fragata_server.settings import all_settings

ConfigFile = Annotated[Path | None, Option(metavar="FILE", help="A TOML file of the server's settings.")]


def serve(config: ConfigFile = None, **flags: str | None) -> None:
    """Run a server. Each flag is also a FRAGATA_* variable and a key in the TOML file.

    Example: fragata serve --port 9000 --data ./games
    """
    from fragata.serve.foreground import run
    from fragata_server.configuration import load_settings

    run(load_settings(flags, config))


def _flag(name: str, annotation: Any, default: object = None) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _setting(field: structs.FieldInfo) -> inspect.Parameter:
    # The flag itself defaults to nothing, so that a variable or the file can speak.
    *_, metavar, meaning = get_args(field.type)
    shown = f" [default: {field.default}]" if field.default else ""
    return _flag(field.name, Annotated[str | None, Option(metavar=metavar, help=meaning + shown)])


# Typer makes flags from a signature and in no other public way, and the installed games add settings.
vars(serve)["__signature__"] = inspect.Signature(
    [_flag("config", ConfigFile), *map(_setting, structs.fields(all_settings()))]
)
