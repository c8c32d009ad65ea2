"""Life 1.05 (blocks of rows) and Life 1.06 (a cell a line). Both give the column first."""

import re

from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.formats.lines import Lines
from fragata_server.games.life.formats.notes import read_comment
from fragata_server.games.life.formats.sketch import Sketch, bits_of
from fragata_shared.text import excerpt

_PAIR = re.compile(r"\s*+([-+]?[0-9]{1,30})[\s,;]++([-+]?[0-9]{1,30})")
BLOCK = re.compile(r"\s*+#P(?:\s*+[-+]?[0-9]++[\s,;]++[-+]?[0-9]++)?$")


def is_blocks(rows: list[str]) -> bool:
    return not any(row.strip(".…*Oo \t") for row in rows)


def read_blocks(lines: Lines, sketch: Sketch) -> None:
    row = col = 0
    for number, line in lines:
        text = line.lstrip().replace("…", "...")
        if text.startswith("#P"):
            row, col = _cell(text[2:].strip() or "0 0", number, "Life 1.05")
        elif text.startswith("#R"):
            sketch.set_rule(text[2:], number)
        elif text.startswith(("#", "!")):
            read_comment(number, line, sketch)
        elif text:
            if stranger := text.lstrip(".*Oo"):
                refuse("file_symbol", line=number, text=excerpt(stranger, 10))
            sketch.check(1, len(text), number)
            sketch.add(row, col, bits_of(text, "*Oo"), number)
            row += 1


def read_cells(lines: Lines, sketch: Sketch) -> None:
    for number, text in lines:
        if text.startswith("#R"):
            sketch.set_rule(text[2:], number)
        elif text.startswith("#"):
            read_comment(number, text, sketch)
        elif text:
            sketch.add(*_cell(text, number, "Life 1.06"), 1, number)


def _cell(text: str, number: int, name: str) -> tuple[int, int]:
    found = _PAIR.fullmatch(text)
    if not found:
        refuse("file_line", line=number, text=excerpt(text), format=name)
    return int(found[2]), int(found[1])
