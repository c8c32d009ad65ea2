"""A seating and its game as one pure state machine."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct

from fragata_game.game import AnyGame, Signal
from fragata_server.rooms.failures import no_token
from fragata_server.rooms.model import seat_rules as seats
from fragata_server.rooms.model.events import Change
from fragata_server.rooms.model.seat_rules import Absences
from fragata_server.rooms.model.seating import (
    Agreed,
    Closed,
    Configured,
    Holder,
    Listing,
    Sat,
    Seating,
    Stood,
)
from fragata_server.rooms.ports import Rated
from fragata_shared.messages import (
    Claim,
    Command,
    Configure,
    Move,
    OpenSeat,
    Rematch,
    Resign,
    Result,
    Sit,
    Stand,
    Start,
    Status,
)
from fragata_shared.refusal import Refusal


def not_owner() -> Refusal:
    return Refusal("unauthorized", "not_owner", "Only the room's owner can do that.")


class Match(Struct, frozen=True):
    game: AnyGame
    seating: Seating
    state: Any

    def with_state(self, state: Any) -> "Match":
        return Match(self.game, self.seating, state)

    @property
    def seats(self) -> Sequence[str]:
        return self.game.seats(self.state)

    @property
    def result(self) -> Result | None:
        return Result(None, self.seating.closed) if self.seating.closed else self.game.outcome(self.state)

    @property
    def deadline(self) -> float | None:
        return None if self.seating.closed else self.game.deadline(self.state)

    @property
    def status(self) -> Status:
        if self.result:
            return "over"
        return "playing" if self.game.started(self.state) else "waiting"

    def decide(
        self,
        player: str | None,
        command: Command,
        absences: Absences,
        hosted: bool,
        chance: Random,
        now: float,
    ) -> Change[Any]:
        game, seating, seat = self.game, self.seating, self.seating.seat_of(player)
        if seat and isinstance(command, Move) and not self.result:  # nearly every command
            return self.move(seat, command.move, chance, now)
        if isinstance(command, Resign) and self.status == "waiting" and player == seating.owner:
            return Change([Closed("abandoned")])
        if (
            player
            and not seat
            and (player == seating.owner or (seating.shared and isinstance(command, Move)))
        ):
            seat = game.shared_seat if isinstance(command, Move | Resign) else None
        if isinstance(command, Move | Stand | Resign | Claim) and seat is None:
            raise Refusal("not_seated", "not_seated", "You have no seat in this room.")
        if player is None:
            raise no_token()
        if isinstance(command, Rematch):
            return self._rematch(player, command.wanted)
        if self.result and not isinstance(command, Configure):
            code = "seat_taken" if isinstance(command, Sit) else "illegal_move"
            raise Refusal(code, "game_over", "The game is over.")
        match command:
            case Move() if seat:
                return self.move(seat, command.move, chance, now)
            case Sit():
                return self.seat(
                    seats.choose(seating, self.seats, player, command.seat), Holder(player), chance, now
                )
            case Stand() if seat:
                return Change([Stood(seat)], game.react(self.state, seat, Signal.STOOD, chance, now))
            case Resign():
                return self.signal(seat, Signal.RESIGNED, chance, now)
            case Claim():
                if not (game.duel and game.started(self.state)):
                    raise Refusal("illegal_move", "nothing_to_claim", "There is no duel to claim.")
                seats.check_gone(next(other for other in self.seats if other != seat), absences)
                return self.signal(seat, Signal.CLAIMED, chance, now)
            case Start():
                if not game.startable(self.state):
                    raise Refusal("illegal_move", "nothing_to_start", "There is nothing to start now.")
                if self.may_start(player, hosted):
                    return self.signal(seat, Signal.STARTED, chance, now)
            case OpenSeat() if player == seating.owner:
                return Change([seats.offer(seating, self.seats, command.seat, absences, game.shared_seat)])
            case Configure() if player == seating.owner:
                if command.shared and not game.shared_seat:
                    raise Refusal("illegal_move", "not_shareable", "This game's controls cannot be shared.")
                return Change([Configured(command.shared, command.chat)])
        raise not_owner()

    def move(self, seat: str, move: Any, chance: Random, now: float) -> Change[Any]:
        return Change((), self.game.decide(self.state, seat, move, chance, now))

    def overdue(self, chance: Random, now: float) -> Change[Any] | None:
        deadline = self.deadline
        return None if deadline is None or now < deadline else self.signal(None, Signal.DUE, chance, now)

    def mind(self, absences: Absences, chance: Random, now: float) -> Change[Any] | None:
        """What follows from who is here and who is not."""
        if not (absences or self.seating.offered):
            return None
        if self.result:  # nobody should be drawn into a rematch that they have walked away from
            away = {
                self.seating.holders[seat].player for seat in seats.absent_for(seats.AWAY_AFTER, absences)
            }
            left = [Agreed(player, False) for player in self.seating.agreed if player in away]
            return Change(left) if left and not self.seating.next else None
        lapsed = seats.lapsed(self.seating, absences, self.game.shared_seat)
        events = self.game.without(self.state, seats.absent_for(seats.AWAY_AFTER, absences), chance, now)
        return Change(lapsed, events) if lapsed or events else None

    def signal(self, seat: str | None, signal: Signal, chance: Random, now: float) -> Change[Any]:
        return Change((), self.game.react(self.state, seat, signal, chance, now))

    def seat(self, seat: str, holder: Holder, chance: Random, now: float) -> Change[Any]:
        return Change([Sat(seat, holder)], self.game.react(self.state, seat, Signal.SAT, chance, now))

    def evolve(self, change: Change[Any]) -> "Match":
        seating, state = self.seating, self.state
        for table_event in change.seating:
            seating = seating.evolve(table_event)
        for event in change.game:
            state = self.game.evolve(state, event)
        return Match(self.game, seating, state)

    def awaited_computer(self) -> tuple[str, str] | None:
        """The seat and the name of a computer that has to move."""
        for seat in () if self.seating.closed else self.game.awaited(self.state):
            holder = self.seating.holders.get(seat)
            if holder and holder.computer:
                return seat, holder.computer
        return None

    @property
    def wins(self) -> dict[str, int] | None:
        """A duel's running score, this game included."""
        result, wins = self.result, self.seating.wins
        if not (result and self.game.duel):
            return wins
        return {seat: (wins or {}).get(seat, 0) + (seat == result.winner) for seat in self.seats}

    @property
    def rematch_agreed(self) -> bool:
        """A duel needs both players' word; any other game, anyone's."""
        seating = self.seating
        if not seating.agreed or seating.next:
            return False
        return not self.game.duel or seating.agreed.issuperset(seating.players())

    def rated(self) -> Rated | None:
        """What this game does to the ratings, once it is over."""
        result, seating = self.result, self.seating
        if not (seating.pool and result and not seating.closed and self.game.under_way(self.state)):
            return None
        return Rated(
            self.game.name,
            seating.players(),
            seating.holders[result.winner].player if result.winner else None,
        )

    def can_go_again(self) -> bool:
        return self.game.outcome(self.state) is not None and self.game.again(self.state) is not None

    def _rematch(self, player: str, wanted: bool) -> Change[Any]:
        if not self.can_go_again():
            raise Refusal("illegal_move", "no_rematch", "This game cannot have a rematch now.")
        if not (self.seating.seat_of(player) or (player == self.seating.owner and not self.game.duel)):
            raise Refusal("not_seated", "not_seated", "You have no seat in this room.")
        return Change([Agreed(player, wanted)])

    def may_start(self, player: str | None, hosted: bool) -> bool:
        """The owner begins a game. Any player may go on with it, unless a host is here to set the pace."""
        seated = self.seating.seat_of(player) is not None
        return player == self.seating.owner or (seated and not hosted and self.game.started(self.state))

    def open_to(self, player: str | None) -> list[str]:
        return [] if self.result else seats.open_to(self.seating, self.seats, player)

    @property
    def standing(self) -> tuple[object, ...]:
        """All that the listing, and a state's seats, depend on: far cheaper to compare than they are."""
        game, state = self.game, self.state
        return (
            self.seating,
            game.seats(state),
            game.started(state),
            game.under_way(state),
            game.outcome(state),
        )

    def listing(self) -> Listing:
        seating = self.seating
        holders = {seat: seating.holders.get(seat) for seat in self.seats}
        deadline = self.deadline
        return Listing(
            self.game.name,
            seating.owner,
            seating.listed and not seating.access.guarded,
            self.status,
            holders,
            self.open_to(None),
            deadline,
            self.game.under_way(self.state),
            self.result,
        )
