"""Options, moves and views. The cells travel apart, in frames."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from fragata_shared.messages import Digits

Edges = Literal["dead", "wrap", "none"]
PatternKind = Literal["still", "oscillator", "spaceship", "gun", "methuselah", "growth"]
ChangeKind = Literal["draw", "rule", "reset", "load"]
Cell = tuple[int, int]
MAX_DRAWN = 20_000
Cells = Annotated[tuple[Cell, ...], Meta(max_length=MAX_DRAWN)]
RuleText = Annotated[str, Meta(max_length=100)]

SEAT = "driver"
#: On a board, and on the plane.
MAX_SPEED, MAX_PLANE_SPEED = 1_000_000, 2**50
MAX_JUMP, MAX_PLANE_GENERATION = 2**40, 10**18
#: Generations a second.
Speed = Annotated[float, Meta(ge=0.1, le=MAX_PLANE_SPEED)]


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
    #: Puts a pattern on the plane, unless these options, its file or its rule call for a board.
    endless: bool = False

    def __post_init__(self) -> None:
        if sum(source is not None for source in (self.pattern, self.file, self.library)) > 1:
            raise ValueError("give only one of `pattern`, `file` and `library`")


class Drawing(Struct, frozen=True, forbid_unknown_fields=True):
    alive: Cells = ()
    dead: Cells = ()
    #: On the plane, the row and column that the cells are counted from.
    origin: tuple[Digits, Digits] = ("0", "0")


class Rerun(Struct, frozen=True, forbid_unknown_fields=True):
    """Back to the original, and then some turns: running, a step at a time, or straight to the last."""

    turns: Annotated[int, Meta(ge=0, le=2**40)]
    show: Literal["all", "step", "last"] = "all"
    #: By default, the present rule and the last speed.
    rule: RuleText | None = None
    speed: Speed | None = None


class Move(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Exactly one field, except that `turns` or `until` goes with `run`."""

    run: Speed | None = None
    turns: Annotated[int, Meta(ge=1, le=2**40)] | None = None
    pause: Literal[True] | None = None
    #: Backwards if it is negative.
    step: Annotated[int, Meta(ge=-(2**40), le=2**40)] | None = None
    goto: Annotated[int, Meta(ge=0, le=MAX_PLANE_GENERATION)] | Digits | None = None
    reset: Literal[True] | None = None
    rule: RuleText | None = None
    draw: Drawing | None = None
    #: A new original board, in place of everything so far.
    load: Options | None = None
    #: The generation at which a run stops.
    until: Annotated[int, Meta(ge=1, le=2**50)] | None = None
    rerun: Rerun | None = None
    undo: Literal[True] | None = None
    redo: Literal[True] | None = None
    #: Starts again from the original board, on the plane.
    edges: Literal["none"] | None = None

    def __post_init__(self) -> None:
        given = {name for name, value in structs.asdict(self).items() if value is not None}
        if len(given - {"turns", "until"}) != 1 or len(given) > 1 + ("run" in given):
            raise ValueError(
                "a move is one of run, pause, step, goto, reset, rerun, rule, draw, load, edges, undo, redo"
            )


class Fate(Struct, frozen=True, omit_defaults=True):
    """From generation `since` the board is empty, unchanging, or repeats every `period` generations."""

    kind: Literal["extinct", "still", "cycle", "spaceship"]
    since: int
    period: int
    #: Of a spaceship, which repeats somewhere else: such as c/4, and se for south-east.
    speed: str = ""
    direction: str = ""


class View(Struct, frozen=True):
    #: It comes first, so that it is what a client which knows no plane names when it refuses the view.
    edges: Edges
    #: None on the plane.
    rows: int | None
    cols: int | None
    rule: str
    generation: int
    #: Rounded from 2⁶³ on: see `exact`.
    population: int | float
    running: bool
    #: Generations a second, of this run or the last.
    speed: float
    #: The furthest generation that has been run: the end of the timeline.
    reached: int
    fate: Fate | None
    #: Up to about 100 of (generation, population), over the whole timeline.
    chart: list[tuple[int, int | float]]
    #: The generation at which a run of some turns ends. It stays until the board goes beyond it.
    goal: int | None = None
    #: The generation of the last drawing or change of rule. An edit before it discards it.
    last_edit: int = 0
    #: What `undo` would take back, and `redo` bring back.
    undo: ChangeKind | None = None
    redo: ChangeKind | None = None
    #: With dead edges, the first generation at which the edge kept a cell from being born.
    reached_edge: int | None = None
    #: On the plane, the top, left, bottom and right of the live cells: in decimal if past 2⁵³.
    bounds: list[int | str] | None = None
    #: In decimal, whichever of generation, population, reached and the fate's since are past 2⁵³.
    exact: dict[str, str] = {}
    #: The megabytes that the pattern would outgrow, if that has stopped the run.
    outgrown: int | None = None
    #: What the pattern's file calls it and says of it, or else its id in the library.
    name: str = ""
    comments: tuple[str, ...] = ()
    library: str = ""


class LibraryPattern(Struct, frozen=True):
    id: str
    kind: PatternKind
    rows: int
    cols: int
    cells: list[Cell]


class Stamp(Struct, frozen=True):
    """The live cells of a room's options, counted from the corner of the box that holds them."""

    rows: int
    cols: int
    cells: list[Cell]
    rule: str


class Library(Struct, frozen=True):
    """The answer of `GET /api/games/life`."""

    patterns: list[LibraryPattern]
    #: The well-known rules: their spelling by their name.
    rules: dict[str, str]
    #: The most rows or columns that a room's board may have on this server.
    max_side: int
    #: Whether this server has the plane. Older ones do not.
    endless: bool = False
