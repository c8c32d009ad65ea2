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

import typer
from msgspec import structs

from fragata.files import reading
from fragata.games.life.choices import Show
from fragata.games.life.output import Output, json_pieces
from fragata.language import translator
from fragata_client.locales import Translator
from fragata_server.games.life import formats
from fragata_server.games.life.fate import Onward
from fragata_server.games.life.opening import Opening, open_board, open_file
from fragata_server.games.life.timeline import Timeline
from fragata_shared.life.wire import Options

MAX_SIDE = 16384
#: The most cells for which earlier boards are kept, to tell exactly when the run settled.
MAX_WATCHED = 4096**2
#: A pipe cannot be read twice, so it is held in memory.
MAX_PIPED = 64 * 2**20
#: Seconds between two looks at Ctrl-C, and before the progress bar appears.
_SLICE, _PATIENCE = 0.2, 0.5


def run(
    file: Path | None,
    options: Options,
    *,
    birth: int | None,
    turns: int,
    show: Show | None,
    out: Path | None,
    as_json: bool,
) -> None:
    t = translator()
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    board, rule, wrap = _open(file, options) if file else open_board(options, MAX_SIDE, seed)
    if birth is not None:
        rule = replace(rule, birth=frozenset({birth}))
    show = "none" if as_json else show or default_show(board.rows, board.cols, saved=out is not None)
    output = Output(out, turns) if out else None
    watched = board.rows * board.cols <= MAX_WATCHED
    timeline = Timeline(board, rule, wrap) if watched else Onward(board, rule, wrap)
    size = {"rows": board.rows, "cols": board.cols}
    del board  # the largest takes 32 MB

    def say(*, cells: bool) -> None:
        line = t("life_run.board", generation=timeline.generation, population=timeline.board.population)
        if fate := timeline.fate:
            line += ". " + t(f"{'fate' if watched else 'life_run'}.{fate.kind}", **structs.asdict(fate))
        print(line)
        if cells:
            sys.stdout.writelines(formats.pieces(timeline.board, rule, wrap, "grid"))
            print(flush=True)

    if not as_json:
        edges = t("edges.wrap" if wrap else "edges.dead").lower()
        heading = t("life_run.start", **size, rule=rule, edges=edges)
        print(heading + ("" if file else t("life_run.seed", seed=seed)), flush=True)

    each, dismissed = show in ("all", "step"), False
    with _interruption() as interrupted, _progress(t, turns, hidden=each) as report:
        batch = 1
        while timeline.generation < turns and not interrupted.is_set():
            if each or (show == "ends" and timeline.generation == 0):
                say(cells=True)
            if dismissed := show == "step" and not _wait_for_key(t):
                break
            stop = output.add_frame(timeline.generation, timeline.board) if output else turns
            began = time.monotonic()
            timeline.seek(min(stop, timeline.generation + batch))
            if not each:
                batch = min(turns, batch * 2) if time.monotonic() - began < _SLICE else max(1, batch // 2)
            report(timeline.generation)

    if output:  # first, so that a closed pipe does not lose it
        output.save(timeline.board, rule, wrap)
    if as_json:
        sys.stdout.writelines(json_pieces(timeline.board, rule, wrap, timeline.generation))
    elif not dismissed:  # else it is already on the screen
        say(cells=show != "none")
    if out and not as_json:
        print(t("life_run.saved", path=out), file=sys.stderr)
    if interrupted.is_set():
        print(t("life_run.stopped", generation=timeline.generation, turns=turns), file=sys.stderr)
        raise typer.Exit(130)


def default_show(rows: int, cols: int, *, saved: bool) -> Show:
    """Boards are shown unasked only where they can be read."""
    if sys.stdout.isatty():
        return "ends" if cols <= shutil.get_terminal_size().columns and rows <= 100 else "none"
    return "last" if max(rows, cols) <= 1024 and not saved else "none"


def _open(path: Path, options: Options) -> Opening:
    with reading(str(path)) as file:
        if file.seekable():
            return open_file(file, options, MAX_SIDE)
        if len(data := file.read(MAX_PIPED + 1)) > MAX_PIPED:
            raise OSError(0, f"a pipe may bring at most {MAX_PIPED // 2**20} MB")
        return open_file(io.BytesIO(data), options, MAX_SIDE)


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
