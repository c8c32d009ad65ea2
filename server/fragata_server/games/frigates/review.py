"""A duel held up to best play: the review of a finished game, and a hint in a live one."""

from typing import Literal

from msgspec.structs import replace

from fragata_game import History, Refusal
from fragata_server.games.frigates import captains, tactics
from fragata_server.games.frigates.duel import Began, Duel, Event, Sailed, evolve, start
from fragata_server.games.frigates.record import earlier_captains
from fragata_server.games.frigates.solver import Quiet, verdict
from fragata_shared.frigates.analysis import BetterBuild, Hint, Review, ReviewedTurn
from fragata_shared.frigates.builds import FULL_BUILDS
from fragata_shared.frigates.sailing import ENEMY, SEATS, launch


def still_playing() -> Refusal:
    return Refusal("illegal_move", "still_playing", "A game can be reviewed only once it is over.")


def no_battle() -> Refusal:
    message = "The game did not get past the shipyard, so there is nothing to review."
    return Refusal("illegal_move", "no_battle", message)


def hint(duel: Duel, seat: str | None) -> Hint:
    if seat is None or seat != duel.to_move or duel.computer != ENEMY[seat]:
        raise Refusal("illegal_move", "no_hint", "Hints are only for your own turn against the computer.")
    rules = duel.options.rules
    orders = tactics.best(duel.ships[seat], duel.ships[ENEMY[seat]], rules, _quiet(duel))
    return Hint(duel.turn, orders, verdict(rules, duel.ships, seat, _quiet(duel)))


def of_finished(duel: Duel, history: History[Event], seat: str | None) -> Review:
    if duel.result is None:
        raise still_playing()
    return review(history)


def review(history: History[Event]) -> Review:
    duel, opening, turns = start(history.setup), None, []
    for place, event in enumerate(history.events):
        before, duel = duel, evolve(duel, event)
        if isinstance(event, Began):
            opening = duel
        elif isinstance(event, Sailed):
            earlier = earlier_captains(history, place)
            turns.append(replace(_reviewed(before, duel, event.orders), earlier=earlier, quiet=before.quiet))
    if opening is None or opening.to_move is None:
        raise no_battle()
    rules = duel.options.rules
    expected = verdict(rules, opening.ships, opening.to_move, _quiet(opening))
    decided_by: Literal["builds", "coin"] | None = None
    if expected.winner and not duel.options.opening:
        otherwise = verdict(rules, opening.ships, ENEMY[opening.to_move], _quiet(opening))
        decided_by = "builds" if otherwise.winner == expected.winner else "coin"
    names = {seat: history.names.get(seat, seat) for seat in SEATS}
    better = (
        _better_build(opening, ENEMY[expected.winner]) if expected.winner and decided_by == "builds" else None
    )
    return Review(
        rules, names, expected, decided_by, turns, duel.ships, duel.result, duel.options.quiet_turns, better
    )


def _quiet(duel: Duel) -> Quiet:
    return Quiet(duel.quiet_left, 2 * duel.options.quiet_turns)


def _better_build(opening: Duel, loser: str) -> BetterBuild | None:
    assert opening.to_move
    rules = opening.options.rules
    # Each try solves a pairing, so the strongest come first.
    for build in dict.fromkeys([*captains.builds("captain", rules), *FULL_BUILDS]):
        ships = {**opening.ships, loser: launch(loser, build)}
        outcome = verdict(rules, ships, opening.to_move, _quiet(opening))
        if outcome.winner != ENEMY[loser]:
            return BetterBuild(build, outcome)
    return None


def _reviewed(duel: Duel, then: Duel, orders: tuple[str, ...]) -> ReviewedTurn:
    seat, rules = duel.to_move, duel.options.rules
    assert seat
    before = verdict(rules, duel.ships, seat, _quiet(duel))
    after = verdict(rules, then.ships, ENEMY[seat], _quiet(then))
    if before.winner == after.winner:
        return ReviewedTurn(duel.turn, seat, orders, duel.ships, before, after, None, None)
    better = tactics.best(duel.ships[seat], duel.ships[ENEMY[seat]], rules, _quiet(duel))
    lost: Literal["win", "draw"] = "win" if before.winner else "draw"
    return ReviewedTurn(duel.turn, seat, orders, duel.ships, before, after, lost, better)
