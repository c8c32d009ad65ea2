"""A room's present board as a PNG, and its run so far as a GIF."""

import io
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from fragata_game import Refusal, Stream
from fragata_server.games.life.images import pictures
from fragata_server.games.life.jit_loading import without_loading
from fragata_server.games.life.plane import Pattern
from fragata_server.games.life.world import World

#: Slices of work for going through the run again: about ten seconds.
GIF_SLICES = 350


def image(new_stream: Callable[[], Stream[World]], world: World, form: str) -> bytes:
    file = io.BytesIO()
    if form == "png":
        pictures.save_png(_frame(world, pictures.PNG_SIDE), file)
    else:
        with without_loading():  # and the stream's memory is free again before the frames are encoded
            frames = [_frame(each, pictures.GIF_SIDE) for each in _earlier(new_stream(), world)]
        pictures.save_gif([*frames, _frame(world, pictures.GIF_SIDE)], file)
    return file.getvalue()


def _earlier(stream: Stream[World], world: World) -> Iterator[World]:
    slices, stride = 0, pictures.gif_stride(world.generation)
    if stride > 16:  # HashLife remembers jumps of one length, which must be a power of two
        stride = 1 << (stride - 1).bit_length()
    for generation in range(0, world.generation, stride):
        then, there = replace(world, generation=generation, until=None), False
        while not there:
            if (slices := slices + 1) > GIF_SLICES:
                message = "This run is too long for a GIF: go back to about generation {generation} first."
                raise Refusal("illegal_move", "gif_too_long", message, generation=str(generation // 2))
            there = stream.prepare(then)
        yield stream.follow(then)


def _frame(world: World, side: int) -> pictures.Frame:
    assert world.present
    board = world.present.board
    return pictures.of_pattern(board, side) if isinstance(board, Pattern) else pictures.of_board(board, side)
