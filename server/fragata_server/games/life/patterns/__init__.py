"""The library of classic patterns."""

from functools import cache

from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.patterns.layouts import LAYOUTS
from fragata_shared.life.wire import LibraryPattern
from fragata_shared.text import excerpt

# Dead cells to leave on each side, so that a pattern has room to show what it does.
_MARGINS = {"still": 8, "oscillator": 8, "spaceship": 30, "gun": 30, "methuselah": 100, "growth": 100}


@cache
def library() -> list[LibraryPattern]:
    found = []
    for kind, layouts in LAYOUTS.items():
        for name, layout in layouts.items():
            rows = layout.split()
            cells = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "O"]
            found.append(LibraryPattern(name, kind, len(rows), max(map(len, rows)), cells))
    return found


def find(name: str) -> tuple[str, int]:
    """The pattern as a plaintext file, and the margin that it needs."""
    kind = next((kind for kind, layouts in LAYOUTS.items() if name in layouts), None)
    if kind is None:
        refuse("no_such_pattern", id=excerpt(name))
    return "\n".join([f"!Name: {name}", *LAYOUTS[kind][name].split()]), _MARGINS[kind]
