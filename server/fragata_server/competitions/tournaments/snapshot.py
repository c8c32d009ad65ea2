"""A tournament as its viewers see it."""

import csv
import io

from msgspec.structs import replace

from fragata_server.competitions.tournaments.rules import why_not_enter
from fragata_server.competitions.tournaments.scoring import places
from fragata_server.competitions.tournaments.state import TournamentState
from fragata_server.rooms.model.names import occupants
from fragata_server.rooms.model.seating import Seating
from fragata_shared.messages import numbered
from fragata_shared.text import spreadsheet_text
from fragata_shared.tournaments import Standing, Tournament, TournamentGame


class TournamentSnapshot:
    """What all viewers share is worked out once."""

    def __init__(self, state: TournamentState, version: int, names: dict[str, str], now: float) -> None:
        self.state, self.version, self.made_at, self.players = state, version, now, state.players()
        self._rooms = {number: pairing.room for pairing in state.pairings for number in pairing.entrants}
        standings = _standings(state, names)
        ranks = {standing.entrant: standing.rank for standing in standings}
        live = [
            TournamentGame(pairing.room, "playing", tuple(pairing.entrants))
            for pairing in state.pairings
            if pairing.room
        ]
        live.sort(key=lambda game: sorted(ranks.get(number, len(ranks)) for number in game.entrants))
        #: Without the time left, which always differs.
        self.shared = Tournament(
            code=state.code,
            name=state.name,
            game=state.game,
            system=state.system,
            status=state.status,
            minutes=state.minutes,
            games_each=state.games_each,
            rated=state.rated,
            standings=standings,
            games=[*live, *state.recent],
            played=state.played,
            bracket=state.bracket,
            remaining=None,
            owner=False,
            you=None,
            your_game=None,
            can=[] if why_not_enter(state, None) else ["enter"],
        )

    def viewer(self, player: str | None) -> str | None:
        """None for all those who are shown the same."""
        state = self.state
        return player if player in self.players or player == state.owner or player in state.removed else None

    def game_of(self, player: str | None) -> str | None:
        return self._rooms.get(self.players.get(player or "", 0))

    def seen_by(self, player: str | None, now: float) -> Tournament:
        state, number = self.state, self.players.get(player or "")
        owner, active, over = player == state.owner, state.is_active(number), state.status == "over"
        newcomer = "enter" in self.shared.can and player not in state.removed
        can = {
            "enter": not (active or over) if number else newcomer,
            "withdraw": active and not over,
            "start": owner and state.status == "waiting" and len(state.entrants) >= state.seats[0],
            "end": owner and not over,
            "remove": owner,
        }
        remaining = state.remaining
        return replace(
            self.shared,
            remaining=remaining and round(max(0.0, remaining - (now - self.made_at)), 1),
            owner=owner,
            you=number,
            your_game=self.game_of(player),
            can=[command for command, holds in can.items() if holds],
            missed=number is not None and state.entrants[number].missed,
            removed=player in state.removed,
        )

    def as_csv(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(["rank", "name", "points", "won", "drawn", "lost", "tiebreak"])
        for each in self.shared.standings:
            name = spreadsheet_text(numbered(each.name, each.namesake))
            writer.writerow([each.rank, name, each.points, each.won, each.drawn, each.lost, each.tiebreak])
        return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def _standings(state: TournamentState, names: dict[str, str]) -> list[Standing]:
    holders = [(str(number), entrant.holder) for number, entrant in state.entrants.items()]
    shown = dict(zip(state.entrants, occupants(Seating(), names, holders), strict=True))
    return [
        Standing(
            entrant=number,
            name=shown[number].name,
            rank=rank,
            points=(entrant := state.entrants[number]).points,
            won=entrant.won,
            drawn=entrant.drawn,
            lost=entrant.lost,
            tiebreak=tiebreak,
            computer=shown[number].computer,
            paused=entrant.paused,
            namesake=shown[number].namesake,
            bot=shown[number].bot,
        )
        for number, rank, tiebreak in places(state)
    ]
