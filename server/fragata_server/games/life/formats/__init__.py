"""Reading and writing Life's files. The content decides the format, never the name."""

import re
from collections.abc import Callable
from itertools import chain, islice
from typing import BinaryIO, TypeVar

from fragata_server.games.life.formats import apgcode, grid, life1, macrocell, notes, rle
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


def read(file: BinaryIO, max_side: int, *, keep_rule: bool = True) -> Sketch:
    """Without `keep_rule` the file's rule is not read, so one that cannot be run is no obstacle."""
    return read_into(Sketch(max_side, keep_rule), file)


def read_into(sketch: AnySketch, file: BinaryIO) -> AnySketch:
    lines = lines_of(file, sketch.max_side)
    plaintext = False
    block: list[tuple[int, str]] = []
    for number, text in lines:
        if _reader_for(text) or (text and not grid.is_comment(text.lstrip())):
            _read_body(chain([(number, text)], lines), sketch, plaintext, block)
            return sketch
        if life1.BLOCK.match(text):
            block = [(number, text)]
        elif text:
            plaintext |= text[0] == "!"
            notes.read_comment(number, text, sketch)
    if not plaintext:
        refuse("file_empty")
    return sketch


def _reader_for(text: str) -> Callable[[Lines, Sketch], None] | None:
    """The reader of the format that this line announces, if it does."""
    if text.startswith("#MCell"):
        refuse("file_format", format="MCell")
    found = (reader for mark, reader in _BY_SIGNATURE.items() if re.match(mark, text.lstrip(), re.IGNORECASE))
    return next(found, None)


def _read_body(lines: Lines, sketch: Sketch, plaintext: bool, block: list[tuple[int, str]]) -> None:
    """`block` is the `#P` line above the body, if there is one."""
    head = list(islice(lines, grid.MAX_TITLE_LINES))
    for place, (number, text) in enumerate(head):
        if reader := _reader_for(text):
            _read_titles(head[:place], sketch)
            return reader(chain(head[place + 1 :], lines), sketch)
        if header := rle.find_header(text):
            above = [*head[:place], (number, text[: header.start()])]
            if any(rle.is_runs(line) for _, line in above):
                refuse("file_second", line=number)
            _read_titles(above, sketch, rule_follows="rule" in text[header.start() :].lower())
            return rle.read(chain([(number, text[header.start() :])], head[place + 1 :], lines), sketch)

    start = next((at for at, (_, text) in enumerate(head) if not _is_words(text)), len(head))
    body = [text for _, text in head[start:] if text and not text.startswith("#")]
    rest = chain(head[start:], lines)
    if body and (code := apgcode.CODE.fullmatch(body[0])) and all(map(_is_words, body[1:])):
        _read_titles(head[:start], sketch)
        apgcode.read(next(rest)[0], code, sketch)
        rle.read_after(rest, sketch)
    elif len(body) > 1 and all(map(apgcode.CODE.fullmatch, body)):
        refuse("file_second", line=[number for number, text in head if text in body][1])
    elif rle.is_bare(body):
        _read_titles(head[:start], sketch)
        rle.read(rest, sketch)
    elif any(life1.BLOCK.match(text) for _, text in block + head) and life1.is_blocks(body):
        _read_titles(head[:start], sketch)
        above = [line for line in block + head[:start] if life1.BLOCK.match(line[1])]
        life1.read_blocks(chain(above, rest), sketch)
    else:
        grid.read(chain(head, lines), sketch, plaintext)
    return None


def _is_words(text: str) -> bool:
    """Whether this line holds no cells in any format."""
    if not text or grid.is_comment(text):
        return True
    return grid.is_title(text) and not rle.is_bare([text]) and not apgcode.CODE.fullmatch(text)


def _read_titles(lines: list[tuple[int, str]], sketch: Sketch, *, rule_follows: bool = False) -> None:
    for number, text in lines:
        if grid.is_comment(text):
            notes.read_comment(number, text, sketch)
        else:
            notes.read_title(number, text, sketch, rule_follows=rule_follows)
