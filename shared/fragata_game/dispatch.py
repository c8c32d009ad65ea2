"""How signals reach a game. The server's rooms and the test kit both go through here."""

from collections.abc import Sequence
from functools import reduce
from random import Random
from typing import Any

from msgspec import Struct

from fragata_game.game import AnyGame
from fragata_game.signals import Abandoned, Resigned, Sat, Signal, Started, Stood, TimeUp
from fragata_game.status import Seats
from fragata_shared.refusal import Refusal


class GameFault(Exception):
    """A game broke the rules of its interface."""


def not_started() -> Refusal:
    return Refusal("not_your_turn", "not_started", "The game has not started yet.")


def not_seated() -> Refusal:
    return Refusal("not_seated", "not_seated", "You have no seat in this room.")


def needs_setting_up(game: AnyGame, given: Any) -> bool:
    """A rematch or a quick match may give options in place of a setup, so as to be dealt anew."""
    return game.setup_type not in (None, game.options_type) and type(given) is game.options_type


def may_play(seats: Seats, started: bool) -> bool:
    """Whether moves and resignations reach the game."""
    return started or seats.kind == "shared"


def may_stand(seats: Seats, started: bool) -> bool:
    return seats.drop_in or not started


def standing_up(seats: Seats, started: bool, seat: str) -> Stood:
    if not may_stand(seats, started):
        raise Refusal(
            "illegal_move", "already_started", "The game has started: you can resign, but not stand."
        )
    return Stood(seat)


def sitting_down(seats: Seats, started: bool, taken: set[str], seat: str) -> list[Signal]:
    """`taken` holds the seats that were occupied before."""
    fills = seat not in taken and len(taken) + 1 == len(seats.names)
    return [Sat(seat), Started()] if fills and not started and seats.kind != "party" else [Sat(seat)]


def respond(game: AnyGame, state: Any, signals: Sequence[Signal], chance: Random, now: float) -> list[Any]:
    """The game's events for these signals, one after another."""
    events: list[Any] = []
    for signal in signals:
        try:
            answer = game.decide(reduce(game.evolve, events, state), signal, chance, now)
        except Refusal as refusal:
            if isinstance(signal, TimeUp):
                raise GameFault(f"{game.name} refused its own deadline") from refusal
            raise
        if isinstance(answer, Struct | Refusal):
            raise GameFault(f"`decide` returned {answer!r:.80}: return a list of events, or raise a refusal")
        if answer:
            events += answer
        elif isinstance(signal, TimeUp):
            raise GameFault(f"{game.name} returned no events for its own deadline")
        elif isinstance(signal, Resigned | Abandoned):
            raise Refusal("illegal_move", "cannot_resign", "This game cannot be given up.")
    return events
