"""`fragata arena`: who enters, and the table."""

import contextlib
import json
import os
import re
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from fragata.bots import reports, schedule, source
from fragata.bots.kit import kit_of
from fragata.bots.match import Entrant, Failure, Match
from fragata.bots.process import BotProcess
from fragata.bots.reports import Report
from fragata.bots.source import Source
from fragata.files import unwritable
from fragata.language import translator
from fragata_game import Refusal, discovery
from fragata_game.game import AnyGame
from fragata_game.plugin import resolve
from fragata_shared.codec import convert
from fragata_shared.messages import numbered
from fragata_shared.text import excerpt, plain
from fragata_shared.tournaments import MOST_ENTRANTS

#: Of one bot's different faults, how many are told.
MOST_TOLD = 3
COLUMNS = ("won", "drawn", "lost", "points")


@dataclass(frozen=True)
class Settings:
    game: str
    rules: str | None
    games: int
    seed: int
    seconds: float
    debug: bool
    save: Path | None


class Arena:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.t, self._kit = settings, translator(), kit_of(settings.game)
        self.game: AnyGame = resolve(discovery.installed()[settings.game].game)()
        rules = settings.rules or next(iter(self._kit.rules))
        if rules not in self._kit.rules:
            message = "“{text}” is not a rule set of this game, which has: {rules}."
            raise Refusal(
                "usage", "bot_rules", message, text=excerpt(rules), rules=", ".join(self._kit.rules)
            )
        self._options = convert(self._kit.rules[rules], self.game.options_type)
        self._outcomes: dict[str, Counter[str]] = {}
        self._faults: dict[str, dict[object, Report]] = {}
        self._stopping = threading.Event()

    def run(self, entrants: Sequence[Entrant], played: Callable[[], None]) -> None:
        self._outcomes = {each.name: Counter() for each in entrants}
        self._faults = {each.name: {} for each in entrants}
        # A thread mostly waits for a bot. While debugging there is one, so that prints come in order.
        with ThreadPoolExecutor(1 if self.settings.debug else 2 * (os.cpu_count() or 1)) as pool:
            try:
                for future in schedule.submit_all(pool, entrants, partial(self._play, played)):
                    while not wait([future], 0.2).done:  # on Windows, Ctrl-C does not end an endless wait
                        pass
                    future.result()
            finally:
                self._stopping.set()
                for each in entrants:
                    if isinstance(each.player, BotProcess):
                        each.player.close()

    def standings(self) -> list[dict[str, Any]]:
        rows = [
            {"name": name, **{key: n[key] for key in COLUMNS}, "points": 2 * n["won"] + n["drawn"]}
            for name, n in self._outcomes.items()
        ]
        return sorted(rows, key=lambda row: (-row["points"], -row["won"], row["name"]))

    def failures(self, name: str) -> int:
        """How many games that entrant lost by a fault."""
        return sum(fault.games for fault in self._faults[name].values())

    def faults(self) -> list[Report]:
        """The commonest faults of each bot."""
        by_bot = (sorted(each.values(), key=lambda fault: -fault.games) for each in self._faults.values())
        return [fault for each in by_bot for fault in each[:MOST_TOLD]]

    def _play(self, played: Callable[[], None], *pair: Entrant) -> None:
        one, other = sorted(pair, key=lambda each: each.name)
        # With an odd number of games, each still begins about half of theirs.
        odd = sum(map(sorted(self._outcomes).index, (one.name, other.name))) % 2
        for number in range(1, self.settings.games + 1):
            seed = f"{self.settings.seed}/{one.name}/{other.name}/{number}"
            seats = (one, other) if number % 2 == odd else (other, one)
            match = Match(self.game, self._options, seats, seed)
            if not self._stopping.is_set():
                match.play()
            if self._stopping.is_set():
                return
            for each in pair:
                self._outcomes[each.name][match.outcome(each)] += 1
            notes = [self._note(failure) for failure in match.failures]
            if folder := self.settings.save:
                name = "--".join(re.sub(r"[^\w.-]+", "_", each.name) for each in (one, other))
                with _writing(folder):
                    (folder / f"{name}--{number}.txt").write_text(match.record() + "".join(notes), "utf-8")
            played()

    def _note(self, failure: Failure) -> str:
        """Keeps it for the end, and returns it as a comment for the record."""
        entrant, fault = failure.entrant, failure.fault
        assert isinstance(entrant.player, BotProcess)
        drawn = reports.position(self._kit, failure.view, failure.seat) if failure.view else None
        report = reports.report(self.t, entrant.name, entrant.player.source, fault, drawn)
        first = self._faults[entrant.name].setdefault((fault.cause, fault.line, fault.error), report)
        first.games += first is not report
        return f"# {entrant.name}: {report.reason}\n"


