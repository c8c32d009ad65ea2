"""Importing this loads what `fragata` loads as it runs, so that a process forked afterwards need not."""

import contextlib
import importlib
import io

from fragata.main import app

for name in ("fragata.failure", "fragata.serve.foreground", "fragata_server.games.life.stream"):
    importlib.import_module(name)
for game in ("frigates", "hangman", "life", "melee"):
    importlib.import_module(f"fragata_server.games.{game}.machine")
with contextlib.redirect_stdout(io.StringIO()):
    app(["--version"], standalone_mode=False)  # typer imports its parser when first used
