"""The lines around the board: the numbers, the population's chart and the fate."""

from textual.content import Content

from fragata_client.locales import Translator
from fragata_shared.life.wire import MAX_SPEED, View
from fragata_shared.text import plain

BARS = "▁▂▃▄▅▆▇█"


def figures(t: Translator, view: View, generation: int, population: int, speed: float) -> Content:
    endless = view.edges == "none"
    pace = t("life.per_second", speed=f"{speed:g}" if speed < MAX_SPEED else as_power(int(speed)))
    if speed >= MAX_SPEED and not endless:
        pace = t("life.terminal.full_speed")
    size = "∞" if endless else f"{view.rows}×{view.cols}{' ↻' if view.edges == 'wrap' else ''}"
    return Content.assemble(
        ("► " if view.running else "‖ ", "bold $accent"),
        (t("life.generation") + " ", "$text-muted"),
        (f"{generation}  ", "bold"),
        (t("life.population") + " ", "$text-muted"),
        (f"{_brief(population)}  ", "bold"),
        f"{plain(view.rule)}  {size}  {pace}",
    )


def history(t: Translator, view: View, width: int) -> Content:
    fate = view.fate
    words = t(f"fate.{fate.kind}", since=fate.since, period=fate.period) if fate else ""
    if fate and fate.kind == "spaceship":
        words = t("life_run.spaceship", period=fate.period, speed=fate.speed, heading=fate.direction)
    counts = [int(count) for _, count in view.chart]
    span = f" 0–{_brief(view.reached)}  " if len(counts) > 1 else ""
    bars = sparkline(counts, min(50, width - len(words) - len(span))) if span else ""
    return Content.assemble((bars, "$primary"), (span, "$text-muted"), (words, "bold $accent"))


def title(t: Translator, view: View) -> str:
    name = t("life.terminal.pattern", id=view.library) if view.library else view.name
    return plain(name)


def note(t: Translator, view: View, may_move: bool) -> str:
    """Why the run is not the pattern's own, or else what the pattern is called."""
    if view.outgrown is not None:
        return t("life.terminal.outgrown", megabytes=view.outgrown)
    if view.reached_edge and not view.rule.startswith("B0"):  # birth on 0 cannot go without edges
        remedy = " " + t("life.terminal.reached_edge.key") if may_move else ""
        return t("life.terminal.reached_edge", generation=view.reached_edge) + remedy
    more = t("life.terminal.comments") if view.comments else ""
    return " · ".join(filter(None, (title(t, view), more)))


def as_power(number: int) -> str:
    """A large power of two as such."""
    return f"2^{number.bit_length() - 1}" if number > 2**16 and number.bit_count() == 1 else str(number)


def _brief(number: int) -> str:
    return str(number) if number < 10**12 else f"{number:.4g}".replace("e+", "e")


def sparkline(counts: list[int], width: int) -> str:
    width, most = min(width, len(counts)), max(*counts, 1)
    samples = (counts[place * (len(counts) - 1) // max(1, width - 1)] for place in range(width))
    return "".join(BARS[round(count * (len(BARS) - 1) / most)] for count in samples)
