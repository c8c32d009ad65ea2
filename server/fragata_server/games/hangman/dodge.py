"""Crazy mode: no word is chosen until the end, and each answer keeps the most words possible."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.blob import Blob
from fragata_shared.hangman.letters import BLANK, LETTER_OF, masked
from fragata_shared.hangman.wire import MAX_WORD

#: Words of one length.
Words = NDArray[np.str_]

_CHARACTERS = "".join(map(chr, range(ord(max(LETTER_OF)) + 1)))
#: A pattern's characters times these make a 64-bit key. Counting keys is far quicker than counting strings.
_WEIGHTS = np.random.PCG64(0).random_raw(MAX_WORD)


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
    patterns = _masked(candidates, guessed)
    characters = patterns.view(np.uint32).reshape(len(patterns), -1)
    keys = characters @ _WEIGHTS[: characters.shape[1]]
    distinct, counts = np.unique(keys, return_counts=True)
    tied = patterns[np.isin(keys, distinct[counts == counts.max()])]
    return str(tied[np.strings.count(tied, BLANK).argmax()]), int(counts.max())
