"""A game as text. A word is in it only once its round has ended."""

from fragata_game import History
from fragata_server.games.hangman.party import Dealt, Event, Guessed, Play, WordEnded

FORMAT = 1


def write(play: Play, history: History[Event]) -> str:
    setup = play.setup
    lines = [f"Hangman record: {FORMAT}"]
    lines += [
        f"{field.title()}: {getattr(setup, field)}" for field in ("mode", "party", "difficulty", "language")
    ]
    lines += [f"Seat {seat}: {name} ({play.scores.get(seat, 0)})" for seat, name in history.names.items()]
    if play.result:
        lines.append(f"Result: {play.result.winner or 'nobody'} ({play.result.reason})")
    lines.append("")
    words: list[tuple[str, list[str]]] = []
    for event in history.events:
        if isinstance(event, Dealt):
            words.append((event.pattern, []))
        elif isinstance(event, Guessed):
            words[-1][1].append(event.letter)
        elif isinstance(event, WordEnded):
            words[-1] = (f"{event.word} ({'solved' if event.solved else 'hanged'})", words[-1][1])
    lines += [
        f"{number}. {word}: {' '.join(letters)}".rstrip() for number, (word, letters) in enumerate(words, 1)
    ]
    return "\n".join(lines).rstrip() + "\n"
