"""The command's root. Subcommands import what they need when they run, so that `--help` is quick."""

import gc
import sys
from typing import Annotated

import typer

from fragata import backup, load
from fragata.admin import commands as admin
from fragata.bots import commands as bots
from fragata.flags import Lang
from fragata.new_game import new_game
from fragata.play import commands as play
from fragata.serve import command as serve
from fragata_game import discovery
from fragata_game.plugin import resolve

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True, help=play.menu.__doc__)
def root(
    context: typer.Context,
    lang: Lang = None,
    name: play.Name = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print("fragata", metadata.version("fragata"))
        raise typer.Exit
    play.menu(context, lang, name)


app.command(cls=serve.ServeCommand)(serve.serve)
COMMANDS = (
    play.play,
    play.join,
    play.watch,
    backup.backup,
    backup.restore,
    load.load,
    new_game,
    bots.arena,
)
for command in COMMANDS:
    app.command()(command)
app.add_typer(admin.app, name="admin")
app.add_typer(bots.app, name="bot")


def _add_games_commands() -> None:
    own = {"serve", "admin", "bot", *(command.__name__.replace("_", "-") for command in COMMANDS)}
    for name, plugin in discovery.installed().items():
        if plugin.commands:
            with discovery.loading(name, "commands"):
                if name in own:
                    raise ValueError("fragata has a subcommand of that name")
                group = resolve(plugin.commands)
                typer.main.get_group(group)  # a fault in it shows now, and not in every subcommand
                app.add_typer(group, name=name)


_add_games_commands()


def main() -> None:
    gc.freeze()  # walking all that was imported, on the way out, would take a fifth of a short run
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
