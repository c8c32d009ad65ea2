"""The thirty puzzles that teach the game. Each has a lesson under its name in the clients' texts."""

from fragata_server.games.frigates.puzzles.solution import Puzzle, only_way, worked_out
from fragata_shared.frigates.builds import Build
from fragata_shared.frigates.sailing import Rules, Ship

#: The rules, the turns allowed, your ship and hers. Names are stored with players, so never change one.
POSITIONS: dict[str, tuple[Rules, int, str, str]] = {
    "broadside": ("classic", 1, "1/4/2/3 D5 N", "1/2/1/1 G5 N"),
    "ahead": ("classic", 1, "2/4/2/3 E7 N", "1/2/1/1 E4 N"),
    "alongside": ("classic", 1, "3/4/2/3 C6 E", "1/2/1/1 E4 E"),
    "range": ("classic", 1, "4/4/2/2 C5 E", "1/2/1/1 G5 N"),
    "again": ("classic", 1, "4/4/2/3 D7 N", "1/6/1/1 F6 E"),
    "lines": ("classic", 1, "3/4/2/4 D7 N", "1/2/1/1 E3 N"),
    "astern": ("classic", 1, "6/4/2/3 F4 N", "1/4/1/1 C6 S"),
    "second": ("single-shot", 2, "3/4/2/3 I4 W", "1/4/1/2 H6 S"),
    "close": ("single-shot", 2, "3/4/2/2 B5 W", "1/2/1/2 E4 S"),
    "heading": ("single-shot", 2, "4/3/3/2 D5 N", "2/3/1/1 F8 E"),
    "corner": ("single-shot", 2, "3/4/3/2 F3 N", "3/3/2/3 J1 N"),
    "edge": ("single-shot", 2, "3/4/3/2 G5 S", "3/3/2/2 J6 E"),
    "reach": ("single-shot", 2, "3/2/2/2 E8 N", "2/2/2/4 H8 W"),
    "bow": ("single-shot", 2, "3/2/2/1 H8 E", "1/4/2/5 I7 W"),
    "outrange": ("single-shot", 2, "3/2/2/5 A5 S", "3/4/2/2 A9 N"),
    "armour": ("single-shot", 2, "4/6/3/1 F3 N", "2/3/2/4 H6 N"),
    "disabled": ("single-shot", 2, "4/3/2/3 B7 W", "2/4/2/2 B4 E"),
    "block": ("single-shot", 2, "4/6/3/1 D7 N", "3/3/2/1 D3 S"),
    "chase": ("single-shot", 3, "4/4/2/3 D5 E", "2/6/2/1 A4 W"),
    "trade": ("single-shot", 3, "4/6/2/2 E8 N", "3/6/2/4 C8 S"),
    "patience": ("single-shot", 3, "4/2/2/4 F10 E", "2/4/2/2 D8 W"),
    "short": ("single-shot", 3, "5/4/3/1 C10 S", "3/3/2/6 J8 S"),
    "run": ("classic", 3, "5/2/2/4 J6 N", "3/6/2/4 H3 E"),
    "volley": ("classic", 3, "5/2/2/3 C7 E", "3/6/2/4 H10 E"),
    "wait": ("single-shot", 3, "4/2/3/4 F5 N", "3/3/2/4 A4 E"),
    "back": ("single-shot", 3, "4/2/3/4 E4 W", "4/3/2/3 G1 N"),
    "equal": ("single-shot", 3, "4/4/3/3 G8 N", "4/3/2/3 E4 N"),
    "drive": ("single-shot", 4, "5/2/3/3 B10 S", "4/3/2/2 B3 E"),
    "faster": ("single-shot", 3, "3/4/3/4 C5 N", "5/3/2/3 A7 N"),
    "cornering": ("single-shot", 4, "3/4/3/4 D6 N", "5/3/2/2 B7 E"),
}


def puzzle(name: str) -> Puzzle:
    rules, turns, yours, hers = POSITIONS[name]
    way = only_way(rules, _ship(yours), _ship(hers), turns)
    assert way, f"the puzzle {name} does not have one way to win in {turns}"
    return worked_out(rules, way)


def _ship(written: str) -> Ship:
    points, square, heading = written.split()
    build = Build.parse(points)
    return Ship(square, heading, build.armour, False, build)
