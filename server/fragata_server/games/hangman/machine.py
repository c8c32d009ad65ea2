"""Which moves Hangman accepts, and what each seat sees."""

from random import Random

from msgspec.structs import replace

from fragata_game import (
    Away,
    Catalogue,
    Game,
    History,
    Hosting,
    Moved,
    Previews,
    QuietChanges,
    Refusal,
    Rematches,
    Resigned,
    Result,
    Rounds,
    Sat,
    Seats,
    Signal,
    Skipped,
    SlowMoves,
    Started,
    Status,
    Stood,
    Stopped,
    TimeUp,
    not_your_turn,
)
from fragata_server.games.hangman import clues, own_list, race, record
from fragata_server.games.hangman.events import Event, Setup
from fragata_server.games.hangman.library import Library, as_blob
from fragata_server.games.hangman.lists import WordList
from fragata_server.games.hangman.referee import Referee
from fragata_server.games.hangman.state import Play, evolve, missed_words
from fragata_shared.hangman import wire
from fragata_shared.hangman.letters import EXTRA_LETTERS, letter_from
from fragata_shared.hangman.wire import LANGUAGES, LIMITS, MAX_PLAYERS, MAX_RACERS, Move, Options, View

SOLO = Seats("solo", ("1",))
PARTY = Seats("party", tuple(str(number) for number in range(1, MAX_PLAYERS + 1)))
RACE = Seats("party", tuple(str(number) for number in range(1, MAX_RACERS + 1)), keeps_last=False)
PARTY_ROUNDS = 5


def _searches_a_long_list(play: Play, signal: Signal) -> bool:
    searches = (
        isinstance(signal, Started)
        if play.setup.party == "race"
        else not isinstance(signal, Sat | TimeUp | Away)
    )
    return searches and any(len(blob.data) > 20_000 for blob in play.setup.lists.values())


def _in_a_round(play: Play) -> bool:
    return play.phase in ("setting", "guessing")


def _word_number(play: Play) -> int:
    return len(play.tallies) + 1 if _in_a_round(play) else 0


def _again(play: Play) -> Setup:
    setup = play.setup
    mode, rounds = setup.usual or (setup.mode, setup.rounds)
    return replace(setup, used=tuple(sorted(play.used)), mode=mode, rounds=rounds, review=(), usual=None)


def _missed_again(play: Play) -> Setup:
    setup, words = _again(play), tuple(each.word for each in missed_words(play))
    if not (words and setup.lists):
        raise Refusal("illegal_move", "nothing_missed", "No word of the list was missed.")
    return replace(setup, mode="normal", rounds=len(words), review=words, usual=(setup.mode, setup.rounds))


def _extra_letters(setup: Setup) -> str:
    """With a setter they are always there, since their coming and going would tell of the word."""
    return EXTRA_LETTERS if setup.party == "setter" else setup.extra_letters


