"""The lines around the board: the numbers, the population's chart and the fate."""

from textual.content import Content

from fragata_client.locales import Translator
from fragata_shared.life.wire import MAX_SPEED, View
from fragata_shared.text import plain

BARS = "▁▂▃▄▅▆▇█"


def figures(t: Translator, view: View, generation: int, population: int, speed: float) -> Content:
    pace = t("life.terminal.full_speed") if speed >= MAX_SPEED else t("life.per_second", speed=f"{speed:g}")
    return Content.assemble(
        ("► " if view.running else "‖ ", "bold $accent"),
        (t("life.generation") + " ", "$text-muted"),
        (f"{generation}  ", "bold"),
        (t("life.population") + " ", "$text-muted"),
        (f"{population}  ", "bold"),
        f"{plain(view.rule)}  {view.rows}×{view.cols}{' ↻' if view.edges == 'wrap' else ''}  {pace}",
    )


def history(t: Translator, view: View, width: int) -> Content:
    fate = view.fate
    words = t(f"fate.{fate.kind}", since=fate.since, period=fate.period) if fate else ""
    counts = [int(count) for _, count in view.chart]
    span = f" 0–{view.reached}  " if len(counts) > 1 else ""
    bars = sparkline(counts, min(50, width - len(words) - len(span))) if span else ""
    return Content.assemble((bars, "$primary"), (span, "$text-muted"), (words, "bold $accent"))


def sparkline(counts: list[int], width: int) -> str:
    width, most = min(width, len(counts)), max(*counts, 1)
    samples = (counts[place * (len(counts) - 1) // max(1, width - 1)] for place in range(width))
    return "".join(BARS[round(count * (len(BARS) - 1) / most)] for count in samples)
