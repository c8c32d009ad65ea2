"""One offline run of Life, from opening the board to the result."""

import contextlib
import io
import secrets
import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import BinaryIO, NamedTuple

import typer

from fragata.files import reading
from fragata.games.life.choices import MAX_TURNS, Show
from fragata.games.life.output import Output
from fragata.games.life.worlds import OnBoard, OnPlane, World
from fragata.language import translator
from fragata_client.locales import Translator
from fragata_server.games.life import opening
from fragata_server.games.life.formats import Sketch
from fragata_server.games.life.opening import Opening, PlaneOpening
from fragata_shared.life.wire import Options
from fragata_shared.refusal import Refusal

MAX_SIDE = 16384
#: A pipe cannot be read twice, so it is held in memory.
MAX_PIPED = 64 * 2**20
#: Seconds before the progress bar appears.
_PATIENCE = 0.5


class Start(NamedTuple):
    file: Path | None
    options: Options
    birth: int | None
    endless: bool
    #: Bytes for the plane.
    memory: int


def run(start: Start, *, turns: int, show: Show | None, out: Path | None, as_json: bool) -> None:
    t = translator()
    seed = secrets.randbelow(10**9) if start.options.seed is None else start.options.seed
    world = _open(start, seed)
    if isinstance(world, OnBoard) and turns > MAX_TURNS:
        raise typer.BadParameter(
            f"on a board the most is {MAX_TURNS}; try --edges none", param_hint="--turns"
        )
    asked, saved = show is not None, out is not None
    show = "none" if as_json else show or default_show(*world.size, saved=saved)
    output = Output(out, turns) if out else None

    def say(*, cells: bool, last: bool = False) -> None:
        print(world.status(t, last=last))
        # A pattern on the plane may have grown since it was decided what to show.
        if cells and (
            max(world.size) <= MAX_SIDE if asked else default_show(*world.size, saved=saved) != "none"
        ):
            sys.stdout.writelines(world.pieces("grid"))
            print(flush=True)
        elif cells and asked:
            print(t("life_run.unshown", limit=MAX_SIDE), file=sys.stderr)

    if not as_json:
        print(world.heading(t) + ("" if start.file else t("life_run.seed", seed=seed)), flush=True)

    each, dismissed, shown = show in ("all", "step"), False, -1
    refusal: Refusal | None = None
    with _interruption() as interrupted, _progress(t, turns, hidden=each) as report:
        while world.generation < turns and not interrupted.is_set() and not refusal:
            if world.generation > shown and (each or (show == "ends" and world.generation == 0)):
                say(cells=True)
                shown = world.generation
                if dismissed := show == "step" and not _wait_for_key(t):
                    break
            stop = output.add_frame(world) if output else turns
            try:
                world.advance(world.generation + 1 if each else stop)
            except Refusal as full:  # what it has reached is still worth having
                refusal = full
            report(world.generation)

    if output:  # first, so that a closed pipe does not lose it
        try:
            output.save(world)
        except Refusal as unsaved:
            refusal, out = unsaved, None
    if as_json:
        sys.stdout.writelines(world.json_pieces())
    elif not dismissed:  # else it is already on the screen
        say(cells=show != "none", last=not refusal and not interrupted.is_set())
    sys.stdout.flush()
    if not as_json and (warning := world.warning(t)):
        print(warning, file=sys.stderr)
    if out and not as_json:
        print(t("life_run.saved", path=out), file=sys.stderr)
    if refusal:
        raise refusal
    if interrupted.is_set():
        print(t("life_run.stopped", generation=world.generation, turns=turns), file=sys.stderr)
        raise typer.Exit(130)


def default_show(rows: int, cols: int, *, saved: bool) -> Show:
    """Boards are shown unasked only where they can be read."""
    if sys.stdout.isatty():
        return "ends" if cols <= shutil.get_terminal_size().columns and rows <= 100 else "none"
    return "last" if max(rows, cols) <= 1024 and not saved else "none"


def _open(start: Start, seed: int) -> World:
    if start.file:
        opened = _open_file(start)
    elif start.endless:
        opened = opening.open_plane(start.options, MAX_SIDE, seed)
    else:
        opened = opening.open_board(start.options, MAX_SIDE, seed)
    rule = opened.rule if start.birth is None else replace(opened.rule, birth=frozenset({start.birth}))
    if isinstance(opened, PlaneOpening):
        return OnPlane(opened.pattern, rule, start.memory)
    return OnBoard(opened.board, rule, opened.wrap)


def _open_file(start: Start) -> Opening | PlaneOpening:
    """A file too large for any board opens on the plane, unless it or the flags ask for a board."""
    options = start.options
    with reading(str(start.file)) as file:
        source = _rereadable(file)
        if start.endless:
            return opening.open_file_on_plane(source, options, MAX_SIDE, start.memory, _warn_of_unread)
        try:
            return opening.open_file(source, options, MAX_SIDE, on_read=_warn_of_unread)
        except Refusal as refusal:
            if refusal.cause not in opening.TOO_LARGE or options.edges or options.rows is not None:
                raise
            source.seek(0)
            opened = opening.open_file_on_plane(source, options, MAX_SIDE, start.memory, _warn_of_unread)
            if opened.bounded:
                raise
            return opened


def _warn_of_unread(sketch: Sketch) -> None:
    if sketch.unread:
        print(translator()("life_run.unread", line=sketch.unread), file=sys.stderr)


def _rereadable(file: BinaryIO) -> BinaryIO:
    if file.seekable():
        return file
    if len(data := file.read(MAX_PIPED + 1)) > MAX_PIPED:
        raise OSError(0, f"a pipe may bring at most {MAX_PIPED // 2**20} MB")
    return io.BytesIO(data)


def _wait_for_key(t: Translator) -> bool:
    """False to stop. Without a terminal a line stands for a key, and the run goes on when they run out."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().strip().lower() != "q"
    prompt = t("life_run.key")
    print(prompt, end="", file=sys.stderr, flush=True)
    try:
        return typer.getchar().lower() not in ("q", "\x1b")
    except (EOFError, KeyboardInterrupt):
        return False
    finally:
        print("\r" + " " * len(prompt), end="\r", file=sys.stderr, flush=True)


@contextlib.contextmanager
def _interruption() -> Iterator[Event]:
    """The first Ctrl-C only sets the event, so that the run can end at a whole generation."""
    interrupted = Event()

    def interrupt(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    previous = signal.signal(signal.SIGINT, interrupt)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, previous)


@contextlib.contextmanager
def _progress(t: Translator, turns: int, *, hidden: bool) -> Iterator[Callable[[int], None]]:
    if hidden or not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = t("life.generation"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, began = bar.add_task("", total=turns), time.monotonic()

    def report(generation: int) -> None:
        bar.update(task, completed=generation)
        if time.monotonic() - began > _PATIENCE:
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
