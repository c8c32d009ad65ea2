"""Life on an endless plane.

    run = Run(Pattern.from_cells(cells), rule)
    while not run.advance(10**12, SLICE):
        ...  # about 20 ms have passed; `run.pattern` is the plane at `run.generation`
    find_fate(run.pattern, rule, run.generation)

A `Pattern` is a value: immutable, comparable and picklable. A `Run` holds an engine's caches, so keep it
for as long as it goes forwards; to go back or to draw, start another from a pattern. Coordinates are
(row, column), rows growing downwards, and they and generations are Python integers of any size.
"""

from fragata_server.games.life.plane.fate import Fate, find_fate, trace_back
from fragata_server.games.life.plane.limits import MEMORY, SLICE, check_rule
from fragata_server.games.life.plane.pattern import Pattern
from fragata_server.games.life.plane.run import Run, step
from fragata_server.games.life.plane.tree import Bounds

__all__ = [
    "MEMORY",
    "SLICE",
    "Bounds",
    "Fate",
    "Pattern",
    "Run",
    "check_rule",
    "find_fate",
    "step",
    "trace_back",
]