class Hangman(Game[Play, Event]):
    name = "hangman"
    options_type = Options
    move_type = Move
    setup_type = Setup
    event_type = Event

    rounds = Rounds(lambda play: not _in_a_round(play) and (play.round > 0 or play.setup.party != "solo"))
    rematches = Rematches(_again, unanimous=False, series=False, variants={"missed": _missed_again})
    hosting = Hosting(
        _in_a_round,
        while_playing=lambda play: play.setup.party == "race",
        records=frozenset([*record.CSV_FORMATS, record.FULL]),
    )
    quiet_changes = QuietChanges(race.is_quiet)
    slow_moves = SlowMoves(_searches_a_long_list)

    def __init__(self, library: Library) -> None:
        self._library = library
        self.previews = Previews(self._preview)
        self.catalogue = Catalogue(
            lambda: wire.Catalogue({each: library.categories(each) for each in LANGUAGES})
        )

    def setup(self, options: Options, chance: Random) -> Setup:
        return self._setup(options, own_list.read(options))

    def _preview(self, options: Options) -> wire.Preview:
        own = own_list.read(options)
        if own and not own.words:  # another column may have them
            return own_list.preview(own)
        lists = self._setup(options, own).lists
        if own:
            return own_list.preview(own)
        words = [word for blob in lists.values() for word in blob.data.decode().split("\n")]
        # The host's lists may hold the answers for a class.
        hidden = any(self._library.is_hosted(options.language, name) for name in lists)
        return wire.Preview(len(words), [] if hidden else words[: own_list.WORDS_SHOWN])

    def _setup(self, options: Options, own: WordList | None) -> Setup:
        if options.party == "race" and options.mode != "normal":
            raise Refusal("bad_message", "race_mode", "A race is played in normal mode.")
        if options.party == "setter":
            if options.mode != "normal" or own is not None:
                message = "When a player sets the word, the mode is normal and there is no list."
                raise Refusal("bad_message", "setter_mode", message)
            lists = {}
        elif own is not None:
            own.check()
            lists = {"": as_blob(own.words)}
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
            skipped=own_list.lines_left_out(own) if own else (),
            column=own.column if own and own.columns > 1 else None,
            clues=clues.stored(own.words) if own else None,
            extra_letters=own_list.extra_letters(lists.values()),
            own_list=own is not None,
        )

    def start(self, setup: Setup) -> Play:
        return Play(setup, frozenset(setup.used))

    def decide(self, state: Play, signal: Signal, chance: Random, now: float) -> list[Event]:
        referee = (race.RaceReferee if state.setup.party == "race" else Referee)(state, chance, now)
        match signal:
            case Moved(seat, move):
                _move(referee, state, seat, move)
            case Started():
                referee.begin_round()
            case Sat(seat) if seat not in state.players:
                referee.join(seat)
            case Stood(seat) | Resigned(seat):
                referee.leave(seat, resigned=isinstance(signal, Resigned))
            case TimeUp():
                referee.time_up()
            case Away(seats, gone):
                referee.go_on_without(seats, gone)
            case Skipped():
                referee.skip_word()
            case Stopped():
                referee.stop()
        return referee.events

    def evolve(self, state: Play, event: Event) -> Play:
        return evolve(state, event)

    def view(self, state: Play, seat: str | None) -> View:
        setup, gallows = state.setup, state.gallows
        may_know = state.phase == "ended" or (seat is not None and seat == state.setter)
        view = View(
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
            cut_short=state.cut_short,
            lost_turn=seat in state.passed_over,
            tally=state.tallies[-1] if state.race and state.phase == "ended" else None,
            missed=missed_words(state) if state.result and setup.party != "solo" else [],
            clue=gallows.clue,
            extra_letters=_extra_letters(setup),
            own_list=setup.own_list,
            word_number=_word_number(state),
        )
        return race.as_seen_by(seat, state, view) if state.race else view

    def seats(self, state: Play) -> Seats:
        return {"solo": SOLO, "race": RACE}.get(state.setup.party, PARTY)

    def status(self, state: Play) -> Status:
        return Status(state.round > 0, (state.turn.seat,) if state.turn else race.still_guessing(state))

    def result(self, state: Play) -> Result | None:
        return state.result

    def deadline(self, state: Play) -> float | None:
        timed = state.turn or state.race
        return timed.deadline if timed and _in_a_round(state) else None

    def record(self, state: Play, history: History[Event], form: str | None) -> str:
        if form in record.CSV_FORMATS:
            return record.write_scores(history, form)
        return record.write(state, history, full=form == record.FULL)


def _move(referee: Referee, play: Play, seat: str, move: Move) -> None:
    if not _in_a_round(play):
        raise Refusal("not_your_turn", "between_rounds", "Wait for the next round.")
    if move.word_number not in (None, _word_number(play)):
        raise Refusal("stale", "stale_word", "That came too late: this is another word.")
    if play.turn and seat != play.turn.seat:
        raise not_your_turn()
    if play.phase == "setting":
        if move.word is None:
            raise Refusal("illegal_move", "set_a_word", "You set the word in this round.")
        referee.set_word(move.word)
    elif move.spend:
        referee.spend(seat, move.spend)
    else:
        referee.guess(seat, letter_from(move.guess or "", _extra_letters(play.setup)))
