"""`fragata new-game`. The files in `template/` are `string.Template`s."""

import keyword
import re
import shutil
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated

from typer import Argument, Context

from fragata.files import unwritable
from fragata.language import say
from fragata_game import discovery
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

#: Where each template goes.
FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "plugin.py": "src/{module}/__init__.py",
    "rules.py": "src/{module}/rules.py",
    "test_game.py": "tests/test_{module}.py",
}


def new_game(
    context: Context,
    name: Annotated[str, Argument(metavar="NAME", help="The game's name, in small letters.")],
) -> None:
    """Write a small working game, to make your own from. It goes in the new folder ./NAME, with its tests.

    Example: fragata new-game sticks
    """
    folder, module = Path(name), name.replace("-", "_")
    _check_name(name, module, set(getattr(context.find_root().command, "commands", ())))
    values = {"name": name, "module": module, "title": module.replace("_", " ").capitalize()}
    made = False
    try:
        folder.mkdir()
        made = True
        for source, target in FILES.items():
            text = (Path(__file__).parent / "template" / f"{source}.txt").read_text(encoding="utf-8")
            path = folder / target.format(module=module)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(Template(text).substitute(values), encoding="utf-8")
    except OSError as error:
        if made:
            shutil.rmtree(folder, ignore_errors=True)
        raise unwritable(folder, error) from None
    say("new_game.written", name=name)


def _check_name(name: str, module: str, subcommands: set[str]) -> None:
    # The second pattern is pip's rule for the name of a package.
    if not (discovery.NAME.fullmatch(name) and re.search(r"[a-z0-9]$", name)):
        message = (
            "“{name}” cannot name a game. Use up to 32 of a-z, 0-9, - and _, "
            "start with a letter, and end with a letter or a digit."
        )
        raise Refusal("usage", "bad_game_name", message, name=excerpt(name))
    if Path(name).exists() or Path(name).is_symlink():
        message = "./{name} exists already. Choose another name, or another folder."
        raise Refusal("usage", "game_folder_exists", message, name=name)
    if name in discovery.installed():
        message = "An installed game is called “{name}”. Choose another name."
        raise Refusal("usage", "game_name_installed", message, name=name)
    if name in subcommands:
        message = "`fragata {name}` is a subcommand. Choose another name."
        raise Refusal("usage", "game_name_subcommand", message, name=name)
    if keyword.iskeyword(module) or find_spec(module):
        message = "“{name}” is a keyword or a module of Python's here. Choose another name."
        raise Refusal("usage", "game_name_python", message, name=module)
