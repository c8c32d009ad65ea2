"""Which moves a duel accepts, and what each seat sees of it."""

from collections.abc import Mapping, Sequence
from random import Random

from fragata_server.games.frigates import captains, record
from fragata_server.games.frigates.duel import (
    Began,
    Built,
    Duel,
    Ended,
    Event,
    Manned,
    Sailed,
    Unmanned,
    ending,
    evolve,
    start,
)
from fragata_server.games.game import Game, History, Signal, already_started, not_started, not_your_turn
from fragata_shared.frigates.builds import Build
from fragata_shared.frigates.sailing import ENEMY, SEATS, sail
from fragata_shared.frigates.wire import BattleView, Berth, Move, Options, ShipyardView, View
from fragata_shared.messages import Result
from fragata_shared.refusal import Refusal


class Frigates(Game[Duel, Event]):
    name = "frigates"
    options_type = setup_type = Options
    move_type = Move
    event_type = Event

    def start(self, setup: Options) -> Duel:
        return start(setup)

    def decide(self, state: Duel, seat: str, move: Move, chance: Random, now: float) -> list[Event]:
        if not self.started(state):
            raise not_started()
        if move.build is not None:
            return _build(state, seat, move.build, chance)
        if not state.ships:
            raise Refusal("not_your_turn", "still_building", "Both ships must be built before any orders.")
        if move.turn != state.turn:
            raise Refusal(
                "stale", "stale", "Those orders are for another turn; this is turn {turn}.", turn=state.turn
            )
        if seat != state.to_move:
            raise not_your_turn()
        return _turn(state, seat, move.orders or ())

    def react(self, state: Duel, seat: str | None, signal: Signal, chance: Random, now: float) -> list[Event]:
        assert seat
        if signal is Signal.SAT:
            return [] if state.ships else [Manned(seat)]
        if signal is Signal.STOOD:
            if self.started(state):
                raise already_started()
            return [Unmanned(seat)]
        if not self.started(state):
            raise not_started()
        return [Ended(ENEMY[seat], "resigned")]

    def evolve(self, state: Duel, event: Event) -> Duel:
        return evolve(state, event)

    def view(self, state: Duel, seat: str | None) -> View:
        common = (state.options.rules, state.turn, state.to_move, state.last)
        if state.ships:
            return BattleView(*common, ships=state.ships, quiet_left=state.quiet_left)
        berths = {
            each: Berth(each in state.builds, state.builds.get(each) if each == seat else None)
            for each in SEATS
        }
        return ShipyardView(*common, ships=berths)

    def seats(self, state: Duel) -> Sequence[str]:
        return SEATS

    def started(self, state: Duel) -> bool:
        return len(state.manned) == len(SEATS)

    def outcome(self, state: Duel) -> Result | None:
        return state.result

    def record(self, state: Duel, history: History[Event], form: str | None) -> str:
        return record.write(history.setup, history.events, history.names)

    def awaited(self, state: Duel) -> Sequence[str]:
        if state.to_move:
            return (state.to_move,)
        if state.result or not self.started(state):
            return ()
        return [seat for seat in SEATS if seat not in state.builds]

    def computers(self, state: Duel) -> Mapping[str, str]:
        return {} if state.options.opponent == "human" else {"east": state.options.opponent}

    def computer_move(self, name: str, view: View, seat: str, chance: Random) -> Move:
        return captains.move(name, view, seat, chance)


def _build(duel: Duel, seat: str, build: Build, chance: Random) -> list[Event]:
    if seat in duel.builds:
        raise Refusal("illegal_move", "already_built", "Your ship is already built.")
    build.check()
    if ENEMY[seat] in duel.builds:
        return [Built(seat, build), Began(chance.choice(SEATS))]
    return [Built(seat, build)]


def _turn(duel: Duel, seat: str, orders: Sequence[str]) -> list[Event]:
    _, enemy, done = sail(duel.ships[seat], duel.ships[ENEMY[seat]], orders, duel.options.rules)
    events: list[Event] = []
    # A disabled ship can only pass, so its pass comes with the enemy's turn.
    for sailed in [Sailed(done), Sailed(())] if enemy.disabled else [Sailed(done)]:
        events.append(sailed)
        duel = evolve(duel, sailed)
        if end := ending(duel):
            return [*events, end]
    return events
