"""Two-state rules on the eight neighbours, in the spellings that people use."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn, Self

from fragata_game import Refusal
from fragata_shared.text import excerpt

NAMED = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Day & Night": "B3678/S34678",
    "Seeds": "B2/S",
    "Life without Death": "B3/S012345678",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Replicator": "B1357/S1357",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Diamoeba": "B35678/S5678",
    "Morley": "B368/S245",
    "Anneal": "B4678/S35678",
    "Coral": "B3/S45678",
}
MAX_SPELLING = 100


def _key(name: str) -> str:
    return re.sub(r"[\s'’-]", "", name.lower()).replace("&", "and")


_BY_NAME = {_key(name): spelling for name, spelling in NAMED.items()}
_BY_NAME |= dict.fromkeys(("conway", "conwayslife", "gameoflife"), NAMED["Life"])
_SPELLINGS = (
    r"b(?P<birth>[0-9]*)(?:[/_]?s(?P<survive>[0-9]*)|/?)",
    r"s(?P<survive>[0-9]*)(?:[/_]?b(?P<birth>[0-9]*)|/?)",
    r"(?P<survive>[0-9]*)/(?P<birth>[0-9]*)",
)
# Other families of rules, recognised only so that the refusal can name them.
_FAMILIES = {
    "states": r"[bs]?\d*/[bs]?\d*/[cg]?\d+[hv]?|g\d+b\d*s\d*|.+(history|super)|wireworld",
    "neighbourhood": r"[bs]?\d*[/_]?[bs]?\d+[/_]?[bs]?[hv]|r\d+,c\d+,.*|w\d+",
    "non_totalistic": r"[bs]\d[-\dcekainyqjrtwzbs/_]*|b[/_]?s\d[-\dcekainyqjrtwz]*|map.{20,}",
}
_FAULTS = {
    "count": "has a neighbour count outside 0 to 8",
    "states": "is a multi-state rule, and only two states are supported",
    "neighbourhood": "uses another neighbourhood, and only the eight neighbours are supported",
    "non_totalistic": "is non-totalistic (it depends on where the neighbours are), which is not supported",
    "shifted": "is on a shifted torus, which is not supported",
    "topology": "has a topology that is not supported: only a bounded plane (:P) or torus (:T) is",
    "thresholds": "should be three numbers x,y,z from 0 to 8, with x no more than y",
    "unknown": "is not supported: it should be a two-state rule like B3/S23, or a name like HighLife",
}


def refuse_rule(text: str, fault: str, line: int | None = None) -> NoReturn:
    rule, why = excerpt(text), _FAULTS[fault]
    if line is None:
        raise Refusal("illegal_move", "bad_rule", f"The rule “{{rule}}” {why}.", rule=rule, fault=fault)
    sentence = f"Line {{line}}: the rule “{{rule}}” {why}."
    raise Refusal("illegal_move", "file_rule", sentence, line=line, rule=rule, fault=fault)


@dataclass(frozen=True)
class Rule:
    birth: frozenset[int]
    survive: frozenset[int]

    def __post_init__(self) -> None:
        if not self.birth | self.survive <= set(range(9)):
            refuse_rule(str(self), "count")

    @classmethod
    def parse(cls, text: str, line: int | None = None) -> Self:
        """From `B3/S23`, `S23/B3`, `23/3` or a name. `line` is where a file says it."""
        if len(text) > MAX_SPELLING:
            refuse_rule(text, "unknown", line)
        spelling = "".join(_BY_NAME.get(_key(text), text).lower().split())
        for form in _SPELLINGS:
            if found := re.fullmatch(form, spelling):
                if "9" in spelling:
                    refuse_rule(text, "count", line)
                return cls(*(frozenset(map(int, found[part] or "")) for part in ("birth", "survive")))
        families = (name for name, form in _FAMILIES.items() if re.fullmatch(form, spelling))
        refuse_rule(text, next(families, "unknown"), line)

    @classmethod
    def from_thresholds(cls, text: str) -> Self:
        """From `x,y,z`: a cell survives with x to y neighbours, and is born with z."""
        found = re.fullmatch(r"([0-8]),([0-8]),([0-8])", ",".join(text.replace(",", " ").split()))
        if not found or found[1] > found[2]:
            refuse_rule(text, "thresholds")
        least, most, born = map(int, found.groups())
        return cls(frozenset({born}), frozenset(range(least, most + 1)))

    @cached_property
    def bits(self) -> tuple[int, int]:
        """Birth and survival, with a bit for each number of neighbours."""
        return sum(1 << count for count in self.birth), sum(1 << count for count in self.survive)

    def __str__(self) -> str:
        birth, survive = ("".join(map(str, sorted(counts))) for counts in (self.birth, self.survive))
        return f"B{birth}/S{survive}"


LIFE = Rule.parse("Life")
