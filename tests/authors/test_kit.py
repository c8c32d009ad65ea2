"""Each check of the kit catches a game that has that fault, and the built-in games pass them all."""

import itertools
from dataclasses import replace as with_fields
from typing import Literal

import pytest
from msgspec import Struct
from msgspec.structs import replace

from fragata_game import (
    Board,
    Choice,
    Computers,
    Hosting,
    Moved,
    Phrase,
    PlainBoard,
    Refusal,
    Resigned,
    Result,
    Rounds,
    Sat,
    Seats,
    Stood,
    TimeUp,
)
from fragata_game.discovery import installed
from fragata_game.testing import GameFault, Table, check_game
from tests.support import noughts
from tests.support.noughts import PLUGIN, Began, Marked, Noughts

TIMED = {"seconds_a_move": 10}
COUNTER = itertools.count()


def faulty(**parts):
    return with_fields(PLUGIN, game=type("Faulty", (Noughts,), parts))


def answering(kind, answer):
    def decide(self, state, signal, chance, now):
        return answer(now) if isinstance(signal, kind) else Noughts.decide(self, state, signal, chance, now)

    return faulty(decide=decide)


def refuse(_now):
    raise Refusal("illegal_move", "never", "Never.")


class Mutable(Noughts):
    def start(self, setup):
        return replace(super().start(setup), marks=list("." * 9))

    def evolve(self, state, event):
        if isinstance(event, Marked):
            state.marks[event.square] = state.to_move
            return state
        return super().evolve(state, event)


def without(key, *languages):
    texts = {
        language: {each: text for each, text in texts.items() if each != key or language not in languages}
        for language, texts in PLUGIN.texts.items()
    }
    return with_fields(PLUGIN, texts=texts)


class Unpicklable(noughts.Grid, frozen=True):
    rule: object = staticmethod(lambda: None)

    def __deepcopy__(self, _):
        return self


def local_class(*_):
    class Local(Struct):
        pass

    return Local()


def computer(move, **more):
    return faulty(computers=Computers(lambda state: {"o": "abacus"}, lambda *_: move, **more))


def showing(phrase):
    return faulty(plain_board=PlainBoard(lambda *args: replace(noughts.describe(*args), lines=[phrase])))


FAULTS = {
    "event Began.* cannot be stored": answering(Moved, lambda now: [Began("soon")]),
    "setup 7 cannot be stored": faulty(setup=lambda *_: 7),
    "later than `now`": answering(TimeUp, lambda now: [Began(now - 10)]),
    "view of a watcher cannot be pickled": faulty(
        view=lambda *args: Noughts.view(*args) | {"more": local_class()}
    ),
    "state cannot be pickled": faulty(start=lambda _, setup: Unpicklable(setup)),
    "computer's move .* cannot be pickled": computer(local_class()),
    "computer's move .* was refused": computer(noughts.Move(4)),
    "do not fit `options_type`": computer(None, options={"level": 1}),
    "`hosting` should be Hosting": faulty(hosting=lambda state: True),
    "`Stopped` does not end": faulty(
        hosting=Hosting(lambda state: False),
        seats=lambda *_: Seats("party", ("x", "o")),
        rounds=Rounds(lambda state: state.since is None),
    ),
    "should seat a computer": faulty(computers=Computers(lambda state: {}, None, {})),
    "return a list of events": answering(Moved, Began),
    r"not Rules\(\)": with_fields(PLUGIN, game=Noughts()),
    "`plain_board` should be PlainBoard": faulty(plain_board=noughts.describe),
    "should return Board": faulty(plain_board=PlainBoard(lambda *_: ["Hello"])),
    "`seats` should return Seats": faulty(seats=lambda *_: ("x", "o")),
    r"in `<lambda>` \(.*test_kit.py, line": answering(Moved, lambda now: {}["key"]),
    "lacks `count`": showing(Phrase("noughts.free", {"n": 1})),
    "'Ana', which is not a seat": showing(Phrase("noughts.free", players={"count": "Ana"})),
    "would be different": faulty(start=lambda _, setup: noughts.Grid(setup, to_move=str(next(COUNTER)))),
    "cannot be stored and read back": faulty(event_type=Began | Marked),
    "changed the state that it was given": with_fields(PLUGIN, game=Mutable),
    "returned None": faulty(evolve=lambda *_: None),
    "returns the state itself": faulty(
        view=lambda _, state, seat: state, plain_board=PlainBoard(lambda *_: Board())
    ),
    "view of a watcher cannot be sent": faulty(view=lambda *args: Noughts.view(*args) | {"big": 2**70}),
    "move 'centre' cannot be sent": faulty(
        plain_board=PlainBoard(lambda *_: Board(choices=[Choice("Go", "centre")]))
    ),
    "no events for its own deadline": answering(TimeUp, lambda now: []),
    "refused its own deadline": answering(TimeUp, refuse),
    "without ending it or moving it later": answering(TimeUp, lambda now: [Began(now - 11)]),
    "`Resigned` changes nothing": answering(Resigned, lambda now: []),
    "raised ZeroDivisionError": answering(Moved, lambda now: 1 / 0),
    "No move was ever accepted": answering(Moved, refuse),
    "not one of the game's seats": faulty(result=lambda _, state: state.forfeit and Result("z", "line")),
    "is stuck": faulty(plain_board=PlainBoard(lambda *_: Board()), deadline=lambda *_: None),
    "needs `moves`": faulty(plain_board=None),
    "“es” lack noughts.about": without("noughts.about", "es"),
    "lack noughts.free": without("noughts.free", "en", "es"),
    "lack reason.line": without("reason.line", "en", "es"),
}


