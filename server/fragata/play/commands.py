"""The subcommands that open the terminal client."""

import os
import sys
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Context, Option

from fragata.flags import Lang
from fragata_game import discovery

if TYPE_CHECKING:
    from fragata_client.terminal import Play, Visit

Name = Annotated[str | None, Option(envvar="FRAGATA_NAME", help="Your name. Another name is another player.")]
ServerUrl = Annotated[
    str | None, Option(metavar="URL", envvar="FRAGATA_SERVER", help="A server. [default: this machine's]")
]
Address = Annotated[
    str | None,
    Argument(metavar="[URL or CODE]", help="A room's or a tournament's link or code, or a server."),
]


def menu(context: Context, lang: Lang = None, name: Name = None) -> None:
    """Games to play alone or with friends. With no command, opens the menu.

    Example: fragata --lang es
    """
    if lang:
        os.environ["FRAGATA_LANG"] = lang
    if name:
        os.environ["FRAGATA_NAME"] = name
    if context.invoked_subcommand is None:
        _open_terminal(lang, name, None)


def play(
    game: Annotated[str, Argument(help=f"Such as {', '.join(discovery.installed())}.")],
    option: Annotated[
        list[str] | None, Option("--option", "-o", metavar="KEY=VALUE", help="One of the game's options.")
    ] = None,
    server: ServerUrl = None,
    lang: Lang = None,
    name: Name = None,
) -> None:
    """Start a game in the terminal. No server is needed.

    Example: fragata play frigates -o rules=single-shot
    """
    from fragata_client.terminal import Play

    _open_terminal(lang, name, Play(game, dict(map(_option, option or [])), server))


def join(address: Address = None, server: ServerUrl = None, lang: Lang = None, name: Name = None) -> None:
    """Take a seat in a room, or go to a tournament. With no argument, lists the rooms on the LAN.

    Example: fragata join http://192.168.1.20:8715/r/MX47RJ
    """
    from fragata_client.terminal import Visit

    _open_terminal(lang, name, Visit(address, False, server))


def watch(address: Address = None, server: ServerUrl = None, lang: Lang = None, name: Name = None) -> None:
    """Watch a room, or a server's or tournament's best games. With no argument, lists the rooms on the LAN.

    Example: fragata watch MX47RJ --server 192.168.1.20
    """
    from fragata_client.terminal import Visit

    _open_terminal(lang, name, Visit(address, True, server))


def _option(text: str) -> tuple[str, Any]:
    import json

    key, equals, value = text.partition("=")
    if not equals:
        raise BadParameter(f"“{text}” should be KEY=VALUE", param_hint="--option")
    try:
        return key, json.loads(value)
    except ValueError:
        return key, value


def _open_terminal(lang: str | None, name: str | None, start: "Play | Visit | None") -> None:
    import asyncio
    from dataclasses import replace

    from fragata.play import nearby
    from fragata.play.embedded import Embedded
    from fragata_client import terminal
    from fragata_client.address import room_address
    from fragata_client.locales import Translator
    from fragata_client.terminal import preferences
    from fragata_server.configuration import load_settings
    from fragata_shared.refusal import Refusal

    t = Translator(preferences.language(lang))
    os.environ["FRAGATA_LANG"] = t.language  # for the sentence of a failure
    local = Embedded(load_settings({}))
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        if isinstance(start, terminal.Visit) and not start.address:
            asyncio.run(nearby.print_rooms(local, start.server, t))
            return
        raise Refusal(
            "usage", "no_terminal", "Playing needs a terminal; `fragata --help` lists what else there is."
        )
    try:
        if isinstance(start, terminal.Visit) and start.address and not start.server:
            server, code = room_address(start.address)
            if code and not server:
                start = replace(start, server=asyncio.run(nearby.server_with(local, code, t)))
        terminal.run(local, language=lang, name=name, start=start)
    finally:
        local.stop()
