"""Ratings from a game's ranks, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple


class Skill(NamedTuple):
    """The defaults are a newcomer's."""

    mu: float = 25.0
    sigma: float = 25.0 / 3

    @property
    def rating(self) -> int:
        """The number that players see: a cautious estimate, scaled so that a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def after_game(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    teams = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(map(float, ranks)))
    return [Skill(player.mu, player.sigma) for (player,) in teams]
