"""What the plane refuses, and how its work is counted."""

from collections.abc import Generator
from typing import NoReturn, TypeVar

from fragata_game import Refusal
from fragata_server.games.life.rule import Rule

#: Bytes that a run may hold, unless it is given another cap.
MEMORY = 256 << 20
#: Work is counted, not timed, so that a run does the same on any machine. A unit is about a microsecond.
SLICE = 20_000

T = TypeVar("T")
#: Yields the work that it has done, wherever it may be put off or dropped.
Work = Generator[float, None, T]


class Full(Exception):
    """An engine has no room for its next step, and still stands where it did."""


def check_rule(rule: Rule) -> None:
    if 0 in rule.birth:
        sentence = (
            "The rule “{rule}” gives birth with no neighbours, which would fill an endless plane at once; "
            "run it on a board with edges."
        )
        raise Refusal("illegal_move", "plane_birth_on_zero", sentence, rule=str(rule))


def refuse_memory(generation: int, memory: int) -> NoReturn:
    sentence = (
        "The pattern stops at generation {generation}: going on needs more than {megabytes} MB of memory."
    )
    raise Refusal(
        "illegal_move", "plane_memory", sentence, generation=str(generation), megabytes=memory >> 20
    )
