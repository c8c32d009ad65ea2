"""Why a file or a board is refused."""

from typing import NoReturn

from fragata_game import Refusal

SENTENCES = {
    "file_empty": "The file has no pattern or grid in it.",
    "file_format": "{format} files are not supported; "
    "use RLE, plaintext, Life 1.05 or 1.06, macrocell, an apgcode or a grid.",
    "file_binary": "Line {line}: this is not a text file with a pattern or a grid.",
    "file_gzip": "The gzip file is damaged or cut short.",
    "file_long": "Line {line}: the file is too large; "
    "the limit is {megabytes} MB and {lines} lines, unpacked.",
    "file_huge": "Line {line}: the pattern is too large; "
    "a board has at most {limit} rows and {limit} columns.",
    "file_symbol": "Line {line}: “{text}” is not a live or a dead cell.",
    "file_states": "Line {line}: “{text}” is a multi-state cell, and only two states are supported.",
    "file_line": "Line {line}: “{text}” is not valid {format}.",
    "file_tree": "Line {line}: the macrocell tree is too large; "
    "the limit is {levels} levels and {nodes} nodes.",
    "file_memory": "Line {line}: the pattern needs more than {megabytes} MB of memory.",
    "plane_format": "The pattern is too large or too far out to write as {format}; "
    "save it as a macrocell (.mc).",
    "file_second": "Line {line}: a second pattern starts here; open one at a time.",
    "file_title": "Line {line}: “{text}” may be a rule or a title. "
    "Write “Rule:” before a rule, or “#” before a title.",
    "grid_blank": "Line {line}: the row is empty; write its dead cells, or remove it.",
    "grid_width": "Line {line}: the row has {found} cells, and should have {expected}.",
    "grid_gap": "Line {line}: a cell is left empty; write each one as alive or dead.",
    "grid_symbols": "Line {line}: both “{first}” and “{second}” appear, so it is unclear which is alive.",
    "grid_size": "Line {line}: the size is given as {rows} rows by {cols} columns, "
    "but the grid is {found_rows} by {found_cols}.",
    "grid_zero": "Line {line}: the grid's size must be at least 1x1.",
    "board_size": "A board's size must be from 1x1 to {limit}x{limit}, and {rows}x{cols} is not.",
    "board_density": "The probability of life must be from 0 to 1, and {density} is not.",
    "board_seed": "The seed must be a whole number no larger than {limit}.",
    "pattern_fit": "The pattern ({height} rows by {width} columns) does not fit the {rows}x{cols} grid.",
    "pattern_position": "The position in the file puts cells off the {rows}x{cols} grid.",
    "no_such_pattern": "The library has no pattern “{id}”.",
    "no_such_format": "A board cannot be written as “{format}”; use rle, cells or grid.",
}


def refuse(cause: str, **details: str | int) -> NoReturn:
    raise Refusal("illegal_move", cause, SENTENCES[cause], **details)
