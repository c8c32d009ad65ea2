"""A race: everyone guesses the same word at once, each on their own gallows."""

from collections.abc import Collection

from msgspec.structs import replace

from fragata_game import Refusal
from fragata_server.games.hangman.events import (
    Admitted,
    Excused,
    Guessed,
    Joined,
    Left,
    RaceBegan,
    RoundBegan,
    Scored,
)
from fragata_server.games.hangman.referee import Referee, new_letter
from fragata_server.games.hangman.state import Play
from fragata_shared.hangman.letters import BLANK, masked
from fragata_shared.hangman.wire import Progress, View

#: Any solved word earns the first, and up to each of the others.
SOLVING_POINTS, ACCURACY_POINTS, SPEED_POINTS = 500, 250, 250
#: With no time limit, the points for speed run out in so many seconds.
UNTIMED_SECONDS = 60
#: Up to so many follow each other's progress. With more, a guess is shown to its player and the watchers.
FEW = 8


class RaceReferee(Referee):
    def begin_round(self) -> None:
        self._check_players(1)
        self.add(RoundBegan(self.play.round + 1, self.play.players, None))
        self._deal()
        seconds = self._setup.turn_seconds
        self.add(RaceBegan(self._now, self._now + seconds if seconds else None))

    def join(self, seat: str) -> None:
        self.add(Joined(seat))
        if self.play.phase == "guessing":
            self.add(Admitted((seat,)))
            self.add(Excused((seat,)))

    def guess(self, seat: str, typed: str) -> None:
        play = self.play
        if seat not in play.racers or play.racers[seat].status != "guessing":
            raise Refusal("not_your_turn", "between_rounds", "Wait for the next round.")
        own = play.racers[seat].gallows
        letter = new_letter(typed, own)
        self.add(Guessed(seat, letter, masked(play.gallows.word or "", own.hits + letter)))
        if self.play.racers[seat].status == "solved":
            self.add(Scored(seat, self._points(own.errors)))
        self._end_if_done()

    def time_up(self) -> None:
        self._end()

    def go_on_without(self, away: Collection[str], gone: Collection[str]) -> None:
        """Someone who has begun the word may only have lost their link, and is waited for until gone."""
        if self.play.phase != "guessing":
            return
        racers, busy = self.play.racers, still_guessing(self.play)
        unnoted = [seat for seat in busy if seat in away and not racers[seat].excused]
        if unnoted:
            self.add(Excused(tuple(unnoted)))
        awaited = any(seat not in (gone if racers[seat].gallows.last else away) for seat in busy)
        if len(busy) < len(racers) and not awaited:
            self._end()

    def skip_word(self) -> None:
        self._end(skipped=True)

    def leave(self, seat: str, resigned: bool) -> None:
        self.add(Left(seat, resigned))
        if self.play.phase == "guessing":
            self._end_if_done()
        if self.play.round and not self.play.players and not self.play.result:
            self._end_game("resigned")

    def _points(self, errors: int) -> int:
        setup, race = self._setup, self.play.race
        assert race
        time_left = max(0.0, 1 - (self._now - race.at) / (setup.turn_seconds or UNTIMED_SECONDS))
        return (
            SOLVING_POINTS
            + ACCURACY_POINTS * (setup.limit - errors) // setup.limit
            + round(SPEED_POINTS * time_left)
        )

    def _end_if_done(self) -> None:
        if not still_guessing(self.play):
            self._end()

    def _end(self, *, skipped: bool = False) -> None:
        solved = self._end_word(skipped=skipped)
        if self.play.round == self._setup.rounds:
            self._end_game("solved" if solved else "stopped" if skipped else "hanged")

    def _is_solved(self) -> bool:
        return any(racer.status == "solved" for racer in self.play.racers.values())


def still_guessing(play: Play) -> tuple[str, ...]:
    racing = play.racers.items() if play.phase == "guessing" else ()
    return tuple([seat for seat, racer in racing if racer.status == "guessing"])


def is_quiet(before: Play, after: Play) -> bool:
    """Whether a change leaves the other players of a large race with nothing new to see."""
    large = after.setup.party == "race" and len(before.players) > FEW
    return large and (before.phase, before.round) == (after.phase, after.round)


def as_seen_by(seat: str | None, play: Play, shared: View) -> View:
    """`shared` has the word's blanks and no letter. A racer adds their own, and nobody else's."""
    blanks, racers = play.gallows.pattern.count(BLANK), play.racers
    own = racers.get(seat or "")
    followed = {seat: own} if seat and own and len(play.players) > FEW else racers
    progress = {
        each: Progress(
            racer.status, blanks - racer.gallows.pattern.count(BLANK), racer.gallows.errors, racer.points
        )
        for each, racer in followed.items()
    }
    view = replace(shared, progress=progress, blanks=blanks)
    if own is None:
        return view
    return replace(
        view,
        pattern=own.gallows.pattern,
        hits=list(own.gallows.hits),
        misses=list(own.gallows.misses),
        errors=own.gallows.errors,
        last=own.gallows.last,
        to_move=seat if play.phase == "guessing" and own.status == "guessing" else None,
    )
