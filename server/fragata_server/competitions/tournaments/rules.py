"""What people may do to a tournament, and what time and results do to it. No I/O."""

import math
from collections.abc import Mapping

from fragata_server.competitions.tournaments import arena, knockout, round_robin
from fragata_server.competitions.tournaments.scoring import Finished, count_game, next_game, walk_over
from fragata_server.competitions.tournaments.state import Entrant, Pairing, TournamentState
from fragata_server.rooms.model.events import Holder
from fragata_shared.refusal import Refusal
from fragata_shared.tournaments import MOST_ENTRANTS

#: Enough for 200 entrants to meet once.
LONGEST_ROUND_ROBIN = 20_000
MOST_REMOVED = 1000

_SYSTEMS = {"arena": arena.advance, "round-robin": round_robin.advance, "knockout": knockout.advance}


def add_entrant(state: TournamentState, holder: Holder, rating: int = 0) -> None:
    state.numbered += 1
    state.entrants[state.numbered] = Entrant(holder, rating, free_since=state.elapsed)


def capacity(state: TournamentState) -> int:
    if state.system != "round-robin":
        return MOST_ENTRANTS
    fits = (
        n for n in range(MOST_ENTRANTS, 1, -1) if math.comb(n, 2) * state.games_each <= LONGEST_ROUND_ROBIN
    )
    return next(fits)


def why_not_enter(state: TournamentState, player: str | None) -> Refusal | None:
    if state.status == "over":
        return _over()
    if player in state.removed:
        return Refusal("forbidden", "entrant_removed", "The owner has removed you from this tournament.")
    if player in state.players():
        return None
    if state.status == "playing" and state.system != "arena":
        return Refusal(
            "illegal_move", "entries_closed", "This tournament has begun, and takes no more entrants."
        )
    if len(state.entrants) >= (limit := capacity(state)):
        return Refusal(
            "seat_taken", "tournament_full", "This tournament is full: it takes {limit}.", limit=limit
        )
    return None


def enter(state: TournamentState, player: str, rating: int, bot: bool = False, rest: int = 0) -> None:
    """Or come back from a pause. Entering twice is entering once."""
    if refusal := why_not_enter(state, player):
        raise refusal
    if number := state.players().get(player):
        state.entrants[number].paused = state.entrants[number].missed = False
    else:
        add_entrant(state, Holder(player, bot=bot), rating)
    state.entrants[number or state.numbered].rest = rest


def withdraw(state: TournamentState, player: str) -> None:
    """Before the start it leaves no trace. Afterwards it is a pause, from the next game on."""
    number = state.players().get(player)
    if number and state.status == "waiting":
        del state.entrants[number]
    elif number and state.status == "playing":
        state.entrants[number].paused = True


def remove(state: TournamentState, player: str, number: int) -> None:
    """They leave the standings. What others scored against them stands."""
    _check_owner(state, player)
    if number not in state.entrants:
        raise Refusal("not_found", "no_such_entrant", "That entrant is not in this tournament.")
    if removed := state.entrants.pop(number).holder.player:
        state.removed = [*state.removed[1 - MOST_REMOVED :], removed]


def start(state: TournamentState, player: str) -> None:
    _check_owner(state, player)
    if state.status == "over":
        raise _over()
    if state.status == "playing":
        return
    if len(state.entrants) < state.seats[0]:
        message = "A tournament needs at least {count} entrants."
        raise Refusal("illegal_move", "too_few_entrants", message, count=state.seats[0])
    state.status = "playing"
    if state.system == "knockout":
        knockout.draw(state)


def end(state: TournamentState, player: str, finished: Mapping[str, Finished | None]) -> None:
    """The games that are over by now still count."""
    _check_owner(state, player)
    if state.status == "playing":
        advance(state, 0, finished)
    state.finish()


def advance(state: TournamentState, seconds: float, finished: Mapping[str, Finished | None]) -> None:
    """Counts the games that are over, and pairs who can be paired. None is a room that no longer exists."""
    state.elapsed += seconds
    for pairing in list(state.pairings):
        if pairing.room and pairing.room in finished:
            if game := finished[pairing.room]:
                count_game(state, pairing, game)
            else:
                next_game(pairing)
        if pairing.room is None:
            _between_games(state, pairing)
    _SYSTEMS[state.system](state)


def _between_games(state: TournamentState, pairing: Pairing) -> None:
    if not all(map(state.is_active, pairing.entrants)):
        if state.system == "arena":
            pairing.games = pairing.played
        else:
            walk_over(state, pairing)
    if pairing.played == pairing.games and state.system == "knockout":
        knockout.settle(state, pairing)
    if pairing.played == pairing.games:
        state.pairings.remove(pairing)
        for entrant in filter(None, map(state.entrants.get, pairing.entrants)):
            entrant.free_since = state.elapsed + entrant.rest


def _check_owner(state: TournamentState, player: str) -> None:
    if player != state.owner:
        raise Refusal("unauthorized", "not_organiser", "Only the tournament's owner can do that.")


def _over() -> Refusal:
    return Refusal("illegal_move", "tournament_over", "This tournament is over.")
