"""Notices when a run comes back to a board that it has shown before."""

from dataclasses import dataclass

import numpy as np

from fragata_server.games.life.board import Board, Words
from fragata_server.games.life.bounded import engine
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Fate

_BLOCK = 4096


@dataclass(eq=False)
class _Anchor:
    generation: int
    board: Board
    #: A word that differed at the last comparison. While it still differs, the boards need no comparing.
    witness: int = 0

    def probe(self) -> tuple[int, int]:
        return self.witness, self.board.words.item(self.witness)

    def matches(self, words: Words) -> bool:
        if words.item(self.witness) != self.board.words.item(self.witness):
            return False
        then, now = self.board.words.reshape(-1), words.reshape(-1)
        for start in range(0, len(now), _BLOCK):
            different = then[start : start + _BLOCK] != now[start : start + _BLOCK]
            if different.any():
                # An empty word is a poor witness: it is soon empty again.
                telling = different & (then[start : start + _BLOCK] != 0)
                self.witness = start + int(np.argmax(telling if telling.any() else different))
                return False
        return True


def fate_of(since: int, period: int, population: int) -> Fate:
    return Fate("cycle" if period > 1 else "still" if population else "extinct", since, period)


class CycleFinder:
    """Runs a board on, holding every generation against a few earlier ones, the anchors.

    The first return to an anchor gives the exact period. Anchors are renewed after 2 generations, 8, 32 and
    so on, so a period is noticed within a few times its own length, and no history has to be kept.
    """

    def __init__(self, generation: int, board: Board, rule: Rule, wrap: bool) -> None:
        self.generation, self.board = generation, board
        #: The first generation, of those that it ran, in which a dead edge kept a cell from being born.
        self.reached_edge: int | None = None
        self._watch_edge = not wrap
        #: Once this is known, `generation - period` had the same board.
        self.period: int | None = None
        self._rule, self._wrap = rule, wrap
        self._growth = 4 if board.words.nbytes <= 1 << 19 else 16
        self._anchors = [_Anchor(generation, board)]

    def anchors(self) -> dict[int, Board]:
        return {anchor.generation: anchor.board for anchor in self._anchors}

    def forget_oldest(self) -> None:
        """Frees a board, at the price of noticing long periods later."""
        oldest = min(anchor.generation for anchor in self._anchors)
        self._anchors = [anchor for anchor in self._anchors if anchor.generation > oldest] or self._anchors

    def run(self, until: int) -> None:
        """Stops early if it finds the period."""
        anchors, cols = list(dict.fromkeys(self._anchors)), self.board.cols
        words, generation, period = self.board.copy_words(), self.generation, None
        while generation < until and not period:
            probes = [anchor.probe() for anchor in anchors]
            if self._watch_edge and engine.spills(words, cols, self._rule):
                self.reached_edge, self._watch_edge = generation + 1, False
            left = until - generation
            generation += engine.advance(words, cols, self._rule, self._wrap, left, probes, self._watch_edge)
            period = next((generation - old.generation for old in anchors if old.matches(words)), None)
        self.generation, self.board, self.period = generation, Board(words, cols), period
        if not period:
            self._renew()

    def _renew(self) -> None:
        new, oldest = _Anchor(self.generation, self.board, self._anchors[0].witness), self._anchors[-1]
        # The last anchor is never due: it starts the next level before it would be.
        while self.generation - oldest.generation >= self._lifetime(len(self._anchors) - 1):
            self._anchors.append(oldest)
        for level, anchor in enumerate(self._anchors):
            if self.generation - anchor.generation >= self._lifetime(level):
                self._anchors[level] = new

    def _lifetime(self, level: int) -> int:
        return int(2 * self._growth**level)


class ForwardRun:
    """A run that only goes forwards, for a board too large to keep a history of.

    Its fate's `since` is a generation that has come round again, which need not be the first to do so.
    """

    def __init__(self, board: Board, rule: Rule, wrap: bool) -> None:
        self.generation, self.board = 0, board
        self.fate: Fate | None = None
        self.reached_edge: int | None = None
        self._rule, self._wrap = rule, wrap
        self._finder: CycleFinder | None = CycleFinder(0, board, rule, wrap)

    def seek(self, generation: int) -> None:
        if finder := self._finder:
            finder.run(generation)
            self.generation, self.board = finder.generation, finder.board
            self.reached_edge = finder.reached_edge
            if finder.period:
                self.fate = fate_of(self.generation - finder.period, finder.period, self.board.population)
                self._finder = None
        if self.fate and (steps := (generation - self.generation) % self.fate.period):
            self.board = engine.step(self.board, self._rule, self._wrap, steps)
        self.generation = generation
