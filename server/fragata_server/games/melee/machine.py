"""Which moves a melee accepts, when its round is played, and what each seat sees."""

from collections.abc import Collection, Sequence
from random import Random
from typing import get_args

from msgspec.structs import replace

from fragata_game import (
    Analysis,
    Away,
    Computers,
    Game,
    History,
    Moved,
    Ranked,
    Refusal,
    Rematches,
    Resigned,
    Result,
    Rounds,
    Sat,
    Seats,
    Signal,
    Started,
    Status,
    Stood,
    TimeUp,
    Tournaments,
)
from fragata_server.games.melee import captains, chart, record
from fragata_server.games.melee.battle import (
    Battle,
    Built,
    Charted,
    Event,
    Launched,
    Manned,
    Sailed,
    Scuttled,
    Sealed,
    Setup,
    Timed,
    Unmanned,
    evolve,
)
from fragata_server.games.melee.playback import playback_seconds
from fragata_shared.frigates.builds import Build
from fragata_shared.frigates.sailing import check_orders
from fragata_shared.frigates.wire import SHIPYARD_SECONDS, Berth
from fragata_shared.melee.sea import Sea, size_for
from fragata_shared.melee.wire import MOST_SHIPS, BattleView, Captain, Move, Options, ShipyardView, View

#: For a captain who builds nothing in time.
STOCK_BUILD = Build(4, 5, 2, 4)
#: How long a round with no time limit waits for the absent, when only the sunk are here to wait.
ABSENTEES_SECONDS = 30
QUICK = Setup(ships=2, computers={}, round_seconds=30, islands=True)


def _seat_names(ships: int) -> tuple[str, ...]:
    return tuple(str(number) for number in range(1, ships + 1))


def _tournament_table(options: Options, computers: Sequence[str | None]) -> Setup:
    seats = dict(zip(_seat_names(len(computers)), computers, strict=True))
    seated = {seat: name for seat, name in seats.items() if name}
    return Setup(len(seats), seated, options.round_seconds, options.islands)


def _rematch(battle: Battle) -> Setup:
    sailed = {seat: ship.build for seat, ship in battle.ships.items() if seat not in battle.computers}
    return replace(battle.setup, computers=battle.computers, previous=battle.setup.previous | sailed)


class Melee(Game[Battle, Event]):
    name = "melee"
    options_type = Options
    move_type = Move
    setup_type = Setup
    event_type = Event

    computers = Computers(lambda battle: battle.computers, captains.move, names=get_args(Captain))
    ranked = Ranked(lambda _: QUICK, options=lambda _: {})
    rematches = Rematches(
        _rematch,
        with_seats=lambda setup, count: replace(setup, ships=min(max(setup.ships, count), MOST_SHIPS)),
    )
    tournaments = Tournaments(_tournament_table, most=4)
    rounds = Rounds(lambda battle: battle.sea is None and len(battle.manned) >= 2)
    analysis = Analysis({"replay": lambda battle, history, _: record.replay(battle, history)})

    def setup(self, options: Options, chance: Random) -> Setup:
        if len(options.computers) > options.ships:
            message = "There are {computers} computers for {ships} ships."
            raise Refusal(
                "bad_message",
                "too_many_computers",
                message,
                computers=len(options.computers),
                ships=options.ships,
            )
        last_seats = _seat_names(options.ships)[options.ships - len(options.computers) :]
        computers: dict[str, str] = dict(zip(last_seats, options.computers, strict=True))
        return Setup(options.ships, computers, options.round_seconds, options.islands)

    def start(self, setup: Setup) -> Battle:
        return Battle(setup, setup.computers)

    def decide(self, state: Battle, signal: Signal, chance: Random, now: float) -> list[Event]:
        match signal:
            case Moved(seat, move):
                return _advance_if_ready(state, _move(state, seat, move), chance, now)
            case Resigned(seat):
                _check_afloat(state, seat)
                return _advance_if_ready(state, Scuttled(seat), chance, now)
            case Sat(seat) if state.sea and not state.ships and state.deadline is not None:
                return [Manned(seat), Timed(now + SHIPYARD_SECONDS)]  # a new captain needs time to build
            case Sat(seat):
                return [Manned(seat)]
            case Stood(seat):
                return [Unmanned(seat)]
            case Started():
                ships = len(state.manned)
                sea = Sea(size_for(ships), chart.draw_islands(ships, chance) if state.setup.islands else ())
                timed = [Timed(now + SHIPYARD_SECONDS)] if state.setup.round_seconds else []
                return [Charted(sea, chart.starts(ships)), *timed]
            case TimeUp():
                return _advance(state, chance, now)
            case Away(seats):
                return _without_waiting_for(state, seats, chance, now)
        return []

    def evolve(self, state: Battle, event: Event) -> Battle:
        return evolve(state, event)

    def view(self, state: Battle, seat: str | None) -> View:
        sea = state.sea or Sea(size_for(state.setup.ships))
        storms = (sea.storm(state.round), sea.storm(state.round + 1))
        orders = (sorted(state.sealed), state.sealed.get(seat or ""))
        common = (
            state.round,
            sea.size,
            sea.islands,
            *storms,
            *orders,
            state.last,
            state.sunk,
            state.resigned,
        )
        if state.ships:
            return BattleView(*common, ships=state.ships)
        berths = {each: Berth(each in state.builds) for each in self.seats(state).names}
        if seat in state.builds:
            berths[seat] = Berth(True, state.builds[seat])
        elif seat in berths:
            berths[seat] = Berth(False, previous=state.setup.previous.get(seat))
        return ShipyardView(*common, ships=berths, starts=state.starts)

    def seats(self, state: Battle) -> Seats:
        """Those still empty at the start are gone until the rematch."""
        return Seats("table", state.manned if state.sea else _seat_names(state.setup.ships))

    def status(self, state: Battle) -> Status:
        return Status(state.sea is not None, state.awaited, preparing=not state.ships)

    def result(self, state: Battle) -> Result | None:
        return state.result

    def deadline(self, state: Battle) -> float | None:
        return state.deadline

    def record(self, state: Battle, history: History[Event], form: str | None) -> str:
        return record.write(state, history)


