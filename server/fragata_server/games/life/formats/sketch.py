"""What a file says, gathered before the size of the board is known."""

import re

from fragata_server.games.life.board import Board
from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.rule import MAX_SPELLING, Rule, refuse_rule

Pair = tuple[int, int]
#: Top, left, height and width.
Box = tuple[int, int, int, int]


class Sketch:
    """Live cells on an unbounded plane, at one bit each, which never spread wider than `max_side`."""

    def __init__(self, max_side: int, keep_rule: bool = True) -> None:
        self.max_side = max_side
        self.rule: Rule | None = None
        self.wrap = False
        #: The board's rows and columns, where the file fixes them.
        self.size: Pair | None = None
        #: The rows and columns that the pattern claims from cell (0, 0), dead ones included.
        self.frame: Pair | None = None
        #: Where cell (0, 0) goes, counted from the middle of the board.
        self.position: Pair | None = None
        #: What the file calls the pattern, and says of it: lines of plain text, within the limits in `notes`.
        self.name = ""
        #: Whether the name is only a line above the cells, which may be a post's first words.
        self.titled = False
        self.comments: list[str] = []
        #: The line of a further pattern among those comments.
        self.unread: int | None = None
        #: Whether the cells are in the states of a History rule, which marks where life has been.
        self.history = False
        self._keep_rule = keep_rule
        self._rows: dict[int, Pair] = {}  # each row's first column, and its cells from there as bits
        self._box: Box = (0, 0, 0, 0)

    def check(self, rows: int, cols: int, line: int) -> None:
        if max(rows, cols) > self.max_side:
            refuse("file_huge", line=line, limit=self.max_side)

    def check_piece(self, cols: int, line: int) -> None:
        """Before so many cells of a row are unpacked."""
        self.check(1, cols, line)

    def set_rule(self, text: str, line: int) -> None:
        """A rule, perhaps with Golly's suffix for a bounded board, which gives the width first."""
        name, _, suffix = text.partition(":")
        if name.strip().lower().endswith("history"):
            name, self.history = name.strip()[: -len("history")], True
        if name.strip() and self._keep_rule:
            self.rule = Rule.parse(name.strip(), line)
        if not (suffix := "".join(suffix.upper().split())[:MAX_SPELLING]):
            return
        found = re.fullmatch(r"([PT])([0-9]+)(?:,([0-9]+))?", suffix)
        if not found:
            refuse_rule(text, "shifted" if re.match(r"T.*[+-]", suffix) else "topology", line)
        rows, cols = int(found[3] or found[2]), int(found[2])
        if rows and cols:
            self.check(rows, cols, line)
            self.size, self.wrap = (rows, cols), found[1] == "T"
        elif rows or cols:  # endless in one direction only
            refuse_rule(text, "topology", line)

    def add(self, row: int, col: int, bits: int, line: int) -> None:
        """Bring to life the cells of `row` from `col` on, the lowest bit first."""
        if not bits:
            return
        skipped = (bits & -bits).bit_length() - 1
        col, bits = col + skipped, bits >> skipped
        box = (row, col, 1, bits.bit_length())
        self._box = around(self._box, box) if self._rows else box
        self.check(*self._box[2:], line)
        old_col, old_bits = self._rows.get(row, (col, 0))
        first = min(col, old_col)
        self._rows[row] = first, bits << col - first | old_bits << old_col - first

    def extent(self) -> Box:
        """The frame, a mere hint, if it holds every cell and fits a board; else the cells' own box."""
        frame = (0, 0, *(self.frame or (0, 0)))
        fits = max(frame) <= self.max_side and around(frame, self._box) == frame
        return frame if fits else self._box

    def board(self, rows: int, cols: int) -> Board:
        """The cells centred on a board, or where the file put them if it is the file's own board."""
        top, left, height, width = self._box
        if height > rows or width > cols:
            refuse("pattern_fit", height=height, width=width, rows=rows, cols=cols)
        if self.position and self.size == (rows, cols):
            down, across = self.position[0] + rows // 2, self.position[1] + cols // 2
            whole = (0, 0, rows, cols)
            if self._rows and around(whole, (top + down, left + across, height, width)) != whole:
                refuse("pattern_position", rows=rows, cols=cols)
        else:
            extent = self.extent()
            if extent[2] <= rows and extent[3] <= cols:
                top, left, height, width = extent
            down, across = rows // 2 - height // 2 - top, cols // 2 - width // 2 - left
        stride = (cols + 7) // 8
        packed = [bytes(stride)] * rows
        for row, (col, bits) in self._rows.items():
            packed[row + down] = (bits << col + across).to_bytes(stride, "little")
        data = b"".join(packed)
        del packed
        return Board.from_packed(rows, cols, data)


def around(one: Box, other: Box) -> Box:
    top, left = min(one[0], other[0]), min(one[1], other[1])
    bottom, right = max(one[0] + one[2], other[0] + other[2]), max(one[1] + one[3], other[1] + other[3])
    return top, left, bottom - top, right - left


def bits_of(cells: str, alive: str) -> int:
    """A row of symbols, known to be valid, as bits."""
    table = {ord(symbol): "01"[symbol in alive] for symbol in set(cells)}
    return int(cells.translate(table)[::-1] or "0", 2)