def test_a_sound_game_passes_and_is_played_to_all_its_ends():
    tables = check_game(PLUGIN, TIMED, games=60)
    assert {"line", "resigned", "timeout"} <= {table.result[1] for table in tables}


@pytest.mark.parametrize("complaint", FAULTS)
def test_a_fault_is_named(complaint):
    with pytest.raises(GameFault, match=complaint):
        check_game(FAULTS[complaint], TIMED, games=8, steps=30)


@pytest.mark.parametrize(
    ("where", "parts"),
    [
        ("view", {"view": lambda *args: Noughts.view(*args) | {"deep": [{"word": "sesame"}]}}),
        ("board", {"plain_board": PlainBoard(lambda *_: Board(["Open, Sesame!"]))}),
        ("record", {"record": lambda *_: "Word: sesame\n"}),
    ],
)
def test_a_secret_is_found_wherever_it_shows(where, parts):
    with pytest.raises(GameFault, match=f"'sesame' is in the {where} that a watcher gets"):
        check_game(faulty(**parts), secrets=lambda state, seat: ["sesame"])


def test_a_failure_tells_its_steps_and_its_seed_repeats_it():
    plugin = faulty(record=lambda _, state, *rest: str(1 / (state.marks[:2] != "ox")))
    with pytest.raises(GameFault, match=r"Sat\(seat='x'\)[\s\S]*Moved\(seat='o'") as first:
        check_game(plugin, games=60)
    with pytest.raises(GameFault) as second:
        check_game(plugin, seed=int(str(first.value).partition("seed=")[2].partition(",")[0]), games=1)
    assert str(second.value) == str(first.value)


class Named(noughts.Options, frozen=True):
    """Its options have the names of `Table`'s own parameters."""

    seats: int = 2
    seed: Literal["lucky", "plain"] = "plain"


def test_the_computer_is_played_against_without_being_asked_for():
    computers = Computers(
        lambda state: {"o": "abacus"} if state.options.seed == "lucky" else {},
        lambda *_: noughts.Move(4),
        {"seed": "lucky"},
    )
    with pytest.raises(GameFault, match=r"was refused.*\n.*pass options=\{'seed': 'lucky'\}, seed="):
        check_game(faulty(options_type=Named, computers=computers), games=3)


