"""What is fuzzed. A target takes any bytes, and may raise nothing but a `Refusal`."""

import io
import json
import tempfile
from functools import cache, partial
from pathlib import Path
from random import Random

import msgpack
from msgspec import Raw

from fragata_game import Moved, Started
from fragata_game.blob import pack
from fragata_game.testing import Table
from fragata_server.configuration import load_settings
from fragata_server.games.frigates import reader, record
from fragata_server.games.frigates.machine import Frigates
from fragata_server.games.hangman.library import Library
from fragata_server.games.hangman.lists import Picks, pick_words, playable, read_file
from fragata_server.games.hangman.machine import Hangman
from fragata_server.games.life import formats, jit_loading
from fragata_server.games.life.machine import Life
from fragata_server.games.life.opening import open_file
from fragata_shared.codec import JSON, MSGPACK
from fragata_shared.life.wire import Options
from fragata_shared.messages import Move
from fragata_shared.refusal import Refusal
from tests.faults import seeds
from tests.games.frigates.duels import battle

MAX_SIDE = 256
GAMES = {"frigates": Frigates(), "life": Life(MAX_SIDE), "hangman": Hangman(Library({}))}


@cache
def positions():
    """Games in each phase that takes moves, with the seat to move."""
    setting = Table(GAMES["hangman"], "12", party="setter")
    setting.signal(Started())
    return [
        (Table(GAMES["frigates"], ("west", "east")), "west"),
        (battle("6/3/2/4", "3/7/3/2"), "west"),
        (Table(GAMES["life"], ["driver"], rows=6, cols=6), "driver"),
        (Table(GAMES["hangman"], "1", mode="bonus"), "1"),
        (setting, setting.view().setter),
    ]


def settle(game, state, events):
    """What a room does with accepted events: apply, store and show them."""
    stream = game.streaming and game.streaming.open()
    state = stream.restore(state, None) if stream else state
    for event in events:
        state = game.evolve(state, event)
    state = stream.follow(state) if stream else state
    pack(events, [])
    for codec in (JSON, MSGPACK):
        codec.encode(game.view(state, None))


def by_any(codec, data, read, readers):
    """Have each read it, and raise a refusal if all refuse."""
    codec.check_nesting(data, 16)
    refusals = []
    for each in readers:
        try:
            read(*each)
        except Refusal as refusal:
            codec.encode(refusal.to_error(codec.command_id(data)))
            refusals.append(refusal)
    if len(refusals) == len(readers):
        raise refusals[0]


def message(codec, data):
    def read(table, seat):
        command = codec.from_client(data, table.game.move_type if table else Raw)
        if table and isinstance(command, Move):
            settle(
                table.game,
                table.state,
                table.game.decide(table.state, Moved(seat, command.move), Random(0), 0),
            )

    by_any(codec, data, read, [(None, None), *positions()])  # the first is a socket before its hello


def options(data):
    def read(game):
        setup = game.setup(JSON.decode(data, game.options_type), Random(0))
        pack(setup, [])
        settle(game, game.start(setup), [])

    by_any(JSON, data, read, [[game] for game in GAMES.values()])


def life_file(data):
    board, rule, wrap = open_file(io.BytesIO(data), Options(), MAX_SIDE)
    written = formats.write(board, rule, wrap, "rle")
    assert (
        formats.write(*accepted(open_file, io.BytesIO(written.encode()), Options(), MAX_SIDE), "rle")
        == written
    )


def word_list(data):
    found = pick_words(read_file(data), Picks())
    found.check()
    assert all(accepted(playable, word) == word for word in found.words)


def frigates_record(data):
    history = reader.read(data)
    again = accepted(reader.read, record.write(history).encode())
    assert again.events == history.events


def settings_file(data):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "fragata.toml")
        file.write_bytes(data)
        load_settings({}, file)


def accepted(read, *written):
    """What Fragata has written, it must read."""
    try:
        return read(*written)
    except Refusal as refusal:
        raise AssertionError(refusal.message) from None


#: Each target, its seeds, and the module that takes its inputs apart, if they have a structure.
TARGETS = {
    "json": (partial(message, JSON), lambda: [json.dumps(m).encode() for m in seeds.MESSAGES], json),
    "msgpack": (partial(message, MSGPACK), lambda: [msgpack.dumps(m) for m in seeds.MESSAGES], msgpack),
    "options": (options, lambda: [json.dumps(each).encode() for each in seeds.OPTIONS], json),
    "life": (life_file, seeds.life_files, None),
    "words": (word_list, seeds.word_lists, None),
    "record": (frigates_record, seeds.records, None),
    "settings": (settings_file, seeds.settings_files, None),
}


def attempt(name, data):
    """Whether the input was taken. A refusal must be fit to send."""
    jit_loading.allow_loading(False)  # as in a server
    try:
        TARGETS[name][0](data)
    except Refusal as refusal:
        for codec in (JSON, MSGPACK):
            codec.encode(refusal.to_error())
        return False
    return True
