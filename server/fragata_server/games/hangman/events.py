"""What is stored of a Hangman room: its set-up, and the events that follow."""

from msgspec import Struct

from fragata_game import Blob
from fragata_shared.hangman.wire import Difficulty, Language, Mode, Party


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
    #: When missed words are played again: those words, and the mode and rounds to go back to afterwards.
    review: tuple[str, ...] = ()
    usual: tuple[Mode, int] | None = None
    #: From the option `clue_column`. Read one with `clues.clue_of(setup.clues, word)`.
    clues: Blob | None = None
    #: The letters beyond the alphabet that the keyboards offer.
    extra_letters: str = ""
    own_list: bool = False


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


class Admitted(Struct, frozen=True, tag="admitted"):
    """Latecomers join the word that is being guessed."""

    seats: tuple[str, ...]


class RaceBegan(Struct, frozen=True, tag="race"):
    at: float
    deadline: float | None


class Excused(Struct, frozen=True, tag="excused"):
    """These racers came late or were away, so a word that they never try is not one that they missed."""

    seats: tuple[str, ...]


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
    #: In a race, by anyone.
    solved: bool
    #: Cut short by the host.
    skipped: bool = False


class Ended(Struct, frozen=True, tag="ended"):
    winner: str | None
    reason: str
    ranks: dict[str, int] | None = None


Event = (
    Joined
    | Left
    | RoundBegan
    | Admitted
    | RaceBegan
    | Excused
    | Dealt
    | Guessed
    | Pardoned
    | Scored
    | TurnBegan
    | WordEnded
    | Ended
)
