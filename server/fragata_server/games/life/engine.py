"""Steps a board: with numpy, or with the numba kernel once there is enough work to pay for loading it."""

import contextlib
import threading
from collections.abc import Callable, Sequence

import numpy as np

from fragata_server.games.life.board import Board, Words
from fragata_server.games.life.rule import Rule
from fragata_server.games.life.strips import strips_for

#: Work is counted in words stepped. This is about two seconds of numpy, and loading takes about as long.
WORK_BEFORE_LOADING = 200_000_000
#: What a generation costs numpy however small the board is.
_OVERHEAD = 2_000
#: The most work in one call, so that Ctrl-C is heard soon: the kernel cannot be interrupted.
_WORK_A_CALL = 20_000_000


class _Loader:
    def __init__(self) -> None:
        self.kernel: Callable[..., int] | None = None
        self.allowed = True
        self.in_background = False
        self.work = 0
        self.lock = threading.Lock()


_loader = _Loader()


def allow_loading(allowed: bool) -> None:
    """Whether a long run may load numba, which stalls other threads. A loaded kernel stays in use."""
    _loader.allowed = allowed


def load_in_background() -> None:
    """For a server: boards go on with numpy while numba loads, which takes seconds."""
    _loader.in_background = True


def load_kernel() -> bool:
    """Loads numba now, even where runs may not. False if the `fast` extra is missing or does not work."""
    with _loader.lock, contextlib.suppress(ImportError, OSError, MemoryError):
        _loader.allowed = False
        from fragata_server.games.life import kernel

        # numba leaves some of its importing to the first call.
        word = np.zeros((1, 1), np.uint64)
        kernel.advance(word, 1, 0, 0, False, 1, np.zeros(1, np.int64), word[0])
        _loader.kernel = kernel.advance
    return _loader.kernel is not None


def work(words: Words) -> int:
    """What one generation costs."""
    return words.size + _OVERHEAD


def step(board: Board, rule: Rule, wrap: bool, generations: int = 1) -> Board:
    if generations < 0:
        raise ValueError("a board cannot be stepped backwards")
    words = board.copy_words()
    while generations:
        generations -= advance(words, board.cols, rule, wrap, generations)
    return Board(words, board.cols)


def advance(
    words: Words, cols: int, rule: Rule, wrap: bool, generations: int, probes: Sequence[tuple[int, int]] = ()
) -> int:
    """Steps `words` in place by at least one and at most `generations`, and says by how many.

    A probe is the flat index of a word and a value. It stops the run as soon as that word has that value.
    """
    each = work(words)
    if _loader.allowed and _loader.work + each * generations >= WORK_BEFORE_LOADING:
        if _loader.in_background:
            _loader.allowed = False
            threading.Thread(target=load_kernel, daemon=True).start()
        else:
            load_kernel()
    generations = min(generations, max(1, _WORK_A_CALL // each))
    if _loader.kernel:
        birth, survive = (sum(1 << count for count in counts) for counts in (rule.birth, rule.survive))
        places = np.array([place for place, _ in probes], np.int64)
        values = np.array([value for _, value in probes], np.uint64)
        return _loader.kernel(words, cols, birth, survive, wrap, generations, places, values)
    strips = strips_for(words.shape[1], cols, rule, wrap)
    for generation in range(generations):
        strips.step(words)
        _loader.work += each
        if any(words.item(place) == value for place, value in probes):
            return generation + 1
    return generations
