"""The terminal's waits, in seconds. The application is given them, so that a test can choose others."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Timings:
    #: How long each order of a duel's turn stays on show.
    order: float = 0.35
    #: How long a scene of a melee stays: with nothing to read, with a miss or a collision, and with damage.
    sailing: float = 0.4
    near_miss: float = 0.7
    damage: float = 1.5
    #: A melee's orders that are still unsealed this long before the time is up are sealed as they stand.
    seal_before: float = 1.5
    #: How long Hangman's bonus mode shows a solved word before the next.
    solved_word: float = 1.8
    #: How long a result stays before the next game opens by itself.
    result: float = 5.0
    #: How long a message from the host stays.
    notice: float = 20.0

    #: A quick match that has found nobody for this long offers the computer.
    offer_computer: float = 15.0
    #: Between two looks for a game to watch.
    look_for_game: float = 2.0
    #: A game that ends this soon after a watcher came is shown from its start.
    just_missed: float = 1.0
    #: A watched game in which nothing has happened for this long gives way to any other.
    stalled: float = 90.0
    #: Between two tries at a room whose game is not installed on its server.
    look_for_plugin: float = 5.0
    #: Between two tries at anything else, such as taking over this machine's server.
    retry: float = 1.0
