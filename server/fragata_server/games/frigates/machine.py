"""Which moves a duel accepts, and what each seat sees of it."""

from random import Random
from typing import get_args

from msgspec import UNSET
from msgspec.structs import asdict, replace

from fragata_game import (
    Abandoned,
    Analysis,
    Computers,
    Game,
    History,
    Moved,
    Ranked,
    Refusal,
    Rematches,
    Resigned,
    Result,
    Sat,
    Seats,
    Signal,
    Started,
    Status,
    Stood,
    TimeUp,
    Tournaments,
    not_your_turn,
)
from fragata_server.games.frigates import captains, deals, record, review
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
    Setup,
    Unmanned,
    check_options,
    ending,
    evolve,
    sail_once,
    start,
)
from fragata_server.games.frigates.puzzles import PUZZLES
from fragata_shared.frigates.builds import Build
from fragata_shared.frigates.sailing import ENEMY, SEATS
from fragata_shared.frigates.wire import BattleView, Berth, Clock, Move, Opponent, Options, ShipyardView, View

QUICK_CLOCK = Clock(300, 5)
DUEL = Seats("duel", SEATS)


def _quick_options(asked: Options) -> Options:
    return Options(rules=asked.rules, clock=QUICK_CLOCK, start="even" if asked.start == "even" else UNSET)


def _rematch(duel: Duel) -> Options:
    # After a takeover the rematch is between the two people.
    setup = duel.options if duel.computer else replace(duel.options, opponent="human", position=None)
    if setup.deal:  # bare options go through `Game.setup`, and are dealt anew
        return Options(**{name: getattr(setup, name) for name in Options.__struct_fields__})
    builds = {seat: build for seat, build in duel.builds.items() if seat != duel.computer}
    return replace(setup, previous={**setup.previous, **builds})


def _loser_never_moved(duel: Duel) -> bool:
    """With no shipyard, only a first turn shows that a captain has come. Until then, losing is not rated."""
    winner = duel.result.winner if duel.result else None
    return duel.options.deal is not None and any(duel.last[seat] is None for seat in SEATS if seat != winner)


class Frigates(Game[Duel, Event]):
    name = "frigates"
    options_type = Options
    setup_type = Setup
    move_type = Move
    event_type = Event

    computers = Computers(
        lambda duel: {duel.computer: duel.options.opponent} if duel.computer else {},
        captains.move,
        names=get_args(Opponent)[1:],
    )
    ranked = Ranked(_quick_options)
    rematches = Rematches(_rematch)
    tournaments = Tournaments(
        lambda options, _: replace(options, clock=options.clock or QUICK_CLOCK, first="west")
    )
    puzzles = PUZZLES
    analysis = Analysis(
        {
            "hint": lambda duel, _, seat: review.hint(duel, seat),
            "review": review.of_finished,
            "log": lambda _, history, __: record.log(history),
        }
    )

    def setup(self, options: Options, chance: Random) -> Setup:
        check_options(options)
        deal = deals.deal(options.rules, chance, options.first or None) if options.start == "even" else None
        return Setup(**asdict(options), deal=deal)

    def start(self, setup: Setup) -> Duel:
        return start(setup)

    def decide(self, state: Duel, signal: Signal, chance: Random, now: float) -> list[Event]:
        events: list[Event]
        match signal:
            case Moved(seat, move):
                events = _move(state, seat, move, chance)
            case Sat(seat):
                events = [Manned(seat)]
            case Stood(seat):
                events = [Unmanned(seat)]
            case Started() if state.options.opening:
                events = [Began(state.options.opening.to_move)]
            case Resigned(seat):
                events = [Ended(ENEMY[seat], "resigned")]
            case Abandoned(seat):
                events = [Ended(ENEMY[seat], "abandoned")]
            case TimeUp():
                late = self.status(state).awaited
                in_time = [seat for seat in SEATS if seat not in late or seat == state.computer]
                events = [Ended(in_time[0], "timeout") if in_time else Ended(None, "abandoned")]
            case _:
                return []
        return timed(state, events, now)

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
                quiet_turns=state.options.quiet_turns,
                draw_declined=state.draw_declined,
                threats=state.options.threats is not False,
            )
        berths = {each: Berth(each in state.builds) for each in SEATS}
        if seat in state.builds:
            berths[seat] = Berth(True, state.builds[seat])
        elif seat:
            berths[seat] = Berth(False, previous=state.options.previous.get(seat))
        start, clock = state.options.start or "shipyard", state.options.clock or UNSET
        return ShipyardView(*common, ships=berths, start=start, clock=clock)

    def seats(self, state: Duel) -> Seats:
        return DUEL

    def status(self, state: Duel) -> Status:
        if state.ships:
            return Status(
                True, (state.to_move,) if state.to_move else (), preparing=_loser_never_moved(state)
            )
        if len(state.manned) < len(SEATS):
            return Status(False)
        return Status(True, [seat for seat in SEATS if seat not in state.builds], preparing=True)

    def result(self, state: Duel) -> Result | None:
        return state.result

    def deadline(self, state: Duel) -> float | None:
        return state.deadline

    def record(self, state: Duel, history: History[Event], form: str | None) -> str:
        return record.write(history)


def _move(duel: Duel, seat: str, move: Move, chance: Random) -> list[Event]:
    if move.build is not None:
        return _build(duel, seat, move.build, chance)
    if not duel.ships:
        raise Refusal("not_your_turn", "still_building", "Both ships must be built before any orders.")
    if move.draw is not None:
        return _draw(duel, seat, move.draw)
    if move.turn != duel.turn:
        raise Refusal(
            "stale", "stale", "Those orders are for another turn; this is turn {turn}.", turn=duel.turn
        )
    if seat != duel.to_move:
        raise not_your_turn()
    return _turn(duel, seat, move.orders or ())


def _draw(duel: Duel, seat: str, wanted: bool) -> list[Event]:
    if not wanted:
        if duel.draw_offer is None:
            raise Refusal("illegal_move", "no_draw_offer", "No draw is on offer.")
        return [Proposed(None, declined=duel.draw_offer != seat)]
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
        return [Built(seat, build), Began(duel.options.first or chance.choice(SEATS))]
    return [Built(seat, build)]


def _turn(duel: Duel, seat: str, orders: tuple[str, ...]) -> list[Event]:
    _, enemy, done = sail_once(duel.ships[seat], duel.ships[ENEMY[seat]], orders, duel.options.rules)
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
