"""What a timeline remembers of the generations already run, in bounded memory."""

from fragata_server.games.life.board import Board

HISTORY_BYTES = 64 << 20
CHART_POINTS = 100
_MOST_SNAPSHOTS = 512
_CLOSEST = 64
#: The part of the memory that is left for the boards that the lookout holds.
_ANCHORS = 10


class Snapshots:
    """The board at every multiple of `spacing`, which doubles whenever there are too many."""

    def __init__(self, like: Board) -> None:
        self.boards: dict[int, Board] = {}
        self.spacing = _CLOSEST
        self._most = min(_MOST_SNAPSHOTS, max(0, HISTORY_BYTES // like.words.nbytes - _ANCHORS))

    def offer(self, generation: int, board: Board) -> None:
        # Generation 0 is a multiple of every spacing, so it could never be thinned out.
        if generation and generation % self.spacing == 0:
            self.boards[generation] = board
        while len(self.boards) > self._most:
            self.spacing *= 2
            self.boards = {at: kept for at, kept in self.boards.items() if at % self.spacing == 0}

    def forget_from(self, generation: int) -> None:
        self.boards = {at: kept for at, kept in self.boards.items() if at < generation}
        while self.spacing > _CLOSEST and generation // self.spacing < self._most // 4:
            self.spacing //= 2


def chart_stride(reached: int) -> int:
    """A power of two, so that the samples of a short run are still evenly spread in a longer one."""
    return 1 << (reached // CHART_POINTS).bit_length()


class Census:
    """Populations for the chart."""

    def __init__(self) -> None:
        self.counts: dict[int, int] = {}

    def add(self, generation: int, population: int, reached: int) -> None:
        self.counts[generation] = population
        if len(self.counts) > 4 * CHART_POINTS:
            self.counts = dict(self.spread(reached).values()) | {generation: population}

    def forget_from(self, generation: int) -> None:
        self.counts = {at: count for at, count in self.counts.items() if at < generation}

    def spread(self, reached: int) -> dict[int, tuple[int, int]]:
        """The first sample in each stride that has one, by the generation at which the stride begins."""
        stride = chart_stride(reached)
        return {at - at % stride: (at, count) for at, count in sorted(self.counts.items(), reverse=True)}
