"""A knockout. A tie is played as soon as the two that lead to it are over."""

from collections.abc import Iterator

from fragata_server.competitions.tournaments.state import Pairing, TournamentState
from fragata_shared.tournaments import Tie


def draw(state: TournamentState) -> None:
    """The best seeds meet last, and get the byes, which are all in the first round."""
    seeds = _seeds(state)
    order = [0]
    while len(order) < len(seeds):
        order = [seed for each in order for seed in (each, 2 * len(order) - 1 - each)]
    places = [seeds[seed] if seed < len(seeds) else None for seed in order]
    while len(places) > 1:
        state.bracket.append(
            [Tie(places[at : at + 2], [0, 0], None, False) for at in range(0, len(places), 2)]
        )
        places = [None] * (len(places) // 2)


def advance(state: TournamentState) -> None:
    playing = {number: pairing for pairing in state.pairings for number in pairing.entrants}
    for tie in _ready(state):
        active = [number for number in tie.entrants if number and state.is_active(number)]
        if pairing := playing.get(tie.entrants[0] or 0):
            _show_points(tie, pairing)
        elif len(active) == 2:
            state.pair(active)
        else:
            tie.winner, tie.over = next(iter(active), None), True
    if state.bracket[-1][0].over:
        state.finish()


def settle(state: TournamentState, pairing: Pairing) -> None:
    """A pairing has played all its games. If it is level it gets one more, and then the better seed wins."""
    active = [number for number in _seeds(state) if number in pairing.points and state.is_active(number)]
    level = len(set(pairing.points.values())) == 1
    if level and len(active) == 2 and pairing.games == state.games_each:
        pairing.games += 1
        return
    tie = next(tie for tie in _ready(state) if pairing.entrants[0] in tie.entrants)
    _show_points(tie, pairing)
    tie.winner, tie.over = max(active, key=pairing.points.__getitem__, default=None), True


def _seeds(state: TournamentState) -> list[int]:
    """By rating, and then by who entered first. Computers come last."""
    return sorted(state.entrants, key=lambda n: (state.is_computer(n), -state.entrants[n].rating))


def _ready(state: TournamentState) -> Iterator[Tie]:
    """The ties that are not over though those before them are. It moves winners on as it goes."""
    for depth, ties in enumerate(state.bracket):
        for at, tie in enumerate(ties):
            before = state.bracket[depth - 1][2 * at : 2 * at + 2] if depth else []
            if before:
                tie.entrants = [each.winner for each in before]
            if not tie.over and all(each.over for each in before):
                yield tie


def _show_points(tie: Tie, pairing: Pairing) -> None:
    tie.points = [pairing.points.get(number or 0, 0) for number in tie.entrants]
