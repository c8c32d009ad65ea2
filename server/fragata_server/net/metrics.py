"""Prometheus metrics."""

from collections import Counter
from collections.abc import Callable, Iterator

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from fragata_server.club.history import Totals
from fragata_shared.refusal import Refusal

SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        # Plain counters: these are on the way of every move.
        self.commands = Counter[str]()
        self.refusals = Counter[tuple[str, str]]()
        #: What is read at each scrape: its value, by its name and meaning.
        self.gauges: dict[tuple[str, str], Callable[[], float]] = {}
        self._registry = registry = CollectorRegistry()
        self.commit = Histogram(
            "fragata_commit_seconds", "A group's write and sync", buckets=SECONDS, registry=registry
        )
        self.loop_lag = Histogram(
            "fragata_loop_lag_seconds", "How late a timer fires", buckets=SECONDS, registry=registry
        )
        ProcessCollector(registry=registry)
        registry.register(self)

    def collect(self) -> Iterator[Metric]:
        for (name, meaning), read in self.gauges.items():
            yield GaugeMetricFamily(f"fragata_{name}", meaning, read())
        commands = CounterMetricFamily("fragata_commands", "Acknowledged commands", labels=["game"])
        for game, count in self.commands.items():
            commands.add_metric([game], count)
        refusals = CounterMetricFamily("fragata_refusals", "Errors sent to clients", labels=["code", "cause"])
        for labels, count in self.refusals.items():
            refusals.add_metric(labels, count)
        yield from (commands, refusals)

    def refused(self, refusal: Refusal) -> None:
        self.refusals[refusal.code, str(refusal.details.get("setting", refusal.cause))] += 1

    def totals(self) -> Totals:
        refusals = Counter[str]()
        for (_, cause), count in self.refusals.items():
            refusals[cause] += count
        waits = tuple(
            (self._value(f"{name}_sum"), self._value(f"{name}_count"))
            for name in ("fragata_commit_seconds", "fragata_loop_lag_seconds")
        )
        return Totals(self.commands.total(), refusals, waits)

    def megabytes(self) -> int | None:
        return round(self._value("process_resident_memory_bytes") / 2**20) or None

    def _value(self, name: str) -> float:
        return self._registry.get_sample_value(name) or 0.0

    def text(self) -> bytes:
        return generate_latest(self._registry)
