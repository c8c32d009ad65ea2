"""A game with a deal and a computer: each player shows their card, and the higher one wins."""

from typing import Literal

from msgspec import Struct

import fragata_game as fg


class Options(Struct):
    computer: Literal["easy", "medium", "hard"] | None = None


class Deal(Struct):
    options: Options
    cards: dict[str, int]


class Show(Struct):
    pass


class Shown(Struct, tag="shown"):
    #: None at the start.
    seat: str | None


def describe(view, seat):
    lines = [fg.Phrase("cards.waiting", players={"who": each}) for each in view["awaited"]]
    return fg.Board(lines, choices=[fg.Choice("Show", Show())])


class Cards(fg.Game):
    name, options_type, setup_type, move_type, event_type = "cards", Options, Deal, Show, Shown
    plain_board = fg.PlainBoard(describe)
    rematches = fg.Rematches(lambda state: state[0].options)
    ranked = fg.Ranked(lambda options: Options())
    computers = fg.Computers(
        lambda state: {"b": state[0].options.computer} if state[0].options.computer else {},
        lambda *_: Show(),
        options={"computer": "medium"},
    )

    def setup(self, options, chance):
        return Deal(options, dict(zip("ab", chance.sample(range(2**40), 2), strict=True)))

    def start(self, setup):
        return setup, ()

    def decide(self, state, signal, chance, now):
        match signal:
            case fg.Started():
                return [Shown(None)]
            case fg.Moved(seat):
                return [Shown(seat)]
        return None

    def evolve(self, state, event):
        return state[0], (*state[1], event.seat)

    def view(self, state, seat):
        return {"card": state[0].cards.get(seat), "awaited": self.status(state).awaited}

    def seats(self, state):
        return fg.Seats("duel", ("a", "b"))

    def status(self, state):
        return fg.Status(bool(state[1]), [seat for seat in "ab" if state[1] and seat not in state[1]])

    def result(self, state):
        return fg.Result(max("ab", key=state[0].cards.get), "higher") if {"a", "b"} <= set(state[1]) else None


TEXTS = {"game.cards": "Cards", "cards.waiting": "{who} has yet to show.", "computer.medium": "Middling"}
PLUGIN = fg.Plugin(Cards, texts={"en": TEXTS})
