"""What must hold at every moment of a game. Each check raises `GameFault`."""

import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from fragata_game.dispatch import GameFault
from fragata_game.status import Seats, Status
from fragata_game.testing.table import Table
from fragata_shared.board import Board, Phrase
from fragata_shared.codec import CODECS, JSON
from fragata_shared.messages import Result
from fragata_shared.refusal import Refusal

Secrets = Callable[[Any, str | None], Iterable[object]]


def board_of(table: Table, seat: str | None) -> Board:
    plain = table.game.plain_board
    board = plain.describe(table.view(seat), seat) if plain else Board()
    if not isinstance(board, Board):
        raise GameFault(f"The plain board's `describe` should return Board(…), and not {board!r:.80}.")
    return board


def offered(board: Board) -> list[Any]:
    on_grid = [cell.move for row in board.grid for cell in row if cell.move is not None]
    return on_grid + [choice.move for choice in board.choices]


def phrases(board: Board) -> list[Phrase]:
    texts = [*board.lines, *(choice.label for choice in board.choices)]
    return [text for text in texts if isinstance(text, Phrase)]


def sent(value: object, what: str, shape: Any = object) -> Any:
    """A value as the other end reads it, having crossed the wire in both encodings."""
    try:
        return [codec.decode(codec.encode(value), shape) for codec in CODECS.values()][-1]
    except (TypeError, OverflowError, Refusal) as error:
        raise GameFault(f"{what} cannot be sent: {error}") from error


def check_pickles(value: object, what: str) -> None:
    try:
        pickle.loads(pickle.dumps(value))
    except Exception as error:
        raise GameFault(
            f"{what} cannot be pickled, and so cannot reach a worker process: {error}. "
            "Keep functions out of it, and define its classes at the top of a module."
        ) from error


def check_replay(table: Table) -> None:
    replayed = table.replayed()
    if replayed != table.state:
        raise GameFault(
            "After a restart the game would be different. `start` and `evolve` may use only what they are "
            "given: draw at random in `setup` or `decide`, and store what was drawn. States must compare "
            f"with ==, as Structs do.\n  played:   {table.state!r:.600}\n  replayed: {replayed!r:.600}"
        )


def check_summary(table: Table) -> None:
    game, state = table.game, table.state
    for method, kind in (("seats", Seats), ("status", Status), ("result", Result | None)):
        if not isinstance(answer := getattr(game, method)(state), kind):
            raise GameFault(f"`{method}` should return {method.title()}(…), and not {answer!r:.80}.")
    named = list(game.status(state).awaited)
    if result := game.result(state):
        sent(result, "The result", type(result))
        named = [*([] if result.winner is None else [result.winner]), *(result.ranks or ())]
    for seat in named:
        if seat not in game.seats(state).names:
            raise GameFault(f"`status` or `result` names {seat!r}, which is not one of the game's seats.")


def check_shown(table: Table, seat: str | None, secrets: Secrets | None) -> Board:
    """All that a seat, or a watcher, is sent. Returns its board."""
    who = "a watcher" if seat is None else f"seat {seat}"
    view, board = table.view(seat), board_of(table, seat)
    if view is table.state:
        raise GameFault("`view` returns the state itself, so any secret in it would be sent to everyone.")
    shown = {"view": sent(view, f"The view of {who}"), "board": sent(board, f"The board of {who}")}
    sent(board, f"The board of {who}", Board)
    check_pickles(view, f"The view of {who}")
    for phrase in phrases(board):
        if unknown := set(phrase.players.values()).difference(table.game.seats(table.state).names):
            raise GameFault(f"The `players` of {phrase.key} name {min(unknown)!r}, which is not a seat.")
    for move in offered(board):
        sent(move, f"The board's move {move!r}", table.game.move_type)
    record = table.record(**{each: f"Player {each}" for each in sorted(table.taken)})
    if not isinstance(record, str):
        raise GameFault("`record` should return text.")
    if seat is None:
        shown["record"] = record
    for secret in secrets(table.state, seat) if secrets else ():
        for where, value in shown.items():
            if _holds(value, JSON.decode(JSON.encode(secret), object)):
                raise GameFault(f"The secret {secret!r} is in the {where} that {who} gets.")
    return board


def _parts(value: object) -> Iterator[object]:
    yield value
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _parts(child)


def _holds(value: object, secret: object) -> bool:
    """As a value at any depth, or as whole words in a text."""
    if secret in (None, ""):
        return False
    words = re.compile(rf"(?<!\w){re.escape(str(secret))}(?!\w)", re.IGNORECASE)
    return any(
        words.search(part) if isinstance(part, str) else type(part) is type(secret) and part == secret
        for part in _parts(value)
    )
