"""The bodies of the tournaments' routes. `docs/tournaments.md` says what each field means."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from fragata_shared.messages import Message, Status

System = Literal["arena", "round-robin", "knockout"]

MOST_ENTRANTS = 200
MOST_COMPUTERS = 32
MOST_GAMES = 20
MOST_MINUTES = 600
LONGEST_NAME = 60
#: In seconds, between an entrant's pairings.
LONGEST_REST = 30


class NewTournament(Struct, forbid_unknown_fields=True):
    game: str
    system: System
    #: Left as JSON until the game is known.
    options: Raw = Raw(b"{}")
    name: str | None = None
    #: Only an arena has a length.
    minutes: Annotated[float, Meta(gt=0, le=MOST_MINUTES)] | None = None
    #: How many each pairing plays.
    games: Annotated[int, Meta(ge=1, le=MOST_GAMES)] = 1
    computers: Annotated[tuple[str, ...], Meta(max_length=MOST_COMPUTERS)] = ()
    rated: bool = False
    listed: bool = False


class Standing(Struct, frozen=True, omit_defaults=True):
    #: The number by which games, ties and `you` name this entrant.
    entrant: int
    name: str
    rank: int
    points: int
    won: int
    drawn: int
    lost: int
    tiebreak: int
    computer: bool = False
    paused: bool = False
    namesake: int | None = None
    bot: bool = False


class TournamentGame(Struct, frozen=True, omit_defaults=True):
    code: str
    status: Status
    #: In the order of their seats.
    entrants: tuple[int, ...]
    #: What each of them scored, once it is over.
    points: tuple[int, ...] | None = None


class Tie(Struct):
    """One place in a knockout's bracket."""

    #: None for a place that is not filled yet, or that stays empty, as opposite a bye.
    entrants: list[int | None]
    points: list[int]
    winner: int | None
    over: bool


class Tournament(Message, tag="tournament"):
    code: str
    name: str
    game: str
    system: System
    status: Status
    minutes: float | None
    games_each: int
    rated: bool
    #: Best first.
    standings: list[Standing]
    #: Those under way, the best placed first; then the latest that are over, newest first.
    games: list[TournamentGame]
    #: How many games are over in all.
    played: int
    #: A knockout's rounds, from the first to the final.
    bracket: list[list[Tie]]
    #: Seconds from the sending of this to the end of an arena.
    remaining: float | None
    owner: bool
    you: int | None
    your_game: str | None
    #: What this viewer may do now, of: enter, withdraw, start, end, remove.
    can: list[str]
    #: Whether this viewer is paused for missing a game, and not by choice.
    missed: bool = False
    #: Whether the owner has removed this viewer.
    removed: bool = False


class TournamentSummary(Struct):
    code: str
    name: str
    game: str
    system: System
    status: Status
    entrants: int
    #: Whether the asker owns it or has entered it.
    yours: bool = False


class TournamentList(Struct):
    tournaments: list[TournamentSummary]


class Playable(Struct, frozen=True):
    """A game that tournaments can be held of."""

    game: str
    systems: tuple[System, ...]
    computers: tuple[str, ...]


class Playables(Struct):
    games: list[Playable]
