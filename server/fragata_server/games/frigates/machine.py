"""Which moves a duel accepts, and what each seat sees of it."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from fragata_game.game import Game, History, Signal, already_started, not_started, not_your_turn
from fragata_server.games.frigates import captains, record, review
from fragata_server.games.frigates.clocks import timed
from fragata_server.games.frigates.duel import (
    Began,
    Built,
    Duel,
    Ended,
    Event,
    Manned,
    Proposed,
    Sailed,
    Unmanned,
    check_options,
    ending,
    evolve,
    start,
)
from fragata_shared.frigates.builds import Build
from fragata_shared.frigates.sailing import ENEMY, SEATS, sail
from fragata_shared.frigates.wire import BattleView, Berth, Clock, Move, Options, ShipyardView, View
from fragata_shared.messages import Result
from fragata_shared.refusal import Refusal

QUICK_CLOCK = Clock(300, 5)


class Frigates(Game[Duel, Event]):
    name = "frigates"
    options_type = setup_type = Options
    move_type = Move
    event_type = Event
    duel = True

    def setup(self, options: Options, chance: Random) -> Options:
        check_options(options)
        return options

    def start(self, setup: Options) -> Duel:
        return start(setup)

    def again(self, state: Duel) -> Options:
        # After a takeover the rematch is between the two people.
        return state.options if state.computer else replace(state.options, opponent="human", position=None)

    def quick(self, options: Options) -> Options:
        return Options(rules=options.rules, clock=QUICK_CLOCK)

    def decide(self, state: Duel, seat: str, move: Move, chance: Random, now: float) -> list[Event]:
        if not self.started(state):
            raise not_started()
        if move.build is not None:
            return timed(state, _build(state, seat, move.build, chance), now)
        if not state.ships:
            raise Refusal("not_your_turn", "still_building", "Both ships must be built before any orders.")
        if move.draw is not None:
            return timed(state, _draw(state, seat, move.draw), now)
        if move.turn != state.turn:
            message = "Those orders are for another turn; this is turn {turn}."
            raise Refusal("stale", "stale", message, turn=state.turn)
        if seat != state.to_move:
            raise not_your_turn()
        return timed(state, _turn(state, seat, move.orders or ()), now)

    def react(self, state: Duel, seat: str | None, signal: Signal, chance: Random, now: float) -> list[Event]:
        if seat is None:
            in_time = [each for each in SEATS if each not in self.awaited(state) or each == state.computer]
            return timed(state, [Ended(in_time[0], "timeout") if in_time else Ended(None, "abandoned")], now)
        if signal is Signal.SAT:
            position = state.options.position
            last_seat = state.manned == {ENEMY[seat]}
            return timed(
                state, [Manned(seat), *([Began(position.to_move)] if position and last_seat else [])], now
            )
        if signal is Signal.STOOD:
            if self.started(state):
                raise already_started()
            return [Unmanned(seat)]
        if not self.started(state):
            raise not_started()
        end = Ended(seat, "abandoned") if signal is Signal.CLAIMED else Ended(ENEMY[seat], "resigned")
        return timed(state, [end], now)

    def evolve(self, state: Duel, event: Event) -> Duel:
        return evolve(state, event)

    def view(self, state: Duel, seat: str | None) -> View:
        common = (state.options.rules, state.turn, state.to_move, state.last)
        if state.ships:
            return BattleView(
                *common,
                ships=state.ships,
                quiet_left=state.quiet_left,
                draw_offer=state.draw_offer,
                clocks=state.clocks,
            )
        berths = {
            each: Berth(each in state.builds, state.builds.get(each) if each == seat else None)
            for each in SEATS
        }
        return ShipyardView(*common, ships=berths)

    def seats(self, state: Duel) -> Sequence[str]:
        return SEATS

    def started(self, state: Duel) -> bool:
        return len(state.manned) == len(SEATS)

    def under_way(self, state: Duel) -> bool:
        return bool(state.ships)

    def deadline(self, state: Duel) -> float | None:
        return state.deadline

    def outcome(self, state: Duel) -> Result | None:
        return state.result

    def record(self, state: Duel, history: History[Event], form: str | None) -> str:
        return record.write(history.setup, history.events, history.names)

    def answer(self, question: str, state: Duel, history: History[Event], seat: str | None) -> object:
        if question == "hint":
            return review.hint(state, seat)
        if question != "review":
            return None
        if state.result is None:
            raise review.still_playing()
        return review.review(history)

    def awaited(self, state: Duel) -> Sequence[str]:
        if state.to_move:
            return (state.to_move,)
        if state.result or not self.started(state):
            return ()
        return [seat for seat in SEATS if seat not in state.builds]

    def computers(self, state: Duel) -> Mapping[str, str]:
        return {state.computer: state.options.opponent} if state.computer else {}

    def computer_move(self, name: str, view: View, seat: str, chance: Random) -> Move:
        return captains.move(name, view, seat, chance)


def _draw(duel: Duel, seat: str, wanted: bool) -> list[Event]:
    if not wanted:
        if duel.draw_offer is None:
            raise Refusal("illegal_move", "no_draw_offer", "No draw is on offer.")
        return [Proposed(None)]
    if duel.draw_offer == ENEMY[seat]:
        return [Ended(None, "agreed")]
    if duel.computer:
        raise Refusal("illegal_move", "computer_fights_on", "The computer does not take draws.")
    if duel.offered_at.get(seat) == duel.turn:
        raise Refusal("illegal_move", "already_offered", "You have already offered a draw this turn.")
    return [Proposed(seat)]


def _build(duel: Duel, seat: str, build: Build, chance: Random) -> list[Event]:
    if seat in duel.builds:
        raise Refusal("illegal_move", "already_built", "Your ship is already built.")
    build.check()
    if ENEMY[seat] in duel.builds:
        return [Built(seat, build), Began(chance.choice(SEATS))]
    return [Built(seat, build)]


def _turn(duel: Duel, seat: str, orders: Sequence[str]) -> list[Event]:
    _, enemy, done = sail(duel.ships[seat], duel.ships[ENEMY[seat]], orders, duel.options.rules)
    if enemy.armour and not enemy.disabled and duel.quiet_left > 1:  # nothing can follow from this turn
        return [Sailed(done)]
    events: list[Event] = []
    # A disabled ship can only pass, so its pass comes with the enemy's turn.
    for sailed in [Sailed(done), Sailed(())] if enemy.disabled else [Sailed(done)]:
        events.append(sailed)
        duel = evolve(duel, sailed)
        if end := ending(duel):
            return [*events, end]
    return events
