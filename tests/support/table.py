"""Drives a game's machine without a room."""

from functools import reduce
from random import Random

from fragata_game import History, Moved, Resigned, Sat, Stood, dispatch
from fragata_game.blob import pack, unpacker
from fragata_shared.codec import convert


class Table:
    def __init__(self, game, seats=(), seed=0, **options):
        self.game, self.chance, self.now, self.events = game, Random(seed), 0.0, []
        self.setup = game.setup(convert(options, game.options_type), self.chance)
        self.state, self.taken = game.start(self.setup), set()
        for seat in seats:
            self.signal(Sat(seat))

    def move(self, seat, move):
        self.signal(Moved(seat, convert(move, self.game.move_type) if isinstance(move, dict) else move))

    def signal(self, signal):
        seats, started = self.game.seats(self.state), self.game.status(self.state).started
        signals, taken = [signal], self.taken
        match signal:
            case Sat(seat):
                signals, taken = dispatch.sitting_down(seats, started, taken, seat), taken | {seat}
            case Stood(seat):
                signals, taken = [dispatch.standing_up(seats, started, seat)], taken - {seat}
            case Moved() | Resigned() if not dispatch.may_play(seats, started):
                raise dispatch.not_started()
        events = dispatch.respond(self.game, self.state, signals, self.chance, self.now)
        self.state, self.taken = reduce(self.game.evolve, events, self.state), taken
        self.events += events

    def view(self, seat=None):
        return self.game.view(self.state, seat)

    def record(self, **names):
        return self.game.record(self.state, History(self.setup, self.events, names), None)

    @property
    def result(self):
        result = self.game.result(self.state)
        return result and (result.winner, result.reason)

    def replayed(self):
        """The state that the stored bytes give."""
        game, blobs = self.game, []
        packed = pack((self.setup, self.events), blobs)
        setup, events = unpacker(tuple[game.setup_type or game.options_type, list[game.event_type]], blobs)(
            packed
        )
        return reduce(game.evolve, events, game.start(setup))
