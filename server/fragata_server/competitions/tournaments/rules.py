"""What people may do to a tournament, and what time and results do to it. No I/O."""

import math
from collections.abc import Mapping

from fragata_server.competitions.tournaments import arena, knockout, round_robin
from fragata_server.competitions.tournaments.scoring import Finished, count_game, next_game, walk_over
from fragata_server.competitions.tournaments.state import Contest, Entrant, Pairing
from fragata_server.rooms.model.events import Holder
from fragata_shared.refusal import Refusal
from fragata_shared.tournaments import MOST_ENTRANTS

#: Enough for 200 entrants to meet once.
LONGEST_ROUND_ROBIN = 20_000
MOST_REMOVED = 1000

_SYSTEMS = {"arena": arena.advance, "round-robin": round_robin.advance, "knockout": knockout.advance}


def add_entrant(contest: Contest, holder: Holder, rating: int = 0) -> None:
    contest.numbered += 1
    contest.entrants[contest.numbered] = Entrant(holder, rating, free_since=contest.elapsed)


def capacity(contest: Contest) -> int:
    if contest.system != "round-robin":
        return MOST_ENTRANTS
    fits = (
        n for n in range(MOST_ENTRANTS, 1, -1) if math.comb(n, 2) * contest.games_each <= LONGEST_ROUND_ROBIN
    )
    return next(fits)


def why_not_enter(contest: Contest, player: str | None) -> Refusal | None:
    if contest.status == "over":
        return _over()
    if player in contest.removed:
        return Refusal("forbidden", "entrant_removed", "The owner has removed you from this tournament.")
    if player in contest.players():
        return None
    if contest.status == "playing" and contest.system != "arena":
        return Refusal(
            "illegal_move", "entries_closed", "This tournament has begun, and takes no more entrants."
        )
    if len(contest.entrants) >= (limit := capacity(contest)):
        return Refusal(
            "seat_taken", "tournament_full", "This tournament is full: it takes {limit}.", limit=limit
        )
    return None


def enter(contest: Contest, player: str, rating: int, bot: bool = False, rest: int = 0) -> None:
    """Or come back from a pause. Entering twice is entering once."""
    if refusal := why_not_enter(contest, player):
        raise refusal
    if number := contest.players().get(player):
        contest.entrants[number].paused = contest.entrants[number].missed = False
    else:
        add_entrant(contest, Holder(player, bot=bot), rating)
    contest.entrants[number or contest.numbered].rest = rest


def withdraw(contest: Contest, player: str) -> None:
    """Before the start it leaves no trace. Afterwards it is a pause, from the next game on."""
    number = contest.players().get(player)
    if number and contest.status == "waiting":
        del contest.entrants[number]
    elif number and contest.status == "playing":
        contest.entrants[number].paused = True


def remove(contest: Contest, player: str, number: int) -> None:
    """They leave the standings. What others scored against them stands."""
    _check_owner(contest, player)
    if number not in contest.entrants:
        raise Refusal("not_found", "no_such_entrant", "That entrant is not in this tournament.")
    if removed := contest.entrants.pop(number).holder.player:
        contest.removed = [*contest.removed[1 - MOST_REMOVED :], removed]


def start(contest: Contest, player: str) -> None:
    _check_owner(contest, player)
    if contest.status == "over":
        raise _over()
    if contest.status == "playing":
        return
    if len(contest.entrants) < contest.seats[0]:
        message = "A tournament needs at least {count} entrants."
        raise Refusal("illegal_move", "too_few_entrants", message, count=contest.seats[0])
    contest.status = "playing"
    if contest.system == "knockout":
        knockout.draw(contest)


def end(contest: Contest, player: str, finished: Mapping[str, Finished | None]) -> None:
    """The games that are over by now still count."""
    _check_owner(contest, player)
    if contest.status == "playing":
        advance(contest, 0, finished)
    contest.finish()


def advance(contest: Contest, seconds: float, finished: Mapping[str, Finished | None]) -> None:
    """Counts the games that are over, and pairs who can be paired. None is a room that no longer exists."""
    contest.elapsed += seconds
    for pairing in list(contest.pairings):
        if pairing.room and pairing.room in finished:
            if game := finished[pairing.room]:
                count_game(contest, pairing, game)
            else:
                next_game(pairing)
        if pairing.room is None:
            _between_games(contest, pairing)
    _SYSTEMS[contest.system](contest)


def _between_games(contest: Contest, pairing: Pairing) -> None:
    if not all(map(contest.is_active, pairing.entrants)):
        if contest.system == "arena":
            pairing.games = pairing.played
        else:
            walk_over(contest, pairing)
    if pairing.played == pairing.games and contest.system == "knockout":
        knockout.settle(contest, pairing)
    if pairing.played == pairing.games:
        contest.pairings.remove(pairing)
        for entrant in filter(None, map(contest.entrants.get, pairing.entrants)):
            entrant.free_since = contest.elapsed + entrant.rest


def _check_owner(contest: Contest, player: str) -> None:
    if player != contest.owner:
        raise Refusal("unauthorized", "not_organiser", "Only the tournament's owner can do that.")


def _over() -> Refusal:
    return Refusal("illegal_move", "tournament_over", "This tournament is over.")
