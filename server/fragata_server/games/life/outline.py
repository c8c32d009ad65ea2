"""What a room knows of its run besides the cells: how far it went, its chart and its fates."""

from msgspec import Struct

from fragata_shared.life.wire import Fate

CHART_POINTS = 100
FATES_IN_OUTLINE = 20


class Outline(Struct, frozen=True, array_like=True):
    """What is known of a run apart from its boards. It is small enough to store."""

    #: The end of the timeline.
    reached: int = 0
    chart: tuple[tuple[int, int | float], ...] = ()
    #: For the latest eras that have a fate: the era's start, its fate, and the population at `since`.
    fates: tuple[tuple[int, Fate, int], ...] = ()
    reached_edge: int | None = None

    def cut_at(self, generation: int) -> "Outline":
        """What still holds after a change at that generation."""
        chart = tuple(point for point in self.chart if point[0] < generation)
        edge = self.reached_edge if self.reached_edge and self.reached_edge <= generation else None
        return Outline(generation, chart, tuple(each for each in self.fates if each[0] < generation), edge)


def chart_stride(reached: int) -> int:
    """A power of two, so that the samples of a short run are still evenly spread in a longer one."""
    return 1 << (reached // CHART_POINTS).bit_length()


class Populations:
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
