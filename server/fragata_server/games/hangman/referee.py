"""Works out all that follows from one move: points, the next turn, the next word, the end."""

from collections.abc import Collection, Sequence
from random import Random

from fragata_game import Refusal
from fragata_server.games.hangman import adversary
from fragata_server.games.hangman.clues import clue_of
from fragata_server.games.hangman.events import (
    Admitted,
    Dealt,
    Ended,
    Event,
    Guessed,
    Joined,
    Left,
    Pardoned,
    RoundBegan,
    Scored,
    TurnBegan,
    WordEnded,
)
from fragata_server.games.hangman.lists import playable
from fragata_server.games.hangman.state import Gallows, Play, evolve
from fragata_shared.hangman.letters import BLANK, LETTER_OF, capitals, letter_from, masked

#: For the last letter of a word, and for a setter whose word is not found. In a party only.
WORD_POINTS = 3
#: A setter has so many times as long as a guesser.
SETTER_TIME = 4


def _after(seats: Sequence[str], seat: str | None) -> list[str]:
    """The seats in turn order, starting with the one after `seat` and ending with it."""
    place = seats.index(seat) + 1 if seat in seats else 0
    return [*seats[place:], *seats[:place]]


def new_letter(typed: str, gallows: Gallows) -> str:
    letter = letter_from(typed)
    if letter in gallows.hits + gallows.misses:
        raise Refusal(
            "illegal_move", "repeated_letter", "{letter} has been tried already.", letter=capitals(letter)
        )
    return letter