def test_a_name_with_no_text_gets_a_warning():
    plugin = with_fields(without("seat.x", "en", "es"), game=faulty(options_type=Named).game)
    missing = r"texts: noughts.option.seats, .*seed, .*seed.lucky, .*seed.plain, seat.x\.$"
    with pytest.warns(UserWarning, match=missing):
        (table,) = check_game(plugin, {"seats": 3, "seed": "lucky"}, games=1)
    assert (table.setup.seats, table.setup.seed) == (3, "lucky")


def test_a_record_is_told_who_held_each_seat():
    table = Table(faulty(record=lambda _, state, history, form: history).game(), "x")
    for signal in (Stood("x"), Sat("o"), Sat("x"), Moved("x", noughts.Move(0)), Sat("x")):
        table.signal(signal)
    held = [(each.name, each.since, each.until) for each in table.record(x="Ana", o="Ben").tenures]
    assert held == [("Ana", 0, 0), ("Ben", 0, None), ("Ana", 0, 2), ("Ana", 2, None)]


def test_a_table_refuses_what_a_room_would():
    table = Table(Noughts(), "x", **TIMED)
    with pytest.raises(Refusal, match="not started"):
        table.move("x", {"square": 0})
    with pytest.raises(Refusal, match="no seat"):
        table.move("o", {"square": 0})
    table = Table(Noughts(), "xo", **TIMED)
    table.time_up()
    assert (table.now, table.result) == (10, ("o", "timeout"))
    with pytest.raises(Refusal, match="over"):
        table.move("x", {"square": 0})


def frigates_moves(view, seat, chance):
    builds = [(6, 1, 4, 4), (3, 7, 3, 2), (4, 3, 2, 6), (9, 9, 9, 9)]
    build = dict(zip(("actions", "armour", "power", "range"), chance.choice(builds), strict=True))
    orders = chance.choices(["forward", "left", "right", "fire"], k=chance.randint(1, 3))
    return [{"build": build}, *[{"turn": view.turn, "orders": orders}] * 6, {"draw": chance.random() < 0.5}]


def frigates_secrets(duel, seat):
    hidden = (
        [] if duel.ships or duel.result else [b for b in duel.builds.values() if b != duel.builds.get(seat)]
    )
    return hidden + [f"{b.actions}/{b.armour}/{b.power}/{b.range}" for b in hidden]


def hangman_moves(view, seat, chance):
    guesses = [{"guess": letter} for letter in chance.sample("aeioulnrstcdm", 6)]
    word = "".join(chance.sample("aeioulnrstcdm", 7))  # an earlier round's word is no secret
    return [*guesses, {"word": word}, {"spend": chance.choice(["reveal", "undo"])}]


def hangman_secrets(play, seat):
    hidden = play.phase == "guessing" and (seat is None or seat != play.setter)
    return [play.gallows.word] if hidden else []


def life_moves(view, seat, chance):
    cell = [chance.randrange(9), chance.randrange(9)]
    moves = [{"step": chance.randint(-2, 5)}, {"draw": {"alive": [cell]}}, {"rule": "B36/S23"}, {"run": 5}]
    return [*moves, {"pause": True}, {"reset": True}, {"load": {"rows": 6, "cols": 7}}]


PLAYERS = {
    "frigates": (frigates_moves, frigates_secrets),
    "hangman": (hangman_moves, hangman_secrets),
    "life": (life_moves, None),
}


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("frigates", {"clock": {"seconds": 60, "increment": 2}}),
        ("frigates", {"opponent": "cadet", "rules": "single-shot"}),
        ("hangman", {"mode": "bonus"}),
        ("hangman", {"mode": "crazy"}),
        ("hangman", {"party": "together", "rounds": 2}),
        ("hangman", {"party": "setter", "rounds": 2}),
        ("life", {"rows": 8, "cols": 8}),
    ],
    ids=str,
)
def test_the_built_in_games_pass(game, options):
    moves, secrets = PLAYERS[game]
    tables = check_game(installed()[game], options, moves=moves, secrets=secrets, games=4, steps=40)
    assert max(len(table.events) for table in tables) > 10
