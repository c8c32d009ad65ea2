"""Drives a game's machine without a room."""

from random import Random

from fragata_game.game import History, Signal
from fragata_server.rooms.model.events import Unpacker, pack
from fragata_shared.codec import convert


class Table:
    def __init__(self, game, seats=(), seed=0, **options):
        self.game, self.chance, self.now, self.events = game, Random(seed), 0.0, []
        self.setup = game.setup(convert(options, game.options_type), self.chance)
        self.state = game.start(self.setup)
        for seat in seats:
            self.signal(seat, Signal.SAT)

    def move(self, seat, move):
        move = convert(move, self.game.move_type) if isinstance(move, dict) else move
        self._apply(self.game.decide(self.state, seat, move, self.chance, self.now))

    def signal(self, seat, signal):
        self._apply(self.game.react(self.state, seat, signal, self.chance, self.now))

    def view(self, seat=None):
        return self.game.view(self.state, seat)

    def record(self, **names):
        return self.game.record(self.state, History(self.setup, self.events, names), None)

    @property
    def result(self):
        outcome = self.game.outcome(self.state)
        return outcome and (outcome.winner, outcome.reason)

    def replayed(self):
        """The state that the stored bytes give."""
        blobs = []
        packed = pack((self.setup, self.events), blobs)
        setup, events = Unpacker(blobs).reader(tuple[self.game.setup_type, list[self.game.event_type]])(
            packed
        )
        state = self.game.start(setup)
        for event in events:
            state = self.game.evolve(state, event)
        return state

    def _apply(self, events):
        for event in events:
            self.events.append(event)
            self.state = self.game.evolve(self.state, event)
