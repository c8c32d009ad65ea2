"""What a server and its worker send each other: pickles, each after its length."""

import copyreg
import pickle
import struct
from random import SystemRandom
from typing import Any, NamedTuple

LENGTH = struct.Struct("!Q")

# It has no state to carry over, and refuses to be pickled for that reason.
copyreg.pickle(SystemRandom, lambda _: (SystemRandom, ()))


class Start(NamedTuple):
    #: The values of each game's own settings, by the game's name.
    games: dict[str, dict[str, Any]]
    max_megabytes: int
    max_seconds: float


class Reply(NamedTuple):
    value: Any
    error: Exception | None
    #: Of the processor.
    seconds: float


class JobFailed(Exception):
    """A job raised something other than a `Refusal`. The text is its traceback."""


def framed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data
