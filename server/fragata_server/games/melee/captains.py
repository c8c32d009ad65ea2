"""The computer's captains. Each is given only its own seat's view, which holds nobody else's orders."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.melee import outcomes
from fragata_server.games.melee.outcomes import FIRE, FORWARD, HOLD, LEFT, ORDERS, RIGHT, Ending, Ints, Tables
from fragata_shared.frigates.builds import FULL_BUILDS, Build
from fragata_shared.melee.beats import BEATS
from fragata_shared.melee.sea import PLACE, Sea
from fragata_shared.melee.wire import BattleView, Move, Ship, ShipyardView, View

Floats = NDArray[np.float64]

#: The builds that score most between captains. `make bench-melee ARGS=ranking` ranks them.
STRONGEST = (
    "4/5/3/3 4/3/4/4 3/5/3/4 4/4/4/3 5/3/4/3 5/3/3/4 6/5/2/2 "
    "5/4/3/3 5/1/4/5 3/5/4/3 5/4/2/4 4/4/3/4 5/5/2/3 6/1/4/4"
)
#: How many of the nearest ships a computer thinks about.
RIVALS = 3
#: How many plans are drawn for a ship, and how many of them are kept.
DRAWN, KEPT = 320, 64
ITERATIONS = 100
#: How likely a captain thinks it that a rival just aims at where she is, with one of that many best plans.
AIMING, AIMED = 0.2, 8
HOLDING = np.full((1, BEATS), HOLD)
#: What sinking is worth, beside the loss of all one's armour, which is worth 1.
SINKING = 1.0
#: Below 1, a captain would rather stay afloat than sink together with a rival.
BOLDNESS = 0.5
#: For each ring between a ship and the water that is safe in the next round.
EXPOSURE = 0.08
#: For each square from the middle, so that ships which cannot yet meet still close in.
DRIFT = 0.01


def move(name: str, view: View, seat: str, chance: Random) -> Move:
    if isinstance(view, ShipyardView):
        strong = [Build.parse(text) for text in STRONGEST.split()]
        return Move(build=chance.choice(FULL_BUILDS if name == "cadet" else strong))
    actions = view.ships[seat].build.actions
    if name == "cadet":
        return Move(round=view.round, orders=tuple(chance.choices(ORDERS[1:], (1, 1, 3, 2), k=actions)))
    planner = _Planner(view, seat, np.random.default_rng(chance.getrandbits(64)))
    plan = planner.aimed() if name == "officer" else planner.mixed()
    return Move(round=view.round, orders=tuple(ORDERS[order] for order in plan[:actions]))


class _Planner:
    def __init__(self, view: BattleView, seat: str, random: np.random.Generator) -> None:
        self._view, self._ship, self._random = view, view.ships[seat], random
        self._sea: Tables = outcomes.tables(Sea(view.size, view.islands))
        col, row = PLACE[self._ship.square]
        others = [ship for other, ship in view.ships.items() if other != seat and ship.armour]
        others.sort(key=lambda ship: abs(PLACE[ship.square][0] - col) + abs(PLACE[ship.square][1] - row))
        self._rivals = others[:RIVALS]
        rows, cols = np.divmod(np.arange(view.size**2), view.size)
        from_middle = np.abs(rows - (view.size - 1) / 2) + np.abs(cols - (view.size - 1) / 2)
        #: What it is worth to end the round on each square.
        self._square_worth: Floats = (
            -EXPOSURE * np.maximum(0, view.next_storm - self._sea.ring) - DRIFT * from_middle
        )

    def aimed(self) -> Ints:
        """The best plan if everyone else holds."""
        plans = self._draw(self._ship)
        worth = sum(self._payoffs(rival, plans, HOLDING)[0][:, 0] for rival in self._rivals)
        best: Ints = plans[np.argmax(worth)]
        return best

    def mixed(self) -> Ints:
        """A plan drawn from a mix that the rivals can hardly exploit, found by regret matching."""
        mine = self._draw(self._ship)
        # Most random plans are poor, so each side first keeps those that do best against some of the other's.
        theirs, against_any, against_aimed = [], np.zeros(DRAWN), np.zeros(DRAWN)
        for rival in self._rivals:
            plans = self._draw(rival)
            aimed = plans[np.argsort(-self._payoffs(rival, HOLDING, plans)[1][0])[:AIMED]]
            against_aimed += self._payoffs(rival, mine, aimed)[0].mean(axis=1)
            against_any += self._payoffs(rival, mine, plans[: KEPT // 2])[0].mean(axis=1)
            theirs.append(plans[_keep(self._payoffs(rival, mine[: KEPT // 2], plans)[1].mean(axis=0))])
        bias = against_aimed * AIMING / (1 - AIMING)
        kept = _keep(against_any + bias)
        games = [self._payoffs(r, mine[kept], plans) for r, plans in zip(self._rivals, theirs, strict=True)]
        own, others = (np.array(side) for side in zip(*games, strict=True))
        chosen: Ints = mine[self._random.choice(kept, p=_regret_matching(own, others, bias[kept]))]
        return chosen

    def _draw(self, ship: Ship) -> Ints:
        """`hold` is never drawn: firing stays put as well, and a miss costs nothing more."""
        plans: Ints = self._random.choice(
            (LEFT, RIGHT, FORWARD, FIRE), (DRAWN, BEATS), p=(0.14, 0.14, 0.42, 0.3)
        )
        plans[:, ship.build.actions :] = HOLD
        return plans

    def _payoffs(self, rival: Ship, mine: Ints, theirs: Ints) -> tuple[Floats, Floats]:
        """To this ship and to the rival, by this ship's plan and the rival's."""
        ships = (self._ship, rival)
        ends = outcomes.endings(self._sea, ships, (mine, theirs))
        fighting = (ends[0].armour > 0) & (ends[1].armour > 0) | (len(self._rivals) > 1)
        own, other = (self._worth(ship, end, fighting) for ship, end in zip(ships, ends, strict=True))
        # In a crowd, harm to one rival helps all the others as much.
        rival_weight = BOLDNESS / len(self._rivals) ** 0.5
        return own - rival_weight * other, other - rival_weight * own

    def _worth(self, ship: Ship, end: Ending, fighting: NDArray[np.bool_]) -> Floats:
        armour = end.armour - (fighting & (self._sea.ring[end.square] < self._view.storm))
        return np.where(armour > 0, armour / ship.armour + self._square_worth[end.square], -SINKING)


def _keep(worth: Floats) -> Ints:
    """The places of the best plans, and of some others so that the mix has answers to them."""
    kept: Ints = np.concatenate([np.argsort(-worth)[: 3 * KEPT // 4], np.arange(KEPT // 4)])
    return kept


def _regret_matching(own: Floats, theirs: Floats, bias: Floats) -> Floats:
    """This ship's average mix.

    The payoffs are by rival, this ship's plan and the rival's. `bias` adds to each of this ship's plans.
    """
    regret, regrets, average = np.full(KEPT, 1e-9), np.full((len(own), KEPT), 1e-9), np.zeros(KEPT)
    for iteration in range(1, ITERATIONS + 1):
        mix, mixes = regret / regret.sum(), regrets / regrets.sum(axis=1, keepdims=True)
        worth, worths = bias + (own @ mixes[:, :, None]).sum(axis=0)[:, 0], mix @ theirs
        regret = np.maximum(regret + worth - worth @ mix, 1e-9)
        regrets = np.maximum(regrets + worths - (worths * mixes).sum(axis=1, keepdims=True), 1e-9)
        average += iteration * mix
    return average / float(average.sum())
