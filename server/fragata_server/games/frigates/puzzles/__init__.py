"""“Sink her in N turns”: a course, and a puzzle for each day."""

from fragata_game import Puzzles
from fragata_server.games.frigates.puzzles import course, daily, play
from fragata_server.games.frigates.puzzles.solution import Puzzle
from fragata_shared.frigates.puzzles import PuzzleMove


def _pose(name: str) -> Puzzle:
    return course.puzzle(name) if name in course.POSITIONS else daily.puzzle(name)


PUZZLES = Puzzles(tuple(course.POSITIONS), PuzzleMove, _pose, play.attempt, play.hint)
