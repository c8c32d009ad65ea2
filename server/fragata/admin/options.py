"""What the subcommands of `fragata admin` share."""

import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Argument, Option

from fragata.language import say

if TYPE_CHECKING:
    from fragata.admin.client import Admin

T = TypeVar("T")

Data = Annotated[
    str | None, Option(metavar="DIR", help="The server's data folder. [default: as for `fragata serve`]")
]
# Not FRAGATA_SERVER: that is where one plays, which may be a stranger's server.
Server = Annotated[
    str | None, Option(metavar="URL", help="A server elsewhere; its token goes in FRAGATA_ADMIN_TOKEN.")
]
After = Annotated[str, Option(metavar="NEXT", help="Go on from where an earlier page ended.")]
PlayerId = Annotated[str, Argument(metavar="PLAYER", help="The player's id, from `fragata admin players`.")]
Code = Annotated[str, Argument(metavar="CODE", help="Its code or link.")]
Reason = Annotated[str, Option(metavar="TEXT", help="A note that only you see.")]
Duration = Annotated[
    str | None, Option("--for", metavar="TIME", help="Such as 30m, 12h or 7d. [default: for good]")
]


def connect(server: str | None, data: str | None, config: Path | None) -> "Admin":
    from fragata.admin.client import Admin
    from fragata_server.configuration import load_settings

    return Admin(load_settings({"data": data}, config), server)


def minutes_in(duration: str | None) -> int | None:
    from fragata_shared.admin import MAX_MINUTES
    from fragata_shared.refusal import Refusal
    from fragata_shared.text import excerpt

    if duration is None:
        return None
    found = re.fullmatch(r"([0-9]{1,8}) *(m|min|h|d)", duration.strip().lower())
    if found and 0 < (minutes := int(found[1]) * {"h": 60, "d": 1440}.get(found[2], 1)) <= MAX_MINUTES:
        return minutes
    message = "“{text}” is not a time such as 30m, 12h or 7d, of up to ten years."
    raise Refusal("usage", "admin_bad_time", message, text=excerpt(duration))


def date(seconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def print_json(answer: object) -> None:
    import json

    import msgspec

    print(json.dumps(msgspec.to_builtins(answer)))


def print_page(page: object, rows: Sequence[T], show: Callable[[T], None], empty: str, as_json: bool) -> None:
    if as_json:
        print_json(page)
        return
    if not rows:
        say(empty)
    for row in rows:
        show(row)
    if after := getattr(page, "next", None):
        say("admin.more", after=after)
