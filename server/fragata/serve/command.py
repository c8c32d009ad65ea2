"""`fragata serve`.

Each setting is a flag, and installed games add settings. Typer knows only the parameters that a function
declares, so it hands these flags over unread.
"""

from pathlib import Path
from typing import Annotated, Any, get_args

from msgspec import structs
from typer import Context, Option
from typer.core import TyperCommand

ConfigFile = Annotated[Path | None, Option(metavar="FILE", help="A TOML file of the server's settings.")]


class ServeCommand(TyperCommand):
    allow_extra_args = True
    ignore_unknown_options = True

    def format_options(self, ctx: Any, formatter: Any) -> None:
        super().format_options(ctx, formatter)
        rows = []
        for flag, setting in _settings_by_flag().items():
            *_, metavar, meaning = get_args(setting.type)
            default = f" [default: {setting.default}]" if setting.default else ""
            rows.append((f"{flag} {metavar}", meaning + default))
        with formatter.section("Settings"):
            formatter.write_dl(rows)


def serve(context: Context, config: ConfigFile = None) -> None:
    """Run a server. Each setting is also a FRAGATA_* variable and a key in the TOML file.

    Example: fragata serve --port 9000 --data ./games
    """
    from fragata_server.configuration import load_settings

    settings = load_settings(_read_flags(context), config)

    from fragata.serve.foreground import run

    run(settings)


def _settings_by_flag() -> dict[str, structs.FieldInfo]:
    from fragata_server.settings import all_settings

    return {"--" + field.name.replace("_", "-"): field for field in structs.fields(all_settings())}


def _read_flags(context: Context) -> dict[str, str]:
    """Reads `--flag VALUE` and `--flag=VALUE`. Unlike argparse, it takes a secret that starts with a dash."""
    from difflib import get_close_matches

    settings, values = _settings_by_flag(), {}
    words = iter(context.args)
    for word in words:
        flag, equals, attached = word.partition("=")
        if flag not in settings:
            near = get_close_matches(flag, [*settings, "--config"], 1)
            context.fail(f"No such option: {flag}" + (f". The nearest is {near[0]}" if near else ""))
        if (value := attached if equals else next(words, None)) is None:
            context.fail(f"{flag} needs a value")
        values[settings[flag].name] = value
    return values