class Referee:
    """For those who guess in turns."""

    def __init__(self, play: Play, chance: Random, now: float) -> None:
        self.play = play
        self.events: list[Event] = []
        self._setup, self._chance, self._now = play.setup, chance, now

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.play = evolve(self.play, event)

    def begin_round(self) -> None:
        play = self.play
        self._check_players(2 if self._setup.party == "setter" else 1)
        if self._setup.party == "setter":
            self._ask_for_word(play.round + 1, _after(play.players, play.setter)[0])
            return
        self.add(RoundBegan(play.round + 1, tuple(_after(play.players, play.last_guesser)), None))
        self._deal()
        self._begin_turn(self.play.guessers[0])

    def join(self, seat: str) -> None:
        self.add(Joined(seat))

    def set_word(self, typed: str) -> None:
        word = playable(typed)
        self.add(Dealt(masked(word, ""), word))
        self._begin_turn(self.play.guessers[0])

    def guess(self, seat: str, typed: str) -> None:
        gallows = self.play.gallows
        letter, guessed = new_letter(typed, gallows), gallows.hits + gallows.misses
        if gallows.word is None:
            self.add(Guessed(seat, letter, *adversary.answer(self._candidates(), guessed + letter)))
        else:
            self.add(Guessed(seat, letter, masked(gallows.word, guessed + letter)))
        found = gallows.pattern.count(BLANK) - self.play.gallows.pattern.count(BLANK)
        if found:
            self.add(Scored(seat, found * (self.play.streaks[seat] if self._setup.mode == "bonus" else 1)))
        elif self.play.setter:
            self.add(Scored(self.play.setter, 1))
        self._go_on(seat, spent=False)

    def spend(self, seat: str, on: str) -> None:
        """Spending does not end the turn."""
        gallows = self.play.gallows
        if not self.play.bonuses or not gallows.word:
            raise Refusal("illegal_move", "no_bonus", "There is no bonus to spend.")
        if on == "undo":
            if not gallows.errors:
                raise Refusal("illegal_move", "no_error", "There is no error to take back.")
            self.add(Pardoned())
            return
        hidden = [char for char, shown in zip(gallows.word, gallows.pattern, strict=True) if shown == BLANK]
        letter = LETTER_OF[self._chance.choice(hidden)]
        self.add(Guessed(seat, letter, masked(gallows.word, gallows.hits + letter), bought=True))
        self._go_on(seat, spent=True)

    def time_up(self) -> None:
        self._pass_turn()

    def go_on_without(self, away: Collection[str], gone: Collection[str]) -> None:
        """A setter may well have left to look a word up, and keeps the turn for longer."""
        play = self.play
        if not play.turn or play.turn.seat not in (gone if play.phase == "setting" else away):
            return
        if play.phase == "guessing" and set(play.guessers).issubset(away):
            self._admit_latecomers(but=away)
        self._pass_turn(away)

    def skip_word(self) -> None:
        """A skipped word uses up its round, but does not end a bonus run."""
        turn = self.play.turn
        assert turn
        if self.play.phase == "setting":
            self._ask_for_word(self.play.round, _after(self.play.players, turn.seat)[0])
            return
        self._end_word(skipped=True)
        if self._setup.mode == "bonus":
            self._deal()
            self._admit_latecomers()
            self._begin_turn(turn.seat)
        elif self.play.round == self._setup.rounds:
            self._end_game("stopped")

    def stop(self) -> None:
        if self.play.phase == "guessing":
            self._end_word(skipped=True)
        self._end_game("stopped")

    def _check_players(self, needed: int) -> None:
        if len(self.play.players) < needed:
            message = "This game needs {count} or more players."
            raise Refusal("illegal_move", "too_few_players", message, count=needed)

    def _admit_latecomers(self, but: Collection[str] = ()) -> None:
        play = self.play
        if late := [seat for seat in play.players if seat not in (*play.guessers, play.setter, *but)]:
            self.add(Admitted(tuple(late)))

    def _next_guessers(self, seat: str) -> list[str]:
        """In the order in which they sat, which holds from round to round whenever each joined."""
        return [each for each in _after(self.play.players, seat) if each in self.play.guessers]

    def _pass_turn(self, absent: Collection[str] = ()) -> None:
        """To the next player who is here. With nobody, it stays."""
        play = self.play
        assert play.turn
        setting = play.phase == "setting"
        order = _after(play.players, play.turn.seat) if setting else self._next_guessers(play.turn.seat)
        if seat := next((seat for seat in order if seat not in absent), None):
            if setting:
                self._ask_for_word(play.round, seat, play.turn.skips + 1)
            else:
                self._begin_turn(seat, play.turn.skips + 1)

    def leave(self, seat: str, resigned: bool) -> None:
        before = self.play
        self.add(Left(seat, resigned))
        play = self.play
        if before.turn and not play.guessers and play.phase == "guessing":
            self._end_word()
            play = self.play
        if (before.turn and play.phase == "setting" and len(play.players) < 2) or (
            play.round and (not play.players or (play.phase == "ended" and play.round == self._setup.rounds))
        ):
            self._end_game("resigned")
        elif play.turn and play.turn.seat == seat:
            if play.phase == "setting":
                self._ask_for_word(play.round, _after(before.players, seat)[0])
            else:
                self._begin_turn(next(each for each in _after(before.players, seat) if each in play.guessers))
        elif play.turn and play.phase == "setting":
            self._ask_for_word(play.round, play.turn.seat)  # so that the guessers are whoever is left

    def _ask_for_word(self, number: int, setter: str, skips: int = 0) -> None:
        self.add(RoundBegan(number, tuple(_after(self.play.players, setter)[:-1]), setter))
        self._begin_turn(setter, skips)

    def _begin_turn(self, seat: str, skips: int = 0) -> None:
        play, seconds = self.play, self._setup.turn_seconds
        setting = play.phase == "setting"
        rivals = len(play.players if setting else play.guessers) - 1
        # Once everyone has been skipped the clock stops, so that a deserted room comes to rest.
        timed = seconds and rivals and skips <= rivals
        deadline = self._now + (seconds or 0) * (SETTER_TIME if setting else 1) if timed else None
        self.add(TurnBegan(seat, deadline, skips))

    def _deal(self) -> None:
        lists = self._setup.lists
        words = [(word, name) for name, blob in lists.items() for word in blob.data.decode().split("\n")]
        unused = [each for each in words if each[0] not in self.play.used]
        if review := self._setup.review:
            unused = [each for each in words if each[0] == review[self.play.round - 1]]
        word, category = self._chance.choice(unused or words)
        pattern = masked(word, "")
        if self._setup.mode == "crazy":  # the word drawn gives only the shape
            (blob,) = lists.values()
            count = len(adversary.fitting(blob, pattern, "", self.play.used if unused else ()))
            self.add(Dealt(pattern, remaining=count, category=category or None, reshuffled=not unused))
        else:
            clue = clue_of(self._setup.clues, word)
            self.add(Dealt(pattern, word, category=category or None, reshuffled=not unused, clue=clue))

    def _candidates(self) -> adversary.Words:
        (blob,) = self._setup.lists.values()
        gallows = self.play.gallows
        return adversary.fitting(blob, gallows.pattern, gallows.hits + gallows.misses, self.play.used)

    def _final_word(self) -> str:
        return self.play.gallows.word or adversary.pick(self._candidates(), self._chance)

    def _is_solved(self) -> bool:
        return BLANK not in self.play.gallows.pattern

    def _go_on(self, seat: str, *, spent: bool) -> None:
        setup = self._setup
        if self._is_solved() or self.play.gallows.errors >= setup.limit:
            solved = self._end_word()
            if setup.party != "solo" and (earner := seat if solved else self.play.setter):
                self.add(Scored(earner, WORD_POINTS))
            if not (solved and setup.mode == "bonus"):
                if self.play.round == setup.rounds:
                    self._end_game("solved" if solved else "hanged")
                return
            self._deal()
            self._admit_latecomers()  # with each word, since a run may last the whole game
        self._begin_turn(seat if spent else self._next_guessers(seat)[0])

    def _end_word(self, *, skipped: bool = False) -> bool:
        """Says whether it was solved."""
        solved = self._is_solved()
        self.add(WordEnded(self._final_word(), solved, skipped))
        return solved

    def _end_game(self, reason: str) -> None:
        scores = self.play.scores
        if self._setup.party == "solo":
            self.add(Ended(self.play.players[0] if reason == "solved" else None, reason))
            return
        best_first = sorted(scores.values(), reverse=True)
        ranks = {seat: best_first.index(score) + 1 for seat, score in scores.items()}
        leaders = [seat for seat, rank in ranks.items() if rank == 1 and scores[seat]]
        self.add(Ended(leaders[0] if len(leaders) == 1 else None, reason, ranks or None))
