"""A duel held up to best play: the review of a finished game, and a hint in a live one."""

from typing import Literal

from fragata_game import History, Refusal
from fragata_server.games.frigates import tactics
from fragata_server.games.frigates.duel import Began, Duel, Event, Sailed, evolve, start
from fragata_server.games.frigates.solver import verdict
from fragata_shared.frigates.analysis import Hint, Review, ReviewedTurn
from fragata_shared.frigates.sailing import ENEMY, SEATS


def still_playing() -> Refusal:
    return Refusal("illegal_move", "still_playing", "A game can be reviewed only once it is over.")


def no_battle() -> Refusal:
    message = "The game did not get past the shipyard, so there is nothing to review."
    return Refusal("illegal_move", "no_battle", message)


def hint(duel: Duel, seat: str | None) -> Hint:
    if seat is None or seat != duel.to_move or duel.computer != ENEMY[seat]:
        raise Refusal("illegal_move", "no_hint", "Hints are only for your own turn against the computer.")
    rules = duel.options.rules
    orders = tactics.best(duel.ships[seat], duel.ships[ENEMY[seat]], rules, duel.quiet_left)
    return Hint(duel.turn, orders, verdict(rules, duel.ships, seat))


def of_finished(duel: Duel, history: History[Event], seat: str | None) -> Review:
    if duel.result is None:
        raise still_playing()
    return review(history)


def review(history: History[Event]) -> Review:
    duel, opening, turns = start(history.setup), None, []
    for event in history.events:
        before, duel = duel, evolve(duel, event)
        if isinstance(event, Began):
            opening = duel
        elif isinstance(event, Sailed):
            turns.append(_reviewed(before, duel, event.orders))
    if opening is None or opening.to_move is None:
        raise no_battle()
    rules = duel.options.rules
    expected = verdict(rules, opening.ships, opening.to_move)
    decided_by: Literal["builds", "coin"] | None = None
    if expected.winner and not duel.options.position:
        otherwise = verdict(rules, opening.ships, ENEMY[opening.to_move])
        decided_by = "builds" if otherwise.winner == expected.winner else "coin"
    names = {seat: history.names.get(seat, seat) for seat in SEATS}
    return Review(rules, names, expected, decided_by, turns, duel.ships, duel.result)


def _reviewed(duel: Duel, then: Duel, orders: tuple[str, ...]) -> ReviewedTurn:
    seat, rules = duel.to_move, duel.options.rules
    assert seat
    before, after = verdict(rules, duel.ships, seat), verdict(rules, then.ships, ENEMY[seat])
    if before.winner == after.winner:
        return ReviewedTurn(duel.turn, seat, orders, duel.ships, before, after, None, None)
    better = tactics.best(duel.ships[seat], duel.ships[ENEMY[seat]], rules)
    lost: Literal["win", "draw"] = "win" if before.winner else "draw"
    return ReviewedTurn(duel.turn, seat, orders, duel.ships, before, after, lost, better)
