"""Catagolue's names for still lifes, oscillators and spaceships, such as `xq4_153`.

After the underscore, each symbol is a column of five cells, the top one its lowest bit. `w`, `x` and `y`
stand for runs of empty columns, and `z` starts the next five rows.
"""

import re

from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.formats.sketch import Sketch
from fragata_shared.text import excerpt

#: Alone, or in the address of its page, which ends in the rule.
CODE = re.compile(
    r"\s*+(?:https?://[^/\s]++/object/)?x(?P<kind>[spq])(?P<count>[0-9]{1,9})_(?P<cells>[0-9a-z]++)"
    r"(?:/(?P<rule>[-\w]++)/?)?",
    re.IGNORECASE | re.ASCII,
)
_STRIP = 5
_GAPS = {"w": 2, "x": 3}


def read(number: int, code: re.Match[str], sketch: Sketch) -> None:
    sketch.set_rule(code["rule"] or "", number)
    top = col = population = 0
    for symbol in re.findall("y.|.", code["cells"].lower()):
        if symbol == "z":
            top, col = top + _STRIP, 0
        elif symbol in _GAPS:
            col += _GAPS[symbol]
        elif symbol[0] == "y":
            col += 4 + int(symbol[1:] or "0", 36)
        else:
            column = int(symbol, 32)
            for row in range(_STRIP):
                sketch.add(top + row, col, column >> row & 1, number)
            col, population = col + 1, population + column.bit_count()
    # A still life's number is its population, which gives away a code that was cut short.
    if not population or (code["kind"].lower() == "s" and population != int(code["count"])):
        refuse("file_line", line=number, text=excerpt(code[0]), format="apgcode")
    sketch.name = sketch.name or excerpt(f"x{code['kind']}{code['count']}_{code['cells']}".lower())
