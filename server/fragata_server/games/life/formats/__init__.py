"""Reading and writing Life's files. The content decides the format, never the name."""

import re
from itertools import chain, islice
from typing import BinaryIO, TypeVar

from fragata_server.games.life.formats import grid, life1, macrocell, rle
from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.formats.lines import Lines, lines_of
from fragata_server.games.life.formats.plane_sketch import PlaneSketch
from fragata_server.games.life.formats.sketch import Sketch
from fragata_server.games.life.formats.writing import pieces, plane_pieces, write

__all__ = ["PlaneSketch", "Sketch", "pieces", "plane_pieces", "read", "read_into", "write"]

AnySketch = TypeVar("AnySketch", bound=Sketch)

_BY_SIGNATURE = {
    r"#life\s*1\.05": life1.read_blocks,
    r"#life\s*1\.06": life1.read_cells,
    r"\[m2\]": macrocell.read,
}
_RULE_COMMENT = re.compile(r"(?:#r\s|[#!]\s*rule\s*[=:])\s*(.+)|#R\s+([BbSs\d]*/\S*)$")
_POSITION = re.compile(r"#CXRLE.*?Pos\s*=\s*(-?[0-9]{1,30})\s*,\s*(-?[0-9]{1,30})")


def read(file: BinaryIO, max_side: int, *, keep_rule: bool = True) -> Sketch:
    """Without `keep_rule` the file's rule is not read, so one that cannot be run is no obstacle."""
    return read_into(Sketch(max_side, keep_rule), file)


def read_into(sketch: AnySketch, file: BinaryIO) -> AnySketch:
    lines = lines_of(file, sketch.max_side)
    plaintext = False
    for number, text in lines:
        for signature, reader in _BY_SIGNATURE.items():
            if re.match(signature, text, re.IGNORECASE):
                reader(lines, sketch)
                return sketch
        if text.startswith("#MCell"):
            refuse("file_format", format="MCell")
        if grid.is_comment(text):
            plaintext |= text[0] == "!"
            _read_comment(number, text, sketch)
        elif text:
            _read_body(chain([(number, text)], lines), sketch, plaintext)
            return sketch
    if not plaintext:
        refuse("file_empty")
    return sketch


def _read_comment(number: int, text: str, sketch: Sketch) -> None:
    if found := _RULE_COMMENT.match(text.replace("Rule", "rule", 1)):
        sketch.set_rule(found[1] or found[2], number)
    elif found := _POSITION.match(text[:200]):
        sketch.position = int(found[2]), int(found[1])


def _read_body(lines: Lines, sketch: Sketch, plaintext: bool) -> None:
    head = list(islice(lines, grid.MAX_TITLE_LINES))
    start = next((index for index, (_, text) in enumerate(head) if rle.HEADER.match(text)), None)
    if start is not None:
        for number, text in head[:start]:
            _read_comment(number, text, sketch)
        rle.read(chain(head[start:], lines), sketch)
    elif rle.is_bare([text for _, text in head]):
        rle.read(chain(head, lines), sketch)
    else:
        grid.read(chain(head, lines), sketch, plaintext)
