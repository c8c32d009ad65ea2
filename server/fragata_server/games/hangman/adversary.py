"""Crazy mode: no word is chosen until the end, and each answer keeps the most words possible."""

from collections.abc import Collection
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from fragata_game import Blob
from fragata_shared.hangman.letters import BLANK, LETTER_OF, SEPARATORS, masked
from fragata_shared.hangman.wire import MAX_WORD

#: Words of one length, a byte to a character, so that a whole list is masked by one `translate`.
Words = NDArray[np.bytes_]

#: In order, so that words sort alike as text and as bytes. numpy keeps the byte 0 for padding.
_CHARACTERS = "".join(sorted(["\0", BLANK, *SEPARATORS, *LETTER_OF]))
_CODES = {ord(char): code for code, char in enumerate(_CHARACTERS)}
#: A pattern's bytes times these make a 64-bit key. Counting keys is far quicker than counting strings.
_WEIGHTS = np.random.PCG64(0).random_raw(MAX_WORD)


def _encode(text: str) -> bytes:
    return text.translate(_CODES).encode("latin-1")


def _decode(word: bytes) -> str:
    return "".join(_CHARACTERS[code] for code in word)


@lru_cache(maxsize=8)
def _of_length(words: Blob, length: int) -> Words:
    text = "".join(word for word in words.data.decode().split("\n") if len(word) == length)
    return np.frombuffer(_encode(text), f"S{length}")


def _masked(words: Words, guessed: str) -> Words:
    shown = _encode(masked(_CHARACTERS, guessed)).ljust(256)
    return np.frombuffer(words.tobytes().translate(shown), words.dtype)


def fitting(words: Blob, pattern: str, guessed: str, used: Collection[str]) -> Words:
    """The unused words that every answer so far is true of."""
    same_length = _of_length(words, len(pattern))
    fits = _masked(same_length, guessed) == _encode(pattern)
    for word in (_encode(word) for word in used if len(word) == len(pattern)):
        place = same_length.searchsorted(word)  # a list is stored sorted
        if place < len(same_length) and same_length[place] == word:
            fits[place] = False
    return same_length.compress(fits)


def answer(candidates: Words, guessed: str) -> tuple[str, int]:
    """The pattern that the most candidates give, with their number. A tie reveals the least."""
    patterns = _masked(candidates, guessed)
    keys = patterns.view(np.uint8).reshape(len(patterns), -1) @ _WEIGHTS[: patterns.itemsize]
    distinct, counts = np.unique(keys, return_counts=True)
    most = int(counts.max())
    # Sorting: numpy 2.0's table overflows on these keys.
    tied = patterns.compress(np.isin(keys, distinct[counts == most], kind="sort"))
    if len(tied) > most:
        return _decode(tied[np.strings.count(tied, _encode(BLANK)).argmax()]), most
    return _decode(tied[0]), most


def pick(candidates: Words, chance: Random) -> str:
    return _decode(candidates[chance.randrange(len(candidates))])