def _check_afloat(battle: Battle, seat: str) -> None:
    if seat not in battle.afloat:
        raise Refusal("illegal_move", "ship_sunk", "Your ship has sunk, but you can watch to the end.")


def _move(battle: Battle, seat: str, move: Move) -> Event:
    _check_afloat(battle, seat)
    if move.build is not None:
        if seat in battle.builds:
            raise Refusal("illegal_move", "already_built", "Your ship is already built.")
        move.build.check()
        return Built(seat, move.build)
    if not battle.ships:
        raise Refusal("not_your_turn", "fleet_building", "Every ship must be built before any orders.")
    if move.round != battle.round:
        message = "Those orders are for another round; this is round {round}."
        raise Refusal("stale", "stale_round", message, round=battle.round)
    check_orders(move.orders or (), battle.builds[seat].actions)
    return Sealed(seat, move.orders or ())


def _advance_if_ready(battle: Battle, event: Event, chance: Random, now: float) -> list[Event]:
    after = evolve(battle, event)
    return [event] if after.awaited or after.result else [event, *_advance(after, chance, now)]


def _advance(battle: Battle, chance: Random, now: float) -> list[Event]:
    """Launch the ships, or play the round, without whoever is not ready."""
    seconds = battle.setup.round_seconds
    if battle.ships:
        played = evolve(battle, Sailed()).last if seconds else None
        # Watching a round costs none of the time for planning the next.
        return (
            [Sailed(), Timed(now + playback_seconds(played) + seconds)] if played and seconds else [Sailed()]
        )
    timed = [Timed(now + seconds)] if seconds else []
    stock = [Built(seat, STOCK_BUILD) for seat in battle.manned if seat not in battle.builds]
    starts = dict(zip(battle.manned, chance.sample(battle.starts, len(battle.starts)), strict=True))
    return [*stock, Launched(starts), *timed]


def _without_waiting_for(battle: Battle, away: Collection[str], chance: Random, now: float) -> list[Event]:
    if any(seat not in away for seat in battle.awaited):
        return []
    untimed = battle.deadline is None
    # Whoever made the room may still be sending its link, so they get the shipyard's time.
    if not battle.ships:
        return [Timed(now + SHIPYARD_SECONDS)] if untimed else []
    # Only a person is worth hurrying for: computers alone would sink the absent within seconds.
    if battle.sealed.keys() - battle.computers.keys():
        return _advance(battle, chance, now)
    sunk_and_watching = set(battle.manned).difference(battle.afloat, battle.computers, away)
    return [Timed(now + ABSENTEES_SECONDS)] if untimed and sunk_and_watching else []
