"""Flags that several subcommands share."""

from typing import Annotated, Literal

from typer import Option

Lang = Annotated[
    Literal["es", "en"] | None,
    Option(envvar="FRAGATA_LANG", help="Language. [default: the menu's]"),
]
Json = Annotated[bool, Option("--json", help="Print the answer as JSON, and nothing else.")]
