"""Options, moves and views. The cells travel apart, in frames."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

Edges = Literal["dead", "wrap"]
PatternKind = Literal["still", "oscillator", "spaceship", "gun", "methuselah", "growth"]
Cell = tuple[int, int]
Cells = Annotated[tuple[Cell, ...], Meta(max_length=20_000)]
RuleText = Annotated[str, Meta(max_length=100)]

SEAT = "driver"
MAX_SPEED = 1_000_000


class Options(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A board: random, unless one of `pattern`, `file` and `library` gives it."""

    rows: int | None = None
    cols: int | None = None
    density: float | None = None
    seed: int | None = None
    rule: RuleText | None = None
    edges: Edges | None = None
    #: A file's text.
    pattern: str | None = None
    #: A file as it is on disk, which may be gzipped or in another encoding. Base64 in JSON.
    file: bytes | None = None
    #: The id of a pattern in the library.
    library: str | None = None

    def __post_init__(self) -> None:
        if sum(source is not None for source in (self.pattern, self.file, self.library)) > 1:
            raise ValueError("give only one of `pattern`, `file` and `library`")


class Drawing(Struct, frozen=True, forbid_unknown_fields=True):
    alive: Cells = ()
    dead: Cells = ()


class Move(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Exactly one field, except that `turns` goes with `run`."""

    #: Generations a second.
    run: Annotated[float, Meta(ge=0.1, le=MAX_SPEED)] | None = None
    turns: Annotated[int, Meta(ge=1, le=2**40)] | None = None
    pause: Literal[True] | None = None
    #: Backwards if it is negative.
    step: Annotated[int, Meta(ge=-(2**40), le=2**40)] | None = None
    goto: Annotated[int, Meta(ge=0, le=2**40)] | None = None
    reset: Literal[True] | None = None
    rule: RuleText | None = None
    draw: Drawing | None = None
    #: A new original board, in place of everything so far.
    load: Options | None = None

    def __post_init__(self) -> None:
        given = {name for name, value in structs.asdict(self).items() if value is not None}
        if given != {"run", "turns"} and (len(given) != 1 or given == {"turns"}):
            raise ValueError("a move is one of run, pause, step, goto, reset, rule, draw and load")


class Fate(Struct, frozen=True):
    """From generation `since` the board is empty, unchanging, or repeats every `period` generations."""

    kind: Literal["extinct", "still", "cycle"]
    since: int
    period: int


class View(Struct, frozen=True):
    rows: int
    cols: int
    rule: str
    edges: Edges
    generation: int
    population: int
    running: bool
    #: Generations a second, of this run or the last.
    speed: float
    #: The furthest generation that has been run: the end of the timeline.
    reached: int
    fate: Fate | None
    #: Up to about 100 of (generation, population), over the whole timeline.
    chart: list[tuple[int, int]]


class LibraryPattern(Struct, frozen=True):
    id: str
    kind: PatternKind
    rows: int
    cols: int
    cells: list[Cell]


class Library(Struct, frozen=True):
    """The answer of `GET /api/games/life`."""

    patterns: list[LibraryPattern]
    #: The well-known rules: their spelling by their name.
    rules: dict[str, str]
    #: The most rows or columns that a room's board may have on this server.
    max_side: int
