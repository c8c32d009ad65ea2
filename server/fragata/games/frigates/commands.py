"""`fragata frigates`."""

import os
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from fragata.flags import Json, Lang

app = Typer(
    help="Frigates with best play.\n\nExample: fragata frigates solve 6/1/4/4 3/7/3/2",
    rich_markup_mode=None,
)


@app.command()
def solve(
    first: Annotated[
        str, Argument(metavar="FIRST", help="The build that moves first: actions/armour/power/range.")
    ],
    second: Annotated[str, Argument(metavar="SECOND", help="The other build.")],
    rules: Annotated[Literal["classic", "single-shot"], Option(help="The rule set.")] = "classic",
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Say who wins between two builds, and in how many turns.

    Example: fragata frigates solve 6/1/4/4 3/7/3/2 --rules single-shot
    """
    if lang:
        os.environ["FRAGATA_LANG"] = lang

    from fragata.games.frigates import analysis

    analysis.solve(first, second, rules, as_json=json)


@app.command()
def review(
    game: Annotated[
        str, Argument(metavar="FILE|URL", help="A record, - for standard input, or a finished room's link.")
    ],
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Hold each turn of a game up to best play.

    Example: fragata frigates review duel.txt
    """
    if lang:
        os.environ["FRAGATA_LANG"] = lang

    from fragata.games.frigates import analysis

    analysis.review(game, as_json=json)
