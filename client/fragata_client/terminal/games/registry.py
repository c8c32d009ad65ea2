"""How the terminal shows each game: with the board of its plug-in, or else with the plain one."""

import contextlib
import re
import traceback
from dataclasses import replace
from functools import cache, partial

from textual.widget import Widget

from fragata_client import Client
from fragata_client.locales import installed_texts
from fragata_client.terminal.game import Game, Mode, Quick
from fragata_client.terminal.games.plain.board import PlainBoard
from fragata_client.terminal.games.plain.form import OptionsForm
from fragata_client.terminal.session import Session
from fragata_game.discovery import installed, loading
from fragata_game.plugin import resolve
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt


@cache
def own_boards() -> dict[str, Game]:
    """The installed games that bring a terminal board. One that fails to load is left out."""
    games = {}
    for name, plugin in installed().items():
        with loading(name, "terminal"):
            if plugin.terminal:
                games[name] = replace(resolve(plugin.terminal), name=name, texts=installed_texts().get(name))
    return games


async def find_game(session: Session, client: Client, name: str) -> Game:
    """What no installed package brings is made from the server's description of the game."""
    own = own_boards().get(name)
    if own and own.modes:
        return own
    info = await session.about(client, name)
    if not (own or info.plain_board):
        message = "“{game}” has no board for this terminal."
        raise Refusal("bad_message", "game_not_shown", message, game=excerpt(name))
    topics = (f"{name}.about", f"{name}.how", "help.plain")
    game = own or Game(PlainBoard, help=topics, name=name, texts=info.texts)
    modes = [Mode("menu.new", partial(OptionsForm, name, info.options), hosted=True)]
    if (against := info.computer) is not None:
        modes.insert(0, Mode("menu.computer", partial(OptionsForm, name, info.options, against)))
    # With no options, everyone who looks for this game waits in one pool.
    quick = Quick(partial(OptionsForm, name, []), None if against is None else lambda _: against)
    options = game.tournament or (partial(OptionsForm, name, info.options) if info.options else None)
    return replace(
        game, modes=tuple(modes), tournament=options, quick=game.quick or (quick if info.quick else None)
    )


def games_at_fault(error: BaseException) -> list[str]:
    """The games whose own terminal code, from outside Fragata, was running when this was raised."""
    modules = set()
    for frame, _ in traceback.walk_tb(error.__traceback__):
        modules.add(frame.f_globals.get("__name__", ""))
        # Bad markup or styles fail later, in Textual's code, on a widget inside the board.
        if isinstance(widget := frame.f_locals.get("self"), Widget):
            with contextlib.suppress(AttributeError):  # its `__init__` did not finish
                modules.update(type(each).__module__ for each in widget.ancestors_with_self)
    packages = {module.partition(".")[0] for module in modules} - {"fragata", "fragata_client"}
    boards = {name: plugin.terminal for name, plugin in installed().items() if plugin.terminal}
    return [name for name, board in boards.items() if re.split("[.:]", board)[0] in packages]
