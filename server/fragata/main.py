"""The command's root. Subcommands import what they need when they run, so that `--help` is quick."""

import sys
from typing import Annotated

import typer

from fragata import backup, load
from fragata.admin import commands as admin
from fragata.games.frigates import commands as frigates
from fragata.games.life import commands as life
from fragata.play import commands as play
from fragata.serve import command as serve

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True, help=play.menu.__doc__)
def root(
    context: typer.Context,
    lang: play.Lang = None,
    name: play.Name = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print("fragata", metadata.version("fragata"))
        raise typer.Exit
    play.menu(context, lang, name)


for command in (serve.serve, play.play, play.join, play.watch, backup.backup, backup.restore, load.load):
    app.command()(command)
app.add_typer(admin.app, name="admin")
app.add_typer(frigates.app, name="frigates")
app.add_typer(life.app, name="life")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # a legacy code page must not turn a message into a crash
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        sys.exit(app(prog_name="fragata", standalone_mode=False))
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(130)
    except Exception as error:
        from fragata.failure import explain

        sentence, status = explain(error)
        print(sentence, file=sys.stderr)
        sys.exit(status)
