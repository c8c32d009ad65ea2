"""Life."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from fragata.games import CLIENT
from fragata_game import Plugin, Streaming

Cores = Annotated[float, Meta(gt=0)]


class Settings(Struct, frozen=True):
    life_max_side: Annotated[
        Annotated[int, Meta(ge=10, le=4096)], "N", "Rows or columns of a Life board."
    ] = 4096
    life_cells: Annotated[
        Annotated[int, Meta(ge=1)], "MILLIONS", "Cells of all the Life boards in memory."
    ] = 100
    life_plane_memory: Annotated[
        Annotated[int, Meta(ge=16, le=65536)], "MIB", "Memory for running one pattern on the endless plane."
    ] = 64
    life_room_cpu: Annotated[Cores, "CORES", "Processor time for one Life board."] = 0.8
    life_cpu: Annotated[Cores, "CORES", "Processor time for all Life boards."] = 1.0


def make(settings: Settings) -> object:
    from fragata_server.games.life import jit_loading, machine, stream

    jit_loading.load_in_background()
    plane_memory = settings.life_plane_memory << 20
    streaming = Streaming(
        partial(stream.LifeStream, plane_memory),
        settings.life_cells * 10**6,
        "life_cells",
        settings.life_room_cpu,
        settings.life_cpu,
    )
    return machine.Life(settings.life_max_side, streaming, plane_memory)


plugin = Plugin(
    game=make,
    settings=Settings,
    texts=CLIENT / "locales/games/life",
    web=CLIENT / "web/games/life",
    terminal="fragata_client.terminal.games.life:LIFE",
    commands="fragata.games.life.commands:app",
    order=2,
)
