"""Run-length encoded patterns, read with numpy in batches of lines."""

import re
from itertools import chain

import numpy as np

from fragata_server.games.life.formats import notes
from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.formats.lines import PIECE, Lines
from fragata_server.games.life.formats.sketch import Sketch
from fragata_shared.text import excerpt

_HEADER = re.compile(r"\s*+x\s*+=", re.IGNORECASE)
_WITHIN = re.compile(r"\bx ?= ?[0-9]++ ?[,;]? ?y ?=", re.IGNORECASE)
_BEFORE_RUNS = re.compile(r".*?[^=\s]\s++(?=[\w.]*+[$!]|[0-9b]*+o[0-9bo]*+(?:\s|$))")
_RUNS = re.compile(r"\s*+(?=.*o)(?=.*[$!])[0-9bo$]{3,}+!?")
_FIELDS = re.compile(
    r"x ?= ?(?P<cols>-?[0-9]+) ?[,;]? ?y ?= ?(?P<rows>-?[0-9]+) ?[,;]? ?(?:rule ?= ?(?P<rule>.*?)[,;]?)?",
    re.IGNORECASE,
)
_USUAL = str.maketrans("", "", "0123456789bo$")
_STATES = re.compile(r"[p-y]?[B-X]|[p-y]A")
_STRANGER = re.compile(r"[^0-9boxyz.A$]")
#: A History rule's odd states are alive. Its sixth is a wall, which no two-state rule can stand for.
_HISTORY = str.maketrans("BCDE", ".A.A")
_MAX_HEADER = 1000
_MAX_DIGITS = 9
_LONG_GAP = 512


def is_bare(head: list[str]) -> bool:
    """Whether these first lines are RLE that has no header."""
    body, end, _ = "".join("".join(head).split())[:PIECE].partition("!")
    letters = set(body) - set("0123456789")
    # A row of nothing but `o` is plaintext.
    return "o" in letters and letters <= set("bo$") and bool(end or set(body) != {"o"})


def is_runs(text: str) -> bool:
    """Whether this line is plainly RLE, rather than words."""
    return bool(_RUNS.fullmatch(text))


def find_header(text: str) -> re.Match[str] | None:
    """A header may follow some words, when a chat has joined the lines."""
    return _HEADER.match(text) or (
        None if text.startswith(("#", "!")) else _WITHIN.search(text, 0, _MAX_HEADER)
    )


def read(lines: Lines, sketch: Sketch) -> None:
    runs = _Runs(sketch)
    for number, line in lines:
        if line.lstrip().startswith("#"):
            notes.read_comment(number, line, sketch)
            continue
        text = line
        if _HEADER.match(line):
            if sketch.frame is not None:
                refuse("file_second", line=number)
            text = _read_header(number, line.lstrip(), sketch)
        body, end, after = text.partition("!")
        runs.feed(number, "".join(body.split()))
        if end:
            read_after(chain([(number, after)], lines), sketch)
            break
    if count := runs.flush():
        refuse("file_line", line=runs.line, text=count, format="RLE")


def read_after(lines: Lines, sketch: Sketch) -> None:
    """Words after a pattern's end are comments. More cells are refused, unless words have introduced them.

    Published patterns do quote others in such a comment.
    """
    introduced = named = False
    for number, line in lines:
        text = line.lstrip()
        if text.startswith(("#", "!")):
            named |= not introduced and text.startswith(("#N", "#CXRLE"))  # as another file begins
            introduced = True
            notes.read_comment(number, text, sketch)
        else:
            if _WITHIN.search(text, 0, _MAX_HEADER) or is_runs(text):
                if named or not introduced:
                    refuse("file_second", line=number)
                sketch.unread = sketch.unread or number
            introduced |= bool(text)
            notes.read_remark(number, text, sketch)


def _read_header(number: int, line: str, sketch: Sketch) -> str:
    """Gives back the runs, if they are on the same line."""
    joined = _BEFORE_RUNS.match(line, 0, _MAX_HEADER)
    text = joined[0] if joined else line
    found = _FIELDS.fullmatch(" ".join(text.split())) if len(text) < _MAX_HEADER else None
    if not found:
        refuse("file_line", line=number, text=excerpt(text), format="RLE")
    sketch.set_rule(found["rule"] or "", number)
    sketch.frame = max(0, int(found["rows"])), max(0, int(found["cols"]))
    return line[len(text) :]


class _Runs:
    """The pen: where the next run starts, and the text that is waiting to be drawn."""

    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.row = self.col = self.length = 0
        self.line = 1
        self.batch: list[tuple[int, str]] = []

    def feed(self, number: int, text: str) -> None:
        if text:
            self.batch.append((number, text))
            self.line = number
            self.length += len(text)
        if self.length >= PIECE:
            self.flush()

    def flush(self) -> str:
        """Draw the batch. A count at its end waits for its cell, and is returned."""
        text = "".join(text for _, text in self.batch)
        whole = text.rstrip("0123456789")
        count = text[len(whole) :]
        if len(count) > _MAX_DIGITS:
            refuse("file_huge", line=self.line, limit=self.sketch.max_side)
        if whole:
            self._draw(whole.translate(_HISTORY) if self.sketch.history else whole)
        self.batch, self.length = [(self.line, count)], len(count)
        return count

    def _draw(self, text: str) -> None:
        ends = np.cumsum([len(text) for _, text in self.batch])

        def line_at(index: int) -> int:
            return self.batch[int(np.searchsorted(ends, index, "right"))][0]

        odd = text.translate(_USUAL)
        if odd and (found := _STATES.search(text)):
            refuse("file_states", line=line_at(found.start()), text=found[0])
        if odd and (found := _STRANGER.search(text)):
            refuse("file_symbol", line=line_at(found.start()), text=excerpt(found[0]) or ascii(found[0]))

        codes = np.frombuffer(text.encode(), np.uint8)
        at = np.flatnonzero((codes < ord("0")) | (codes > ord("9")))
        digits = np.diff(at, prepend=-1) - 1
        if digits.max() > _MAX_DIGITS:
            refuse("file_huge", line=line_at(int(at[digits.argmax()])), limit=self.sketch.max_side)
        counts = np.zeros(len(at), np.int64)
        for place in range(int(digits.max())):
            counts += (codes[at - 1 - place].astype(np.int64) - ord("0")) * (digits > place) * 10**place
        counts = np.maximum(counts, 1)

        symbols = codes[at]
        breaks = symbols == ord("$")
        rows = self.row + np.cumsum(counts * breaks)
        travelled = self.col + np.cumsum(counts * ~breaks)
        rights = travelled - np.maximum.accumulate(travelled * breaks)
        self.row, self.col = int(rows[-1]), int(rights[-1])

        alive = ~breaks & (symbols != ord("b")) & (symbols != ord("."))
        live = np.flatnonzero(alive)
        # A row comes in several pieces if it has long gaps, which on the plane can be most of it.
        apart = (np.diff(rows[live]) > 0) | (np.diff(rights[live]) - counts[live[1:]] > _LONG_GAP)
        for runs in np.split(live, np.flatnonzero(apart) + 1) if len(live) else ():
            first, last = runs[0], runs[-1]
            left, line = int(rights[first] - counts[first]), line_at(int(at[last]))
            self.sketch.check_piece(int(rights[last]) - left, line)
            cells = np.repeat(alive[first : last + 1], counts[first : last + 1])
            bits = int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")
            self.sketch.add(int(rows[first]), left, bits, line)
