"""What a room starts from: a board, or the plane."""

import io

from msgspec.structs import replace

from fragata_game import Blob, Refusal
from fragata_server.games.life import formats, opening
from fragata_server.games.life.board import Board
from fragata_server.games.life.era import apply
from fragata_server.games.life.events import Original
from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.plane import Pattern, check_rule
from fragata_server.games.life.plane_room.timeline import PATTERN_SHARE
from fragata_server.games.life.rule import LIFE, Rule
from fragata_server.games.life.world import World
from fragata_shared.life.wire import Options


def original_of(options: Options, max_side: int, seed: int, memory: int) -> Original:
    data, margin = opening.file_of(options)
    if data is None:
        board, rule, wrap = opening.open_board(options, max_side, seed)
        return _centred(board, rule) if options.edges == "none" else Original.of(board, rule, wrap)

    given = None if options.rule is None else Rule.parse(options.rule)
    left_open = options.edges is None and options.rows is None and options.cols is None
    sketch = formats.Sketch(max_side, given is None)
    too_large = None
    if options.edges != "none":
        try:
            formats.read_into(sketch, io.BytesIO(data))
        except Refusal as refusal:
            if not (left_open and refusal.cause in opening.TOO_LARGE):
                raise
            too_large = refusal
        rule = given or sketch.rule or LIFE
        if not (too_large or (left_open and options.endless and not sketch.size and 0 not in rule.birth)):
            board, rule, wrap = opening.on_board(sketch, options, given, max_side, margin)
            return _named(Original.of(board, rule, wrap), sketch, options)

    endless = formats.read_into(formats.PlaneSketch(max_side, given is None, memory), io.BytesIO(data))
    if too_large and endless.wrap:  # on the plane it would be another pattern
        raise too_large
    pattern = endless.pattern()
    if pattern.nbytes > memory // PATTERN_SHARE:
        refuse("file_memory", line=data.count(b"\n") or 1, megabytes=memory >> 20)
    return _named(_on_plane(pattern, given or endless.rule or LIFE), endless, options)


def without_edges(world: World) -> Original:
    """The original board, with what was drawn on it, in the middle of the plane."""
    old = world.original
    board = apply(old.board(), (change for block in world.changes.first for change in block))
    new = _centred(board, Rule.parse(world.rule))
    return replace(new, name=old.name, comments=old.comments, library=old.library)


def _centred(board: Board, rule: Rule) -> Original:
    return _on_plane(Pattern.from_board(board, -(board.rows // 2), -(board.cols // 2)), rule)


def _on_plane(pattern: Pattern, rule: Rule) -> Original:
    check_rule(rule)
    return Original(0, 0, False, str(rule), Blob(pattern.to_bytes()), endless=True)


def _named(original: Original, sketch: formats.Sketch, options: Options) -> Original:
    if options.library is not None:
        return replace(original, library=options.library)
    return replace(original, name=sketch.name, comments=tuple(sketch.comments))
