"""A tournament as its viewers see it."""

import csv
import io

from msgspec.structs import replace

from fragata_server.competitions.tournaments.rules import why_not_enter
from fragata_server.competitions.tournaments.scoring import places
from fragata_server.competitions.tournaments.state import Contest
from fragata_server.rooms.model.names import occupants
from fragata_server.rooms.model.seating import Seating
from fragata_shared.messages import numbered
from fragata_shared.text import spreadsheet_text
from fragata_shared.tournaments import Standing, Tournament, TournamentGame


class Answer:
    """What all viewers share is worked out once."""

    def __init__(self, contest: Contest, version: int, names: dict[str, str], now: float) -> None:
        self.contest, self.version, self.made_at, self.players = contest, version, now, contest.players()
        self._rooms = {number: pairing.room for pairing in contest.pairings for number in pairing.entrants}
        standings = _standings(contest, names)
        ranks = {standing.entrant: standing.rank for standing in standings}
        live = [
            TournamentGame(pairing.room, "playing", tuple(pairing.entrants))
            for pairing in contest.pairings
            if pairing.room
        ]
        live.sort(key=lambda game: sorted(ranks.get(number, len(ranks)) for number in game.entrants))
        #: Without the time left, which always differs.
        self.shared = Tournament(
            code=contest.code,
            name=contest.name,
            game=contest.game,
            system=contest.system,
            status=contest.status,
            minutes=contest.minutes,
            games_each=contest.games_each,
            rated=contest.rated,
            standings=standings,
            games=[*live, *contest.recent],
            played=contest.played,
            bracket=contest.bracket,
            remaining=None,
            owner=False,
            you=None,
            your_game=None,
            can=[] if why_not_enter(contest, None) else ["enter"],
        )

    def viewer(self, player: str | None) -> str | None:
        """None for all those who are shown the same."""
        contest = self.contest
        return (
            player if player in self.players or player == contest.owner or player in contest.removed else None
        )

    def game_of(self, player: str | None) -> str | None:
        return self._rooms.get(self.players.get(player or "", 0))

    def seen_by(self, player: str | None, now: float) -> Tournament:
        contest, number = self.contest, self.players.get(player or "")
        owner, active, over = player == contest.owner, contest.is_active(number), contest.status == "over"
        newcomer = "enter" in self.shared.can and player not in contest.removed
        can = {
            "enter": not (active or over) if number else newcomer,
            "withdraw": active and not over,
            "start": owner and contest.status == "waiting" and len(contest.entrants) >= contest.seats[0],
            "end": owner and not over,
            "remove": owner,
        }
        remaining = contest.remaining
        return replace(
            self.shared,
            remaining=remaining and round(max(0.0, remaining - (now - self.made_at)), 1),
            owner=owner,
            you=number,
            your_game=self.game_of(player),
            can=[command for command, holds in can.items() if holds],
            missed=number is not None and contest.entrants[number].missed,
            removed=player in contest.removed,
        )

    def as_csv(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(["rank", "name", "points", "won", "drawn", "lost", "tiebreak"])
        for each in self.shared.standings:
            name = spreadsheet_text(numbered(each.name, each.namesake))
            writer.writerow([each.rank, name, each.points, each.won, each.drawn, each.lost, each.tiebreak])
        return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def _standings(contest: Contest, names: dict[str, str]) -> list[Standing]:
    holders = [(str(number), entrant.holder) for number, entrant in contest.entrants.items()]
    shown = dict(zip(contest.entrants, occupants(Seating(), names, holders), strict=True))
    return [
        Standing(
            entrant=number,
            name=shown[number].name,
            rank=rank,
            points=(entrant := contest.entrants[number]).points,
            won=entrant.won,
            drawn=entrant.drawn,
            lost=entrant.lost,
            tiebreak=tiebreak,
            computer=shown[number].computer,
            paused=entrant.paused,
            namesake=shown[number].namesake,
            bot=shown[number].bot,
        )
        for number, rank, tiebreak in places(contest)
    ]
