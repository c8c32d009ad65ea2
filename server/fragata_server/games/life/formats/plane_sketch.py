"""What a file says, gathered for the endless plane."""

import numpy as np

from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.formats.sketch import Sketch
from fragata_server.games.life.plane import MEMORY, Pattern
from fragata_server.games.life.plane.tree import LEAF_LEVEL, SIDE, group

#: Bytes that it takes to make a pattern: for a piece of a row, for 32 cells of it, and for a tile.
_PIECE, _WORD, _TILE = 250, 80, 500


class PlaneSketch(Sketch):
    """Its limit is memory, not extent. `max_side` only says how long the file may be."""

    def __init__(self, max_side: int, keep_rule: bool = True, memory: int = MEMORY) -> None:
        super().__init__(max_side, keep_rule)
        self.memory = memory
        #: Cells that came as a tree, and are never listed.
        self.tree: Pattern | None = None
        self._pieces: list[tuple[int, int, bytes]] = []
        self._spent = self._line = 0

    def check(self, rows: int, cols: int, line: int) -> None:
        pass

    def check_piece(self, cols: int, line: int) -> None:
        self._afford(self._spent + cols // SIDE * _WORD, line)

    def add(self, row: int, col: int, bits: int, line: int) -> None:
        if bits:
            bits <<= col % SIDE
            words = -(-bits.bit_length() // SIDE)
            self._spent, self._line = self._spent + _PIECE + words * _WORD, line
            self._afford(self._spent, line)
            self._pieces.append((row, col // SIDE, bits.to_bytes(4 * words, "little")))

    def pattern(self) -> Pattern:
        """The cells at the file's own coordinates, as in Golly."""
        return (self.tree or self._listed()).moved(*self.position or (0, 0))

    def _listed(self) -> Pattern:
        if not self._pieces:
            return Pattern.from_cells()
        tops, lefts, pieces = zip(*self._pieces, strict=True)
        kind = object if max(map(abs, tops + lefts)) >> 60 else np.int64
        lengths = np.array([len(piece) // 4 for piece in pieces])
        words = np.frombuffer(b"".join(pieces), "<u4")
        piece = np.arange(len(pieces)).repeat(lengths)[live := np.flatnonzero(words)]
        rows = np.array(tops, kind)[piece]
        places = np.array(lefts, kind)[piece] + (live - (lengths.cumsum() - lengths)[piece])
        self._afford(len(group(rows >> LEAF_LEVEL, places)[0]) * _TILE, self._line)
        return Pattern.from_words(rows, places, words[live])

    def _afford(self, size: int, line: int) -> None:
        if size > self.memory:
            refuse("file_memory", line=line, megabytes=self.memory >> 20)
