"""Works out all that follows from one move: points, the next turn, the next word, the end."""

from collections.abc import Collection, Sequence
from random import Random

from fragata_game import Refusal
from fragata_server.games.hangman import adversary
from fragata_server.games.hangman.clues import clue_of
from fragata_server.games.hangman.lists import playable
from fragata_server.games.hangman.party import (
    Dealt,
    Ended,
    Event,
    Guessed,
    Left,
    Pardoned,
    Play,
    RoundBegan,
    Scored,
    TurnBegan,
    WordEnded,
    evolve,
)
from fragata_shared.hangman.letters import BLANK, LETTER_OF, letter_from, masked

#: For the last letter of a word, and for a setter whose word is not found. In a party only.
WORD_POINTS = 3
SETTER_TIME = 4


def _after(seats: Sequence[str], seat: str | None) -> list[str]:
    """The seats in turn order, starting with the one after `seat` and ending with it."""
    place = seats.index(seat) + 1 if seat in seats else 0
    return [*seats[place:], *seats[:place]]


class Referee:
    def __init__(self, play: Play, chance: Random, now: float) -> None:
        self.play = play
        self.events: list[Event] = []
        self._setup, self._chance, self._now = play.setup, chance, now

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.play = evolve(self.play, event)

    def begin_round(self) -> None:
        play = self.play
        needed = 2 if self._setup.party == "setter" else 1
        if len(play.players) < needed:
            raise Refusal(
                "illegal_move", "too_few_players", "This game needs {count} or more players.", count=needed
            )
        if self._setup.party == "setter":
            self._ask_for_word(play.round + 1, _after(play.players, play.setter)[0])
            return
        first = play.round % len(play.players)
        self.add(RoundBegan(play.round + 1, (*play.players[first:], *play.players[:first]), None))
        self._deal()
        self._begin_turn(self.play.guessers[0])

    def set_word(self, typed: str) -> None:
        word = playable(typed)
        self.add(Dealt(masked(word, ""), word))
        self._begin_turn(self.play.guessers[0])

    def guess(self, seat: str, typed: str) -> None:
        letter, gallows = letter_from(typed), self.play.gallows
        guessed = gallows.hits + gallows.misses
        if letter in guessed:
            raise Refusal(
                "illegal_move", "repeated_letter", "{letter} has been tried already.", letter=letter.upper()
            )
        if gallows.word is None:
            self.add(Guessed(seat, letter, *adversary.answer(self._candidates(), guessed + letter)))
        else:
            self.add(Guessed(seat, letter, masked(gallows.word, guessed + letter)))
        found = gallows.pattern.count(BLANK) - self.play.gallows.pattern.count(BLANK)
        if found:
            self.add(Scored(seat, found * (self.play.streaks[seat] if self._setup.mode == "bonus" else 1)))
        elif self.play.setter:
            self.add(Scored(self.play.setter, 1))
        self._go_on(seat, _after(self.play.guessers, seat)[0])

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
        self._go_on(seat, seat)

    def skip(self, absent: Collection[str] = ()) -> None:
        """Pass the turn to the next player who is here. With nobody, it stays."""
        play = self.play
        assert play.turn
        setting = play.phase == "setting"
        order = _after(play.players if setting else play.guessers, play.turn.seat)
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
            self.add(WordEnded(self._final_word(), solved=False))
            play = self.play
        if before.turn and play.phase == "setting" and len(play.players) < 2:
            self.add(Ended(self._leader(), "resigned"))
        elif play.round and (
            not play.players or (play.phase == "ended" and play.round == self._setup.rounds)
        ):
            self.add(Ended(None if self._setup.party == "solo" else self._leader(), "resigned"))
        elif play.turn and play.turn.seat == seat:
            if play.phase == "setting":
                self._ask_for_word(play.round, _after(before.players, seat)[0])
            else:
                self._begin_turn(_after(before.guessers, seat)[0])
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

    def _go_on(self, seat: str, following: str) -> None:
        gallows, setup = self.play.gallows, self._setup
        solved = BLANK not in gallows.pattern
        if not solved and gallows.errors < setup.limit:
            self._begin_turn(following)
            return
        self.add(WordEnded(self._final_word(), solved))
        if setup.party != "solo" and (earner := seat if solved else self.play.setter):
            self.add(Scored(earner, WORD_POINTS))
        if solved and setup.mode == "bonus":
            # Latecomers join with the next word, since a run may last the whole game.
            late = [player for player in self.play.players if player not in self.play.guessers]
            if late:
                self.add(RoundBegan(self.play.round, (*self.play.guessers, *late), None))
            self._deal()
            self._begin_turn(following)
        elif self.play.round == setup.rounds:
            alone = seat if solved else None
            self.add(
                Ended(alone if setup.party == "solo" else self._leader(), "solved" if solved else "hanged")
            )

    def _leader(self) -> str | None:
        scores = self.play.scores
        leaders = [seat for seat, score in scores.items() if score and score == max(scores.values())]
        return leaders[0] if len(leaders) == 1 else None
