"""A game as text, and its scores as CSV. A word is in them only once its round has ended."""

import csv
import io
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from fragata_game import History
from fragata_server.games.hangman.events import (
    Admitted,
    Dealt,
    Event,
    Excused,
    Guessed,
    Joined,
    Left,
    RoundBegan,
    Scored,
    WordEnded,
)
from fragata_server.games.hangman.state import Play

FORMAT = 1
#: The format of the text that has each racer's letters and points for each word.
FULL = "full"
#: Each one's separator and headings. A Spanish spreadsheet opens only semicolons as columns.
CSV_FORMATS = {"csv": (",", "Name", "Total"), "csv-es": (";", "Nombre", "Total")}


@dataclass(eq=False)
class _Player:
    """One person's time in a seat."""

    name: str


@dataclass
class _Word:
    pattern: str
    #: Of everyone who had a part in it.
    points: Counter[_Player]
    guesses: list[tuple[_Player, str]] = field(default_factory=list)
    end: WordEnded | None = None
    #: The racers who came late or were away.
    excused: set[_Player] = field(default_factory=set)

    def csv_cell(self, player: _Player) -> int | str:
        """Blank for someone who had no chance at the word, which a teacher must not take for a 0."""
        spared = player in self.excused or (self.end and self.end.skipped)
        idle = spared and not self.points[player] and all(each is not player for each, _ in self.guesses)
        return "" if idle else self.points.get(player, "")

    def racers_lines(self) -> list[str]:
        letters: dict[_Player, list[str]] = {}
        for player, letter in self.guesses:
            letters.setdefault(player, []).append(letter)
        return [f"   {each.name} ({self.points[each]}): {' '.join(own)}" for each, own in letters.items()]


def _words(history: History[Event]) -> list[_Word]:
    seated: dict[str, _Player] = {}
    playing: list[str] = []
    words: list[_Word] = []
    for place, event in enumerate(history.events):
        match event:
            case Joined(seat):
                holder = history.holder_at(seat, place)
                seated[seat] = _Player(holder.name if holder else history.names.get(seat, seat))
            case RoundBegan(_, guessers, setter):
                playing = [*guessers, setter] if setter else list(guessers)
            case Left(seat):
                playing = [each for each in playing if each != seat]
            case Admitted(seats):
                playing += seats
                words[-1].points.update({seated[seat]: 0 for seat in seats})
            case Excused(seats):
                words[-1].excused.update(seated[seat] for seat in seats)
            case Dealt(pattern):
                words.append(_Word(pattern, Counter({seated[seat]: 0 for seat in playing})))
            case Guessed(seat, letter):
                words[-1].guesses.append((seated[seat], letter))
            case Scored(seat, points):
                words[-1].points[seated[seat]] += points
            case WordEnded():
                words[-1].end = event
    return words


def write(play: Play, history: History[Event], *, full: bool) -> str:
    setup = play.setup
    lines = [f"Hangman record: {FORMAT}"]
    lines += [
        f"{name.title()}: {getattr(setup, name)}" for name in ("mode", "party", "difficulty", "language")
    ]
    lines += [f"Seat {seat}: {name} ({play.scores.get(seat, 0)})" for seat, name in history.names.items()]
    if play.result:
        lines.append(f"Result: {play.result.winner or 'nobody'} ({play.result.reason})")
    lines.append("")
    for number, word in enumerate(_words(history), 1):
        shown = word.pattern
        if end := word.end:
            shown = f"{end.word} ({'solved' if end.solved else 'skipped' if end.skipped else 'hanged'})"
        if setup.party != "race":
            lines.append(f"{number}. {shown}: {' '.join(letter for _, letter in word.guesses)}".rstrip())
            continue
        if not end:
            lines.append(f"{number}. {shown}:")
            continue
        tally = play.tallies[number - 1]
        lines.append(f"{number}. {shown}: solved by {tally.played - tally.missed} of {tally.played}")
        if full:
            lines += word.racers_lines()
    return "\n".join(lines).rstrip() + "\n"


def _as_text(cell: str) -> str:
    """A spreadsheet would run `=1+1` as a formula, and turn `007` or `3-4` into a number or a date."""
    start = unicodedata.normalize("NFKC", cell).lstrip()[:1]
    return f"'{cell}" if start in "=+-@" or not any(map(str.isalpha, cell)) else cell


def write_scores(history: History[Event], form: str) -> str:
    """A row for each player, best first, and a column for each word."""
    separator, *headings = CSV_FORMATS[form]
    ended = [(word.end.word, word) for word in _words(history) if word.end]
    totals = Counter[_Player]()
    for _, word in ended:
        totals.update(word.points)
    text = io.StringIO()
    sheet = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow([*headings, *(_as_text(word) for word, _ in ended)])
    for player, total in totals.most_common():
        sheet.writerow([_as_text(player.name), total, *(word.csv_cell(player) for _, word in ended)])
    return "\N{BYTE ORDER MARK}" + text.getvalue()  # or Excel would misread the accents
