"""Answers a player's turns from a puzzle that has been worked out. The solver is not needed again."""

from collections.abc import Sequence

from fragata_game import Refusal
from fragata_server.games.frigates.puzzles.solution import Puzzle, ending
from fragata_shared.frigates.puzzles import HER, YOU, Outcome, PuzzleHint, PuzzleMove, PuzzleView
from fragata_shared.frigates.sailing import sail


def _over() -> Refusal:
    return Refusal("illegal_move", "attempt_over", "That attempt is over: take the last turn back.")


def attempt(puzzle: Puzzle, moves: Sequence[PuzzleMove]) -> tuple[PuzzleView, bool]:
    rules, way, refutations = puzzle
    you, her = way[0].you, way[0].her
    outcome: Outcome = "open"
    defence = None
    for turn, move in enumerate(moves):
        if outcome != "open":
            raise _over()
        you, her, _ = sail(you, her, move.orders, rules)
        if not her.armour:
            defence, outcome = None, "solved"
            continue
        defence, outcome = refutations[turn].get(ending(you, her), (way[turn].defence, "open"))
        her, you, _ = sail(her, you, defence or (), rules)
    return PuzzleView(rules, len(way), {YOU: you, HER: her}, outcome, defence), outcome == "solved"


def hint(puzzle: Puzzle, moves: Sequence[PuzzleMove]) -> PuzzleHint:
    if attempt(puzzle, moves)[0].outcome != "open":
        raise _over()
    you, her, orders, _ = puzzle.way[len(moves)]
    return PuzzleHint(sail(you, her, orders, puzzle.rules)[0].square, orders)