@contextlib.contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unwritable(folder, error) from None


def _entrants_in(typed: Sequence[str], computers: Sequence[str]) -> list[Path | str]:
    found: list[Path | str] = []
    for text in typed:
        path = Path(text)
        if text in computers:
            found.append(text)
        elif os.path.isdir(text):  # noqa: PTH112 (unlike Path's, it takes a name that is too long)
            bots, others = source.in_folder(path)
            found += bots
            if others:  # such as `luis.py.txt`, whose author would be missing from the table
                names = excerpt(", ".join(each.name for each in others), 300)
                print(translator()("bot.arena.left_out", names=names), file=sys.stderr)
        elif os.path.exists(text):  # noqa: PTH110
            found.append(path)
        else:
            message = "“{text}” is not a file, a folder or one of: {computers}."
            raise Refusal(
                "usage", "bot_entrant", message, text=excerpt(text, 120), computers=", ".join(computers)
            )
    if not 2 <= len(found) <= MOST_ENTRANTS:
        message = "An arena takes from 2 to {limit} entrants, and this has {found}."
        raise Refusal("usage", "bot_count", message, limit=MOST_ENTRANTS, found=len(found))
    return found


def _unique_names(found: Sequence[Path | str]) -> list[str]:
    names: dict[str, str] = {}
    for each in found:
        name = stem = each if isinstance(each, str) else plain(each.stem) or "?"
        number = 1
        while name.casefold() in names:
            name = numbered(stem, number := number + 1)
        names[name.casefold()] = name
    return list(names.values())


def run(typed: Sequence[str], settings: Settings, *, as_json: bool) -> None:
    arena = Arena(settings)
    t, console = arena.t, Console(stderr=True)
    found = _entrants_in(typed, arena.game.computers.names if arena.game.computers else ())
    with contextlib.ExitStack() as stack:
        entrants = []
        for name, each in zip(_unique_names(found), found, strict=True):
            if isinstance(each, Path):
                show = partial(reports.show_printed, name) if settings.debug else None
                process = BotProcess(Source.read(each), settings.seconds, show)
                entrants.append(Entrant(name, stack.enter_context(process)))
            else:
                entrants.append(Entrant(name, each))
        if settings.save:
            with _writing(settings.save):
                settings.save.mkdir(parents=True, exist_ok=True)
        total = len(entrants) * (len(entrants) - 1) // 2 * settings.games
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        quiet = settings.debug or not console.is_terminal
        with Progress(*columns, console=console, transient=True, disable=quiet) as bar:
            arena.run(entrants, partial(bar.advance, bar.add_task(t("bot.arena.playing"), total=total)))
    for fault in arena.faults():
        reports.tell(t, t("bot.arena.forfeited", name=fault.name, count=fault.games), fault)
    if as_json:
        faults = msgspec.to_builtins(arena.faults())
        print(json.dumps({"standings": arena.standings(), "seed": settings.seed, "faults": faults}))
        return
    _print_table(arena)
    print(t("bot.arena.played", count=total, seed=settings.seed))
    if settings.save:
        print(t("bot.arena.saved", folder=plain(str(settings.save))))


def _print_table(arena: Arena) -> None:
    table, rows = Table("", "", box=None, pad_edge=False), arena.standings()
    # Bots that crash also win games, against each other, so the points alone would hide it.
    columns = (*COLUMNS, "failed") if arena.faults() else COLUMNS
    for key in columns:
        table.add_column(arena.t(f"bot.arena.{key}"), justify="right")
    scores = [(row["points"], row["won"]) for row in rows]
    for row, score in zip(rows, scores, strict=True):
        row["failed"] = arena.failures(row["name"]) or ""
        table.add_row(f"{scores.index(score) + 1}.", Text(row["name"]), *(str(row[key]) for key in columns))
    Console().print(table)
