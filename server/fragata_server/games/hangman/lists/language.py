"""Tells Spanish words from English ones, by how often each has every run of two and three letters."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import log

from fragata_shared.hangman.wire import Language


def _runs(words: Iterable[str]) -> Iterator[str]:
    for word in words:
        spaced = f" {word} "
        yield from (spaced[at : at + size] for size in (1, 2, 3) for at in range(len(spaced) - size + 1))


def likeliest(words: Iterable[str], samples: Mapping[Language, Iterable[str]]) -> Language:
    runs = list(_runs(words))

    def likelihood(language: Language) -> float:
        counts = Counter(_runs(samples[language]))
        total = counts.total()
        return sum(log((counts[run] + 0.5) / total) for run in runs)

    return max(samples, key=likelihood)
