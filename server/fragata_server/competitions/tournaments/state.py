"""A tournament at one moment. It is stored whole: add fields with defaults, but never rename or remove one.

Each change works on a copy that was just read, which is thrown away if it cannot be stored.
"""

from msgspec import Struct

from fragata_server.rooms.model.events import Holder
from fragata_shared.messages import Status
from fragata_shared.tournaments import System, Tie, TournamentGame

WIN, DRAW, LOSS = 2, 1, 0


class Entrant(Struct, omit_defaults=True):
    holder: Holder
    #: On entering. It seeds a knockout.
    rating: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    #: The points taken from each opponent met so far.
    scored: dict[int, int] = {}
    paused: bool = False
    #: How many more pairings they have begun in the first seat than in another.
    firsts: int = 0
    #: By `TournamentState.elapsed`. It lies ahead while they rest.
    free_since: float = 0.0
    last_opponents: tuple[int, ...] = ()
    #: Whether the pause is for missing a game.
    missed: bool = False
    #: The seconds that they asked for between pairings, to read a result and perhaps to pause.
    rest: int = 0

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn

    def add(self, points: int) -> None:
        self.won += points == WIN
        self.drawn += points == DRAW
        self.lost += points == LOSS


class Pairing(Struct):
    """Entrants who play one game, or a few in a row."""

    #: In the order of their seats in the present game.
    entrants: list[int]
    #: By entrant, over the games so far.
    points: dict[int, int]
    games: int
    played: int = 0
    #: None until the present game's room is stored, which is in the same transaction as this.
    room: str | None = None


class TournamentState(Struct):
    code: str
    owner: str
    name: str
    game: str
    system: System
    #: As JSON.
    options: bytes
    minutes: float | None
    games_each: int
    rated: bool
    listed: bool
    #: The fewest and the most seats of one game.
    seats: tuple[int, int]
    status: Status = "waiting"
    #: By number, in the order of entry.
    entrants: dict[int, Entrant] = {}
    #: The last number that was given to an entrant.
    numbered: int = 0
    #: The players whom the owner has removed.
    removed: list[str] = []
    pairings: list[Pairing] = []
    #: The last games to end, newest first.
    recent: list[TournamentGame] = []
    played: int = 0
    bracket: list[list[Tie]] = []
    #: Seconds since the start, without those in which no server could run it.
    elapsed: float = 0.0
    #: The server that counts those seconds and makes the pairings.
    director: str = ""

    @property
    def remaining(self) -> float | None:
        if self.minutes is None or self.status != "playing":
            return None
        return max(0.0, self.minutes * 60 - self.elapsed)

    def players(self) -> dict[str, int]:
        """Each one's number."""
        return {each.holder.player: number for number, each in self.entrants.items() if each.holder.player}

    def rooms(self) -> list[str]:
        """Of the games under way."""
        return [pairing.room for pairing in self.pairings if pairing.room]

    def is_active(self, number: int | None) -> bool:
        return number in self.entrants and not self.entrants[number].paused

    def is_computer(self, number: int) -> bool:
        return number in self.entrants and self.entrants[number].holder.computer is not None

    def is_person(self, number: int) -> bool:
        holder = self.entrants[number].holder
        return not (holder.computer or holder.bot)

    def free(self) -> list[int]:
        """The active entrants who have no pairing and have had their rest, longest waiting first."""
        busy = {number for pairing in self.pairings for number in pairing.entrants}
        busy.update(number for number, each in self.entrants.items() if each.free_since > self.elapsed)
        free = (number for number, each in self.entrants.items() if not (each.paused or number in busy))
        return sorted(free, key=lambda number: self.entrants[number].free_since)

    def computer_pairings(self) -> int:
        return sum(all(map(self.is_computer, pairing.entrants)) for pairing in self.pairings)

    def pair(self, numbers: list[int]) -> None:
        numbers = sorted(numbers, key=lambda number: self.entrants[number].firsts)
        for place, number in enumerate(numbers):
            entrant = self.entrants[number]
            entrant.firsts += -1 if place else 1
            entrant.last_opponents = tuple(other for other in numbers if other != number)
            for other in entrant.last_opponents:
                entrant.scored.setdefault(other, 0)
        self.pairings.append(Pairing(numbers, dict.fromkeys(numbers, 0), self.games_each))

    def finish(self) -> None:
        """Games under way may be played out, but no longer count."""
        self.status, self.pairings = "over", []
