"""`fragata life`."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, BadParameter, Option, Typer

from fragata.flags import Lang
from fragata.games.life.choices import FORMS, MAX_PLANE_TURNS, MEMORY, Show

app = Typer(
    help="The game of Life, offline.\n\nExample: fragata life run --size 20x60 --turns 50 --show all",
    rich_markup_mode=None,
)


@app.command()
def run(
    file: Annotated[
        Path | None,
        Argument(metavar="[FILE]", help="A pattern or a grid, or - for standard input. [default: random]"),
    ] = None,
    size: Annotated[
        str | None, Option(metavar="ROWSxCOLS", help="The board. [default: the file's, or 10x10]")
    ] = None,
    density: Annotated[
        float | None, Option(metavar="P", help="Probability of life, from 0 to 1. [default: 0.35]")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same seed gives the same board.")] = None,
    rule: Annotated[
        str | None, Option(metavar="B3/S23", help="A rule or its name. [default: the file's, or B3/S23]")
    ] = None,
    xyz: Annotated[
        str | None, Option(metavar="2,3,3", help="Survive with x to y neighbours, be born with z.")
    ] = None,
    birth: Annotated[
        int | None, Option(metavar="N", min=0, max=8, help="Change only the birth number.")
    ] = None,
    edges: Annotated[
        Literal["dead", "wrap", "none"] | None,
        Option(help="none is an endless plane. [default: the file's, or dead]"),
    ] = None,
    turns: Annotated[int, Option(metavar="N", min=0, help="Generations to run.")] = 10,
    memory: Annotated[
        int, Option(metavar="MB", min=16, max=65536, help="The most that the endless plane may take.")
    ] = MEMORY,
    show: Annotated[
        Show | None,
        Option(help="Every board, one at each key, first and last, last, or none. [default: what fits]"),
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="Save the last board (.rle, .mc, .cells, .txt, .png) or the run (.gif)."),
    ] = None,
    json: Annotated[bool, Option("--json", help="Print the last board as JSON, and nothing else.")] = False,
    lang: Lang = None,
) -> None:
    """Run a board from a file, or a random one.

    Example: fragata life run glider.rle --size 20x20 --turns 40 --show step
    """
    if rule is not None and xyz is not None:
        raise BadParameter("give --rule or --xyz, not both")
    if file and (density is not None or seed is not None):
        raise BadParameter("--density and --seed make a random board, so they cannot go with a file")
    if file and size and edges == "none":
        raise BadParameter("an endless plane has no --size; that is for a board, or for a random start")
    if turns > MAX_PLANE_TURNS:
        raise BadParameter("the most is 10^30", param_hint="--turns")
    if out and out.suffix.lower() not in FORMS:
        raise BadParameter(f"“{out.name}” should end in one of {', '.join(FORMS)}", param_hint="--out")
    rows, cols = (None, None) if size is None else _size(size)
    if lang:
        os.environ["FRAGATA_LANG"] = lang  # for the sentence of a failure

    from fragata.games.life import run as life_run
    from fragata_server.games.life.rule import Rule
    from fragata_shared.life.wire import Options

    if xyz is not None:
        rule = str(Rule.from_thresholds(xyz))
    options = Options(
        rows=rows, cols=cols, density=density, seed=seed, rule=rule, edges=None if edges == "none" else edges
    )
    start = life_run.Start(file, options, birth, edges == "none", memory << 20)
    life_run.run(start, turns=turns, show=show, out=out, as_json=json)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,12})\s*(?:[xX×,]\s*([0-9]{1,12})\s*)?", text)
    if not found:
        raise BadParameter(f"“{text}” should be ROWSxCOLS, like 20x60", param_hint="--size")
    return int(found[1]), int(found[2] or found[1])
