"""A Hangman room's state and the stored events that change it. Replay never reads a word list."""

from msgspec import Struct
from msgspec.structs import replace

from fragata_game import Blob, Result
from fragata_shared.hangman.letters import BLANK
from fragata_shared.hangman.wire import Difficulty, Guess, Language, Mode, Party, Phase


class Setup(Struct, frozen=True):
    mode: Mode
    party: Party
    difficulty: Difficulty
    language: Language
    limit: int
    rounds: int
    turn_seconds: int | None
    #: Words, one a line, by category. A list with no category is under "".
    lists: dict[str, Blob]
    skipped: tuple[int, ...] = ()
    #: The words that earlier rooms of a rematch have had.
    used: tuple[str, ...] = ()
    column: int | None = None
    #: From the option `clue_column`. Read one with `clues.clue_of(setup.clues, word)`.
    clues: Blob | None = None
    #: The letters beyond the alphabet that the keyboards offer.
    extra_letters: str = ""


class Joined(Struct, frozen=True, tag="joined"):
    seat: str


class Left(Struct, frozen=True, tag="left"):
    seat: str
    #: A player who resigns keeps their seat and score; one who stands does not.
    resigned: bool


class RoundBegan(Struct, frozen=True, tag="round"):
    number: int
    guessers: tuple[str, ...]
    setter: str | None


class Dealt(Struct, frozen=True, tag="dealt", omit_defaults=True):
    pattern: str
    #: None in crazy mode, which has `remaining` instead.
    word: str | None = None
    remaining: int | None = None
    category: str | None = None
    #: The list was used up, and its words may come again.
    reshuffled: bool = False
    clue: str | None = None


class Guessed(Struct, frozen=True, tag="guessed", omit_defaults=True):
    seat: str
    letter: str
    pattern: str
    remaining: int | None = None
    #: Revealed by spending a bonus.
    bought: bool = False


class Pardoned(Struct, frozen=True, tag="pardoned"):
    """A bonus was spent on taking back an error."""


class Scored(Struct, frozen=True, tag="scored"):
    seat: str
    points: int


class TurnBegan(Struct, frozen=True, tag="turn"):
    seat: str
    deadline: float | None
    #: Turns that have been skipped in a row.
    skips: int = 0


class WordEnded(Struct, frozen=True, tag="word"):
    word: str
    solved: bool


class Ended(Struct, frozen=True, tag="ended"):
    winner: str | None
    reason: str


Event = Joined | Left | RoundBegan | Dealt | Guessed | Pardoned | Scored | TurnBegan | WordEnded | Ended


class Gallows(Struct, frozen=True):
    """One word."""

    pattern: str = ""
    word: str | None = None
    category: str | None = None
    remaining: int | None = None
    hits: str = ""
    misses: str = ""
    errors: int = 0
    last: Guess | None = None
    clue: str | None = None


class Play(Struct, frozen=True):
    setup: Setup
    used: frozenset[str]
    phase: Phase = "waiting"
    #: Those who will play the next round, in the order in which they came.
    players: tuple[str, ...] = ()
    round: int = 0
    guessers: tuple[str, ...] = ()
    setter: str | None = None
    gallows: Gallows = Gallows()
    turn: TurnBegan | None = None
    scores: dict[str, int] = {}
    streaks: dict[str, int] = {}
    solved: int = 0
    bonuses: int = 0
    previous: str | None = None
    result: Result | None = None


def evolve(play: Play, event: Event) -> Play:
    match event:
        case Joined(seat):
            return replace(play, players=(*play.players, seat), scores={seat: 0, **play.scores})
        case Left():
            return _left(play, event)
        case RoundBegan(number, guessers, setter):
            fresh = replace(play, phase="setting", gallows=Gallows(), previous=None)
            return replace(fresh, round=number, guessers=guessers, setter=setter)
        case Dealt(pattern, word, remaining, category, reshuffled, clue):
            used = frozenset() if reshuffled else play.used
            previous = play.gallows.word
            gallows = Gallows(pattern, word, category, remaining, clue=clue)
            return replace(play, phase="guessing", gallows=gallows, used=used, previous=previous)
        case Guessed():
            return _guessed(play, event)
        case Pardoned():
            gallows = replace(play.gallows, errors=play.gallows.errors - 1)
            return replace(play, gallows=gallows, bonuses=play.bonuses - 1)
        case Scored(seat, points):
            return replace(play, scores={**play.scores, seat: play.scores[seat] + points})
        case TurnBegan():
            return replace(play, turn=event)
        case WordEnded(word, solved):
            bonuses = play.bonuses + (solved and play.setup.mode == "bonus")
            ended = replace(play, phase="ended", turn=None, gallows=replace(play.gallows, word=word))
            return replace(ended, used=play.used | {word}, solved=play.solved + solved, bonuses=bonuses)
        case Ended(winner, reason):
            return replace(play, phase="ended", turn=None, result=Result(winner, reason))


def _left(play: Play, left: Left) -> Play:
    def without(seats: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(seat for seat in seats if seat != left.seat)

    play = replace(play, players=without(play.players), guessers=without(play.guessers))
    if left.resigned:
        return play
    # Whoever takes the seat next must not inherit its score, or see the word that was set from it.
    scores = {seat: score for seat, score in play.scores.items() if seat != left.seat}
    setter = None if play.setter == left.seat else play.setter
    return replace(play, scores=scores, streaks={**play.streaks, left.seat: 0}, setter=setter)


def _guessed(play: Play, guess: Guessed) -> Play:
    before = play.gallows
    found = before.pattern.count(BLANK) - guess.pattern.count(BLANK)
    after = replace(
        before, pattern=guess.pattern, remaining=guess.remaining, last=Guess(guess.seat, guess.letter, found)
    )
    if found:
        after = replace(after, hits=before.hits + guess.letter)
    else:
        after = replace(after, misses=before.misses + guess.letter, errors=before.errors + 1)
    if guess.bought:
        return replace(play, gallows=after, bonuses=play.bonuses - 1)
    streak = play.streaks.get(guess.seat, 0) + 1 if found else 0
    return replace(play, gallows=after, streaks={**play.streaks, guess.seat: streak})
