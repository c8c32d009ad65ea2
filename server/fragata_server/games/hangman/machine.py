"""Which moves Hangman accepts, and what each seat sees."""

from random import Random

from msgspec.structs import replace

from fragata_game import (
    Away,
    Catalogue,
    Game,
    History,
    Moved,
    Refusal,
    Rematches,
    Resigned,
    Result,
    Rounds,
    Sat,
    Seats,
    Signal,
    SlowMoves,
    Started,
    Status,
    Stood,
    TimeUp,
    not_your_turn,
)
from fragata_server.games.hangman import record
from fragata_server.games.hangman.library import Library, as_blob
from fragata_server.games.hangman.lists import read_list
from fragata_server.games.hangman.party import Event, Joined, Play, Setup, evolve
from fragata_server.games.hangman.referee import Referee
from fragata_shared.decoding import decode_text
from fragata_shared.hangman import wire
from fragata_shared.hangman.wire import LANGUAGES, LIMITS, MAX_PLAYERS, Move, Options, View

SOLO = Seats("solo", ("1",))
PARTY = Seats("party", tuple(str(number) for number in range(1, MAX_PLAYERS + 1)))
PARTY_ROUNDS = 5
SKIPPED_SHOWN = 10


def _searches_a_long_list(play: Play, signal: Signal) -> bool:
    searches = not isinstance(signal, Sat | TimeUp | Away)
    return searches and any(len(blob.data) > 20_000 for blob in play.setup.lists.values())


class Hangman(Game[Play, Event]):
    name = "hangman"
    options_type = Options
    move_type = Move
    setup_type = Setup
    event_type = Event

    rounds = Rounds(lambda play: play.turn is None and (play.round > 0 or play.setup.party != "solo"))
    rematches = Rematches(
        lambda play: replace(play.setup, used=tuple(sorted(play.used))), unanimous=False, series=False
    )
    slow_moves = SlowMoves(_searches_a_long_list)

    def __init__(self, library: Library) -> None:
        self._library = library
        self.catalogue = Catalogue(
            lambda: wire.Catalogue({each: library.categories(each) for each in LANGUAGES})
        )

    def setup(self, options: Options, chance: Random) -> Setup:
        own = options.words if options.file is None else decode_text(options.file)
        skipped: list[int] = []
        column = None
        if options.party == "setter":
            if options.mode != "normal" or own is not None:
                message = "When a player sets the word, the mode is normal and there is no list."
                raise Refusal("bad_message", "setter_mode", message)
            lists = {}
        elif own is not None:
            bare = isinstance(own, list)
            words, skipped, column = read_list(own if isinstance(own, str) else "\n".join(own), bare=bare)
            lists = {"": as_blob(words)}
        else:
            difficulty = None if options.mode == "crazy" else options.difficulty
            lists = self._library.lists(options.language, options.category, difficulty)
        return Setup(
            mode=options.mode,
            party=options.party,
            difficulty=options.difficulty,
            language=options.language,
            limit=LIMITS[options.difficulty],
            rounds=options.rounds
            or (1 if options.party == "solo" or options.mode == "bonus" else PARTY_ROUNDS),
            turn_seconds=options.turn_seconds,
            lists=lists,
            skipped=tuple(skipped[:SKIPPED_SHOWN]),
            column=column,
        )

    def start(self, setup: Setup) -> Play:
        return Play(setup, frozenset(setup.used))

    def decide(self, state: Play, signal: Signal, chance: Random, now: float) -> list[Event]:
        referee = Referee(state, chance, now)
        match signal:
            case Moved(seat, move):
                _move(referee, state, seat, move)
            case Started():
                referee.begin_round()
            case Sat(seat) if seat not in state.players:
                referee.add(Joined(seat))
            case Stood(seat) | Resigned(seat):
                referee.leave(seat, resigned=isinstance(signal, Resigned))
            case TimeUp():
                referee.skip()
            case Away(seats) if state.turn and state.turn.seat in seats:
                referee.skip(seats)
        return referee.events

    def evolve(self, state: Play, event: Event) -> Play:
        return evolve(state, event)

    def view(self, state: Play, seat: str | None) -> View:
        setup, gallows = state.setup, state.gallows
        may_know = state.phase == "ended" or (seat is not None and seat == state.setter)
        return View(
            pattern=gallows.pattern,
            misses=list(gallows.misses),
            errors=gallows.errors,
            limit=setup.limit,
            word=gallows.word if may_know else None,
            phase=state.phase,
            mode=setup.mode,
            party=setup.party,
            difficulty=setup.difficulty,
            language=setup.language,
            category=gallows.category,
            round=state.round,
            rounds=setup.rounds,
            to_move=state.turn.seat if state.turn else None,
            setter=state.setter,
            hits=list(gallows.hits),
            last=gallows.last,
            guessers=list(state.guessers),
            scores=state.scores,
            solved=state.solved,
            streaks=state.streaks,
            bonuses=state.bonuses,
            previous=state.previous,
            remaining=gallows.remaining,
            skipped=list(setup.skipped),
            column=setup.column,
            clue=gallows.clue,
            extra_letters=setup.extra_letters,
        )

    def seats(self, state: Play) -> Seats:
        return SOLO if state.setup.party == "solo" else PARTY

    def status(self, state: Play) -> Status:
        return Status(state.round > 0, (state.turn.seat,) if state.turn else ())

    def result(self, state: Play) -> Result | None:
        return state.result

    def deadline(self, state: Play) -> float | None:
        return state.turn.deadline if state.turn else None

    def record(self, state: Play, history: History[Event], form: str | None) -> str:
        return record.write(state, history)


def _move(referee: Referee, play: Play, seat: str, move: Move) -> None:
    if play.turn is None:
        raise Refusal("not_your_turn", "between_rounds", "Wait for the next round.")
    if seat != play.turn.seat:
        raise not_your_turn()
    if play.phase == "setting":
        if move.word is None:
            raise Refusal("illegal_move", "set_a_word", "You set the word in this round.")
        referee.set_word(move.word)
    elif move.spend:
        referee.spend(seat, move.spend)
    else:
        referee.guess(seat, move.guess or "")
