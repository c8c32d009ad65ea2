"""`fragata bot` and `fragata arena`."""

import math
import os
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option, Typer

from fragata.bots import kit
from fragata.files import unwritable
from fragata.flags import Json, Lang
from fragata.language import say, translator
from fragata_shared.refusal import Refusal

app = Typer(
    help="Write a bot in one Python file, and let it play.\n\nExample: fragata bot new ana.py",
    rich_markup_mode=None,
)


def _a_number(seconds: float) -> float:
    if math.isnan(seconds):  # which passes any check of a range
        raise BadParameter("that is not a number")
    return seconds


File = Annotated[Path, Argument(metavar="FILE", help="The bot's Python file.", readable=False)]
Seconds = Annotated[
    float, Option(metavar="N", min=0.01, max=3600, callback=_a_number, help="The time limit of a move.")
]


def _set_language(lang: str | None) -> None:
    if lang:
        os.environ["FRAGATA_LANG"] = lang


@app.command()
def new(file: File, lang: Lang = None) -> None:
    """Write a first bot, to change and improve.

    Example: fragata bot new ana.py
    """
    _set_language(lang)
    text = kit.kit_of(kit.games()[0]).starter(translator().language)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as written:
            written.write(text)
    except OSError as error:
        if os.path.lexists(file):
            message = "“{path}” already exists. Choose another name."
            raise Refusal("usage", "bot_exists", message, path=str(file)) from None
        raise unwritable(file.parent, error) from None
    say("bot.written", file=f'"{file}"' if " " in str(file) else file)


@app.command()
def run(
    file: File,
    url: Annotated[str, Argument(metavar="URL", help="The link of a room or a tournament.")],
    name: Annotated[str | None, Option(help="The bot's name. [default: the file's]")] = None,
    password: Annotated[str | None, Option(help="The room's password.")] = None,
    members_code: Annotated[
        str | None, Option(metavar="CODE", help="For a members' server: its code, or an invitation link.")
    ] = None,
    seconds: Seconds = 10,
    lang: Lang = None,
) -> None:
    """Let a bot play in a room or a tournament, to the end.

    The bot runs on this computer. Run the same command again and it is the same player.

    Example: fragata bot run ana.py http://192.168.1.20:8715/t/MX47RJ
    """
    _set_language(lang)

    import asyncio

    from fragata.bots import online

    if not asyncio.run(online.run(file, url, name, password, seconds, members_code)):
        raise Exit(1)


def arena(
    entrants: Annotated[
        list[str],
        Argument(metavar="ENTRANT...", help="A bot's file, a folder of them, or a computer's name."),
    ],
    games: Annotated[int, Option(metavar="N", min=1, max=10_000, help="Games for each pairing.")] = 10,
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed gives the same table. [default: drawn]")
    ] = None,
    game: Annotated[
        str | None, Option(metavar="NAME", help=f"One of {', '.join(kit.games())}. [default: the first]")
    ] = None,
    rules: Annotated[str | None, Option(metavar="R", help="One of the game's rule sets.")] = None,
    seconds: Seconds = 1,
    save: Annotated[Path | None, Option(metavar="FOLDER", help="Save each game's record there.")] = None,
    debug: Annotated[
        bool, Option("--debug", help="Show what the bots print. Without it, printing loses the game.")
    ] = False,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Play bots against each other, with no server.

    This is no sandbox: a bot can do whatever you can on this computer. Run only files that you trust.

    Example: fragata arena ana.py ben.py cadet --games 20
    """
    _set_language(lang)

    import random

    from fragata.bots import arena
    from fragata.serve.descriptors import raise_descriptor_limit
    from fragata_shared.tournaments import MOST_ENTRANTS

    raise_descriptor_limit(3 * MOST_ENTRANTS)
    seed = random.randrange(10**6) if seed is None else seed
    settings = arena.Settings(game or kit.games()[0], rules, games, seed, seconds, debug, save)
    arena.run(entrants, settings, as_json=json)
