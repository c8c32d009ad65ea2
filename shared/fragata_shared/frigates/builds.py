"""What a captain may build."""

import itertools
import re
from typing import Self

from msgspec import Struct, structs

from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

POINTS = 15
MAXIMUM = {"actions": 6, "armour": 8, "power": 4, "range": 6}


class Build(Struct, frozen=True, forbid_unknown_fields=True):
    actions: int
    armour: int
    power: int
    range: int

    def __str__(self) -> str:
        return f"{self.actions}/{self.armour}/{self.power}/{self.range}"

    @property
    def points(self) -> int:
        return self.actions + self.armour + self.power + self.range

    @classmethod
    def parse(cls, text: str) -> Self:
        """A legal build from its written form, such as `6/1/4/4`."""
        match = re.fullmatch("/".join([r"\s*([0-9]{1,4})\s*"] * 4), text)
        if not match:
            raise Refusal(
                "illegal_move",
                "build_spelling",
                "“{text}” is not a build: write actions/armour/power/range, such as 6/1/4/4.",
                text=excerpt(text),
            )
        build = cls(*map(int, match.groups()))
        build.check()
        return build

    def check(self) -> None:
        for attribute, value in structs.asdict(self).items():
            if not 1 <= value <= MAXIMUM[attribute]:
                raise Refusal(
                    "illegal_move",
                    "build_range",
                    "A ship's {attribute} must be from 1 to {maximum}.",
                    attribute=attribute,
                    maximum=MAXIMUM[attribute],
                )
        if self.points > POINTS:
            raise Refusal(
                "illegal_move",
                "build_points",
                "The build spends {spent} points and only {points} are allowed.",
                spent=self.points,
                points=POINTS,
            )


#: Under single-shot rules each has a counter among the others. The first two are the original's examples.
PRESETS = {
    "raider": Build(6, 1, 4, 4),
    "ironclad": Build(3, 7, 3, 2),
    "corvette": Build(6, 6, 2, 1),
    "cruiser": Build(6, 4, 3, 2),
}

#: The builds that spend every point.
FULL_BUILDS = tuple(
    Build(*values)
    for values in itertools.product(*(range(1, top + 1) for top in MAXIMUM.values()))
    if sum(values) == POINTS
)
