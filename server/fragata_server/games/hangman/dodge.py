"""Crazy mode: no word is chosen until the end, and each answer keeps the most words possible."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.blob import Blob
from fragata_shared.hangman.letters import BLANK, LETTER_OF, masked

#: Words of one length.
Words = NDArray[np.str_]

_CHARACTERS = "".join(map(chr, range(ord(max(LETTER_OF)) + 1)))


@lru_cache(maxsize=64)
def _of_length(words: Blob, length: int) -> Words:
    return np.array([word for word in words.data.decode().split("\n") if len(word) == length], f"U{length}")


def _masked(words: Words, guessed: str) -> Words:
    shown = np.array([masked(_CHARACTERS, guessed)]).view(np.uint32)
    return shown.take(words.view(np.uint32)).view(words.dtype)


def fitting(words: Blob, pattern: str, guessed: str, used: Collection[str]) -> Words:
    """The unused words that every answer so far is true of."""
    same_length = _of_length(words, len(pattern))
    fits = _masked(same_length, guessed) == pattern
    for word in used:
        place = same_length.searchsorted(word)  # a list is stored sorted
        if place < len(same_length) and same_length[place] == word:
            fits[place] = False
    found: Words = same_length[fits]
    return found


def answer(candidates: Words, guessed: str) -> tuple[str, int]:
    """The pattern that the most candidates give, with their number. A tie reveals the least."""
    patterns = Counter[str](_masked(candidates, guessed).tolist())
    return max(patterns.items(), key=lambda each: (each[1], each[0].count(BLANK)))
