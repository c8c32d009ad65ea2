"""What an offline run steps: a board, or the endless plane."""

import json
import time
from collections.abc import Iterator

import numpy as np
from msgspec import structs

from fragata_client.locales import Translator
from fragata_server.games.life import formats, plane
from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded.cycles import ForwardRun
from fragata_server.games.life.bounded.timeline import Timeline
from fragata_server.games.life.formats.writing import rows_of
from fragata_server.games.life.images import pictures
from fragata_server.games.life.rule import Rule

#: The most cells for which earlier boards are kept, to tell exactly when the run settled.
MAX_WATCHED = 4096**2
#: The most cells of the plane that JSON lists.
MAX_LISTED = 10**6
#: Seconds between two looks at Ctrl-C.
_SLICE = 0.2
#: The longest run, in work, that is repeated to tell exactly when it settled.
_RETRACED = 2_000_000


class OnBoard:
    def __init__(self, board: Board, rule: Rule, wrap: bool) -> None:
        self._rule, self._wrap = rule, wrap
        self._watched = board.rows * board.cols <= MAX_WATCHED
        self._timeline = Timeline(board, rule, wrap) if self._watched else ForwardRun(board, rule, wrap)
        self._batch = 1

    @property
    def generation(self) -> int:
        return self._timeline.generation

    @property
    def size(self) -> tuple[int, int]:
        return self._timeline.board.rows, self._timeline.board.cols

    def advance(self, stop: int) -> None:
        """Goes towards a generation for a moment."""
        began = time.monotonic()
        self._timeline.seek(min(stop, self.generation + self._batch))
        quick = time.monotonic() - began < _SLICE
        self._batch = min(stop, self._batch * 2) if quick else max(1, self._batch // 2)

    def heading(self, t: Translator) -> str:
        edges = t("edges.wrap" if self._wrap else "edges.dead").lower()
        return t("life_run.start", rows=self.size[0], cols=self.size[1], rule=self._rule, edges=edges)

    def status(self, t: Translator, *, last: bool) -> str:
        line = t("life_run.board", generation=self.generation, population=self._timeline.board.population)
        if fate := self._timeline.fate:
            line += ". " + t(f"{'fate' if self._watched else 'life_run'}.{fate.kind}", **structs.asdict(fate))
        return line

    def warning(self, t: Translator) -> str | None:
        """A rule with birth on 0 cannot go without edges."""
        generation = self._timeline.reached_edge
        return t("life_run.edge", generation=generation) if generation and 0 not in self._rule.birth else None

    def pieces(self, form: str) -> Iterator[str]:
        return formats.pieces(self._timeline.board, self._rule, self._wrap, form)

    def frame(self, side: int) -> pictures.Frame:
        return pictures.of_board(self._timeline.board, side)

    def json_pieces(self) -> Iterator[str]:
        """A row at a time: the list of a large board's cells would not fit in memory."""
        board = self._timeline.board
        facts = {
            "rows": board.rows,
            "cols": board.cols,
            "rule": str(self._rule),
            "edges": "wrap" if self._wrap else "dead",
            "generation": self.generation,
            "population": board.population,
            **({} if self._wrap else {"reached_edge": self._timeline.reached_edge}),
        }
        yield json.dumps(facts)[:-1] + ', "cells": ['
        numbers = np.array([str(col) for col in range(board.cols)], object)
        comma = ""
        for index, row in enumerate(rows_of(board)):
            if cols := numbers[row].tolist():
                yield f"{comma}[{index}, " + f"], [{index}, ".join(cols) + "]"
                comma = ", "
        yield "]}\n"


class OnPlane:
    def __init__(self, pattern: plane.Pattern, rule: Rule, memory: int) -> None:
        self._original, self._memory = pattern, memory
        self._run = plane.Run(pattern, rule, memory=memory)

    @property
    def generation(self) -> int:
        return self._run.generation

    @property
    def size(self) -> tuple[int, int]:
        bounds = self._run.pattern.bounds
        return (bounds.rows, bounds.cols) if bounds else (1, 1)

    def advance(self, stop: int) -> None:
        self._run.advance(stop, _SLICE * 10**6 / 4)

    def heading(self, t: Translator) -> str:
        return t("life_run.plane", rule=self._run.rule)

    def status(self, t: Translator, *, last: bool) -> str:
        """Only the last says its fate, which takes a moment to look for."""
        pattern = self._run.pattern
        line = t("life_run.board", generation=self.generation, population=pattern.population)
        if pattern.bounds:
            line += t("life_run.bounds", **pattern.bounds._asdict())
        return line + (self._fate(t) if last else "")

    def warning(self, t: Translator) -> str | None:
        return None

    def pieces(self, form: str) -> Iterator[str]:
        return formats.plane_pieces(self._run.pattern, self._run.rule, form)

    def frame(self, side: int) -> pictures.Frame:
        return pictures.of_pattern(self._run.pattern, side)

    def json_pieces(self) -> Iterator[str]:
        pattern = self._run.pattern
        facts = {
            "rows": None,
            "cols": None,
            "rule": str(self._run.rule),
            "edges": "none",
            "generation": self.generation,
            "population": pattern.population,
            "bounds": pattern.bounds,
            "cells": pattern.cells() if pattern.population <= MAX_LISTED else None,
        }
        yield json.dumps(facts) + "\n"

    def _fate(self, t: Translator) -> str:
        run = self._run
        fate = plane.find_fate(run.pattern, run.rule, run.generation, 10 * plane.SLICE, self._memory)
        if not fate:
            return ""
        if exact := run.work <= _RETRACED:
            fate = plane.trace_back(fate, self._original, run.rule, memory=self._memory)
        if fate.kind == "spaceship":
            return ". " + t(
                "life_run.spaceship", period=fate.period, speed=fate.speed, heading=fate.direction
            )
        return ". " + t(
            f"{'fate' if exact else 'life_run'}.{fate.kind}", since=fate.since, period=fate.period
        )


World = OnBoard | OnPlane
