"""Steps a board: with numpy, or with the numba kernel once there is enough work to pay for loading it."""

from collections.abc import Callable, Sequence

import numpy as np

from fragata_server.games.life.board import Board, Words
from fragata_server.games.life.bounded.strips import strips_for
from fragata_server.games.life.jit_loading import Loader
from fragata_server.games.life.rule import Rule

#: Work is counted in words stepped. This is about two seconds of numpy, and loading takes about as long.
WORK_BEFORE_LOADING = 200_000_000
#: What a generation costs numpy however small the board is.
_OVERHEAD = 2_000
#: The most work in one call, so that Ctrl-C is heard soon: the kernel cannot be interrupted.
_WORK_A_CALL = 20_000_000


def _load() -> Callable[..., int]:
    from fragata_server.games.life.bounded import kernel

    # numba leaves some of its importing to the first call.
    word = np.zeros((1, 1), np.uint64)
    kernel.advance(word, 1, 0, 0, False, 1, np.zeros(1, np.int64), word[0], 0)
    return kernel.advance


_loader = Loader(_load)


def load_kernel() -> bool:
    """Loads numba now, even where runs may not. False if the `fast` extra is missing or does not work."""
    return _loader.load()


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
    words: Words,
    cols: int,
    rule: Rule,
    wrap: bool,
    generations: int,
    probes: Sequence[tuple[int, int]] = (),
    watch_edge: bool = False,
) -> int:
    """Steps `words` in place by at least one and at most `generations`, and says by how many.

    A probe is the flat index of a word and a value. It stops the run as soon as that word has that value.
    With `watch_edge`, so does a board that `spills`.
    """
    each = work(words)
    if _loader.work + each * generations >= WORK_BEFORE_LOADING:
        _loader.request()
    generations = min(generations, max(1, _WORK_A_CALL // each))
    if _loader.kernel:
        edge_births = rule.bits[0] & 0b1110 if watch_edge else 0
        places = np.array([place for place, _ in probes], np.int64)
        values = np.array([value for _, value in probes], np.uint64)
        return _loader.kernel(words, cols, *rule.bits, wrap, generations, places, values, edge_births)
    strips = strips_for(words.shape[1], cols, rule, wrap)
    for generation in range(generations):
        strips.step(words)
        _loader.work += each
        if any(words.item(place) == value for place, value in probes) or (
            watch_edge and spills(words, cols, rule)
        ):
            return generation + 1
    return generations


def spills(words: Words, cols: int, rule: Rule) -> bool:
    """Whether a cell beyond the edge would be born in the next generation, if there were no edge."""
    if 0 in rule.birth:
        return True
    # Each side as the bits of one number. A cell just outside has three neighbours there, and no others.
    sides = [words[:, 0].tobytes(), words[:, -1].tobytes()]
    for band, bit in ((words[0], 0), (words[-1], (cols - 1) % 64)):
        if np.count_nonzero(column := band & np.uint64(1 << bit)):
            sides.append(np.packbits(column != 0, bitorder="little").tobytes())
    a = int.from_bytes(b"\0".join(sides), "little")
    b, c = a << 1, a << 2
    odd, several = a ^ b ^ c, a & b | c & (a | b)
    by_count = {1: odd & ~several, 2: several & ~odd, 3: odd & several}
    return any(by_count.get(count) for count in rule.birth)
