"""A Hangman room's state, and how each event changes it. Replay never reads a word list."""

from msgspec import Struct
from msgspec.structs import replace

from fragata_game import Result
from fragata_server.games.hangman.events import (
    Admitted,
    Dealt,
    Ended,
    Event,
    Excused,
    Guessed,
    Joined,
    Left,
    Pardoned,
    RaceBegan,
    RoundBegan,
    Scored,
    Setup,
    TurnBegan,
    WordEnded,
)
from fragata_shared.hangman.letters import BLANK
from fragata_shared.hangman.wire import Guess, Phase, RacerStatus, Tally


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


class Racer(Struct, frozen=True):
    gallows: Gallows
    status: RacerStatus = "guessing"
    points: int = 0
    excused: bool = False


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
    #: The next round begins with whoever follows this seat among the players.
    last_guesser: str | None = None
    #: The setters who were passed over, until they next play.
    passed_over: frozenset[str] = frozenset()
    cut_short: bool = False
    tallies: tuple[Tally, ...] = ()
    #: In a race `gallows` stays blank, and each guesser has their own.
    race: RaceBegan | None = None
    racers: dict[str, Racer] = {}


def evolve(play: Play, event: Event) -> Play:
    match event:
        case Joined(seat):
            return replace(play, players=(*play.players, seat), scores={seat: 0, **play.scores})
        case Left():
            return _left(play, event)
        case RoundBegan(number, guessers, setter):
            passed = {play.setter} if play.phase == "setting" and play.setter in play.players else set()
            fresh = replace(play, phase="setting", gallows=Gallows(), previous=None, cut_short=False)
            passed_over = (play.passed_over | passed) - {setter}
            return replace(fresh, round=number, guessers=guessers, setter=setter, passed_over=passed_over)
        case Admitted(seats):
            late = dict.fromkeys(seats, Racer(play.gallows)) if play.race else {}
            return replace(play, guessers=(*play.guessers, *seats), racers=play.racers | late)
        case RaceBegan():
            return replace(play, race=event, racers=dict.fromkeys(play.guessers, Racer(play.gallows)))
        case Excused(seats):
            excused = {seat: replace(play.racers[seat], excused=True) for seat in seats}
            return replace(play, racers=play.racers | excused)
        case Dealt(pattern, word, remaining, category, reshuffled, clue):
            used = frozenset() if reshuffled else play.used
            previous = None if play.cut_short else play.gallows.word
            gallows = Gallows(pattern, word, category, remaining, clue=clue)
            return replace(
                play, phase="guessing", gallows=gallows, used=used, previous=previous, cut_short=False
            )
        case Guessed():
            return _raced(play, event) if play.race else _guessed(play, event)
        case Pardoned():
            gallows = replace(play.gallows, errors=play.gallows.errors - 1)
            return replace(play, gallows=gallows, bonuses=play.bonuses - 1)
        case Scored(seat, points):
            if play.race:
                play = replace(play, racers={**play.racers, seat: replace(play.racers[seat], points=points)})
            return replace(play, scores={**play.scores, seat: play.scores[seat] + points})
        case TurnBegan():
            return replace(play, turn=event)
        case WordEnded(word, solved, skipped):
            bonuses = play.bonuses + (solved and play.setup.mode == "bonus")
            ended = replace(play, phase="ended", turn=None, gallows=replace(play.gallows, word=word))
            ended = replace(ended, cut_short=skipped, tallies=(*play.tallies, _tally(play, event)))
            return replace(ended, used=play.used | {word}, solved=play.solved + solved, bonuses=bonuses)
        case Ended(winner, reason, ranks):
            return replace(play, phase="ended", turn=None, result=Result(winner, reason, ranks))


def _left(play: Play, left: Left) -> Play:
    def without(seats: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(seat for seat in seats if seat != left.seat)

    if play.last_guesser == left.seat and left.seat in play.players:
        play = replace(play, last_guesser=play.players[play.players.index(left.seat) - 1])
    play = replace(
        play,
        players=without(play.players),
        guessers=without(play.guessers),
        passed_over=play.passed_over - {left.seat},
        racers={seat: racer for seat, racer in play.racers.items() if seat != left.seat},
    )
    if left.resigned:
        return play
    # Whoever takes the seat next must not inherit its score, or see the word that was set from it.
    scores = {seat: score for seat, score in play.scores.items() if seat != left.seat}
    setter = None if play.setter == left.seat else play.setter
    return replace(play, scores=scores, streaks={**play.streaks, left.seat: 0}, setter=setter)


def _answered(before: Gallows, guess: Guessed) -> Gallows:
    found = before.pattern.count(BLANK) - guess.pattern.count(BLANK)
    after = replace(
        before, pattern=guess.pattern, remaining=guess.remaining, last=Guess(guess.seat, guess.letter, found)
    )
    if found:
        return replace(after, hits=before.hits + guess.letter)
    return replace(after, misses=before.misses + guess.letter, errors=before.errors + 1)


def _guessed(play: Play, guess: Guessed) -> Play:
    after = _answered(play.gallows, guess)
    if guess.bought:
        return replace(play, gallows=after, bonuses=play.bonuses - 1)
    streak = play.streaks.get(guess.seat, 0) + 1 if after.hits != play.gallows.hits else 0
    play = replace(play, last_guesser=guess.seat, passed_over=play.passed_over - {guess.seat})
    return replace(play, gallows=after, streaks={**play.streaks, guess.seat: streak})


def _raced(play: Play, guess: Guessed) -> Play:
    racer = play.racers[guess.seat]
    own = _answered(racer.gallows, guess)
    status = (
        "solved" if BLANK not in own.pattern else "hanged" if own.errors >= play.setup.limit else "guessing"
    )
    return replace(play, racers={**play.racers, guess.seat: replace(racer, gallows=own, status=status)})


def _tally(play: Play, end: WordEnded) -> Tally:
    """A word that was skipped counts only for those who had tried it."""
    if not play.race:
        played = play.gallows.last is not None or not end.skipped
        return Tally(end.word, int(played), int(played and not end.solved))
    racers = [each for each in play.racers.values() if each.gallows.last or not (each.excused or end.skipped)]
    return Tally(end.word, len(racers), sum(each.status != "solved" for each in racers))


def missed_words(play: Play) -> list[Tally]:
    """Each once, the most missed first."""
    missed = sorted(
        (each for each in play.tallies if each.missed), key=lambda each: -each.missed / each.played
    )
    worst: dict[str, Tally] = {}
    for each in missed:
        worst.setdefault(each.word, each)
    return list(worst.values())
