"""The board that a run starts from: random, from a file, or from the library."""

import io
from collections.abc import Callable
from typing import BinaryIO, NamedTuple

from fragata_game import Refusal
from fragata_server.games.life import formats, patterns
from fragata_server.games.life.board import Board
from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.plane import MEMORY, Bounds, Pattern
from fragata_server.games.life.rule import LIFE, Rule
from fragata_shared.life.wire import MAX_DRAWN, Options, Stamp

SIDE = 10
DENSITY = 0.35
MARGIN = 16
MAX_SEED = 2**64 - 1
#: The refusals of a file that is too large for a board, and may still open on the plane.
TOO_LARGE = ("file_huge", "file_tree")

#: Called with all that a file said, once it has been read.
OnRead = Callable[[formats.Sketch], None]


class Opening(NamedTuple):
    board: Board
    rule: Rule
    wrap: bool


class PlaneOpening(NamedTuple):
    pattern: Pattern
    rule: Rule
    #: Whether the file asked for a board with edges, which the plane leaves out.
    bounded: bool = False


def file_of(options: Options) -> tuple[bytes | None, int]:
    """The pattern that the options give, if any, and the margin that it wants on a board."""
    text, margin = (options.pattern, MARGIN) if options.library is None else patterns.find(options.library)
    return options.file if text is None else text.encode(errors="replace"), margin


def open_board(options: Options, max_side: int, seed: int) -> Opening:
    """`seed` is used if the options have none."""
    data, margin = file_of(options)
    if data is not None:
        return open_file(io.BytesIO(data), options, max_side, margin)

    rule = LIFE if options.rule is None else Rule.parse(options.rule)
    rows, cols = _size(options, (SIDE, SIDE), max_side)
    density = DENSITY if options.density is None else options.density
    if not 0 <= density <= 1:
        refuse("board_density", density=f"{density:g}")
    if options.seed is not None and abs(seed := options.seed) > MAX_SEED:
        refuse("board_seed", limit=str(MAX_SEED))
    return Opening(Board.random(rows, cols, density, seed % (MAX_SEED + 1)), rule, options.edges == "wrap")


def open_file(
    file: BinaryIO, options: Options, max_side: int, margin: int = MARGIN, on_read: OnRead | None = None
) -> Opening:
    """What the options say beats what the file says. `file` must be seekable."""
    rule = None if options.rule is None else Rule.parse(options.rule)
    sketch = formats.read(file, max_side, keep_rule=rule is None)
    if on_read:
        on_read(sketch)
    return on_board(sketch, options, rule, max_side, margin)


def on_board(
    sketch: formats.Sketch, options: Options, rule: Rule | None, max_side: int, margin: int
) -> Opening:
    height, width = sketch.extent()[2:]
    margin = max(margin, height // 4, width // 4)
    roomy = min(height + 2 * margin, max_side), min(width + 2 * margin, max_side)
    board = sketch.board(*_size(options, sketch.size or roomy, max_side))
    wrap = sketch.wrap if options.edges is None else options.edges == "wrap"
    return Opening(board, rule or sketch.rule or LIFE, wrap)


def open_plane(options: Options, max_side: int, seed: int, memory: int = MEMORY) -> PlaneOpening:
    """As `open_board`. A random board, of at most `max_side` a side, has its first cell at (0, 0)."""
    data, _ = file_of(options)
    if data is not None:
        return open_file_on_plane(io.BytesIO(data), options, max_side, memory)
    board, rule, _ = open_board(options, max_side, seed)
    return PlaneOpening(Pattern.from_board(board), rule)


def open_file_on_plane(
    file: BinaryIO, options: Options, max_side: int, memory: int = MEMORY, on_read: OnRead | None = None
) -> PlaneOpening:
    """The cells keep the file's coordinates. `max_side` limits only the length of the file."""
    rule = None if options.rule is None else Rule.parse(options.rule)
    sketch = formats.read_into(formats.PlaneSketch(max_side, rule is None, memory), file)
    if on_read:
        on_read(sketch)
    return PlaneOpening(sketch.pattern(), rule or sketch.rule or LIFE, sketch.size is not None)


def stamp_of(options: Options, max_side: int, memory: int) -> Stamp:
    """For a client to place with one drawing."""
    pattern, rule, _ = open_plane(options, max_side, 0, memory)
    box = pattern.bounds or Bounds(0, 0, 0, 0)
    if pattern.population > MAX_DRAWN or max(box.rows, box.cols) > max_side:
        message = (
            "A pattern that is added to a board has at most {count} live cells, in {side} rows and columns."
        )
        raise Refusal("bad_message", "too_large_to_stamp", message, count=MAX_DRAWN, side=max_side)
    return Stamp(box.rows, box.cols, pattern.moved(-box.top, -box.left).cells(), str(rule))


def _size(options: Options, default: tuple[int, int], max_side: int) -> tuple[int, int]:
    rows = default[0] if options.rows is None else options.rows
    cols = default[1] if options.cols is None else options.cols
    if not (1 <= rows <= max_side and 1 <= cols <= max_side):
        refuse("board_size", rows=str(rows), cols=str(cols), limit=max_side)
    return rows, cols
