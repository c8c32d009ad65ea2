"""The ways in which one visitor can ask for too much. Each is made ready, then run beside all the others."""

import asyncio
import base64
import contextlib
import gzip
import itertools
import json
import random
from collections import Counter

import aiohttp

from fragata_server.housekeeping import SWEEP_EVERY
from fragata_server.rooms.registry import IDLE_AFTER
from tests.faults.scale import sized
from tests.support.bare import UPGRADE, Bare, frame_head, get, post

#: Just under the limit on a body or a message.
LARGE = 4 * 2**20 - 1024
WAYS = []


def way(prepare):
    """`prepare` returns what to run, whose results are outcomes: a status, a cause or a setting's name."""
    WAYS.append(prepare)
    return prepare


def outcome(status, body):
    return body["details"].get("setting", body["cause"]) if status >= 400 else status


def told(message):
    return message.get("details", {}).get("setting") or message.get("cause") or message["type"]


class Guest:
    """A new player for each way, all at one address, which is harder on the server than one player."""

    def __init__(self, wire, stack, token):
        self.wire, self.token, self._stack = wire, token, stack

    async def bare(self, data):
        return await Bare.open(self._stack, self.wire.url, data)

    async def call(self, method, path, **options):
        return outcome(*await self.wire.call(method, path, self.token, **options))

    async def new_room(self, game, **options):
        return await self.call("POST", "/api/rooms", json={"game": game, "options": options})

    async def board(self, side, **options):
        return await self.wire.room(self.token, "life", rows=side, cols=side, **options)

    async def visit(self, code):
        peer = await self.wire.open(code)
        await peer.send(type="hello", token=self.token)
        return peer, told(await peer.receive())

    async def drive(self, code, moves):
        """What each move is answered, however long it takes."""
        peer, answer = await self.visit(code)
        answers = []
        if answer != "state":
            return [answer]
        await peer.do("sit")
        for move in moves:
            await peer.ws.send_str(f'{{"type": "move", "id": "{len(answers)}", "move": {move}}}')
            answers.append(await _answer(peer))
        await peer.ws.close()
        return answers

    async def drive_all(self, codes, moves):
        return itertools.chain(*await asyncio.gather(*(self.drive(code, moves) for code in codes)))

    async def duel(self, turns):
        code, mover, other = await self.wire.battle(quiet_turns=1000)
        for turn in range(1, turns + 1):
            await mover.do("move", move={"turn": turn, "orders": []})
            mover, other = other, mover
        await mover.do("resign")
        return code


async def at_once(count, work):
    async def once():
        try:
            return await work()
        except (ConnectionError, aiohttp.ClientError):
            return "cut off"

    return await asyncio.gather(*(once() for _ in range(count)))


async def _answer(peer):
    while True:
        with contextlib.suppress(TimeoutError):
            return told(await peer.next("ok", "error", "close"))


def drawing(cells):
    cells = [[random.randrange(10), random.randrange(10)] for _ in range(cells // 2)]
    return json.dumps({"draw": {"alive": cells, "dead": cells}})


@way
async def accents(guest):
    return lambda: at_once(1, lambda: guest.new_room("hangman", words="a" + "\u0301\u0316" * 50_000))


@way
async def records(guest):
    code = await guest.duel(sized(20, 1000))
    return lambda: at_once(sized(30, 950), lambda: guest.call("GET", f"/api/rooms/{code}/record"))


@way
async def unread_downloads(guest):
    path = f"/api/rooms/{await guest.board(sized(1024, 4096))}/record?format=cells"

    async def download():
        return outcome(*await (await guest.bare(get(path, guest.token))).answer())

    return lambda: at_once(sized(3, 40), download)


async def _stop_short(bare):
    with contextlib.suppress(ConnectionError):
        for _ in range(sized(1, 60)):
            await bare.send(bytes(2**16))
            await asyncio.sleep(0)  # a send that the system takes at once does not yield


async def _upload(guest, path, token):
    bare = await guest.bare(post(path, LARGE, token))
    await _stop_short(bare)
    return outcome(*await bare.answer())


@way
async def short_uploads_with_no_token(guest):
    paths = iter(["/api/players", "/api/rooms"] * 75)
    return lambda: at_once(sized(10, 150), lambda: _upload(guest, next(paths), None))


@way
async def short_uploads(guest):
    async def run():
        """Those that fit in the budget get no answer, so the wait for them begins with the first refusal."""
        starts = (_upload(guest, "/api/rooms", guest.token) for _ in range(sized(50, 150)))
        uploads = list(map(asyncio.create_task, starts))
        await asyncio.wait(uploads, return_when=asyncio.FIRST_COMPLETED)
        answered, held = await asyncio.wait(uploads, timeout=sized(0.5, 10))
        for upload in held:
            upload.cancel()
        return [upload.result() for upload in answered] + ["held"] * len(held)

    return run


@way
async def unfinished_messages(guest):
    start = UPGRADE.format(code="NOSUCH").encode() + frame_head(LARGE)

    async def send():
        bare = await guest.bare(start)
        await _stop_short(bare)
        return int((await bare.read_until(b"\r\n")).split()[1])

    return lambda: at_once(sized(5, 150), send)


@way
async def long_files_and_leaves(guest):
    file = base64.b64encode(gzip.compress(b"#Life 1.06\n" + b"0 0\n" * sized(20_000, 780_000))).decode()
    body = json.dumps({"game": "life", "options": {"file": file}}).encode()

    async def send():
        bare = await guest.bare(post("/api/rooms", len(body), guest.token) + body)
        await asyncio.sleep(0.5)
        bare.socket.close()
        return "left"

    return lambda: at_once(sized(3, 20), send)


@way
async def large_empty_boards(guest):
    async def visit():
        return (await guest.visit(codes.pop()))[1]

    codes = [await guest.board(sized(1024, 4096), density=0) for _ in range(6)]
    return lambda: at_once(6, visit)


@way
async def large_drawings(guest):
    codes, move = [await guest.board(10) for _ in range(4)], drawing(sized(4000, 40_000))
    return lambda: guest.drive_all(codes, [move] * sized(3, 34))


@way
async def reviews(guest):
    code = await guest.duel(sized(4, 400))
    return lambda: at_once(sized(5, 300), lambda: guest.call("GET", f"/api/rooms/{code}/ask/review"))


@way
async def long_jumps(guest):
    # Under this rule a board never settles.
    codes = [await guest.board(440, rule="B3678/S0125") for _ in range(2)]
    return lambda: guest.drive_all(codes, [json.dumps({"step": sized(500, 100_000)})])


@way
async def many_rooms(guest):
    return lambda: at_once(sized(110, 300), lambda: guest.new_room("frigates"))


@way
async def loading_many_edits(guest):
    code = await guest.board(100)
    assert set(await guest.drive(code, [drawing(2), '{"step": 1}'] * sized(5, 500))) == {"ok"}
    await asyncio.sleep(sized(0, IDLE_AFTER + 2 * SWEEP_EVERY))  # until it has left memory
    return lambda: at_once(1, lambda: guest.call("GET", f"/api/rooms/{code}"))


@way
async def undoing(guest):
    code = await guest.board(sized(100, 2048))
    back_and_forth = ['{"undo": true}', '{"redo": true}'] * sized(2, 50)
    return lambda: guest.drive(code, ['{"step": 10}', '{"reset": true}', *back_and_forth])


@way
async def computers_melees(guest):
    async def watch():
        code = await guest.wire.room(guest.token, "melee", ships=8, computers=["captain"] * 8)
        await guest.visit(code)  # which sets them playing
        return await guest.call("GET", f"/api/rooms/{code}/ask/replay")

    return lambda: at_once(sized(2, 50), watch)


@way
async def lists_of_searches(guest):
    async def ask():
        return [await guest.call("GET", "/api/quick") for _ in range(sized(2, 50))]

    async def run():
        return itertools.chain(*await asyncio.gather(*(ask() for _ in range(20))))

    return run


async def prepare_all(wire, stack):
    """Each way's name, and what runs it and counts its outcomes."""

    async def prepared(prepare):
        run = await prepare(Guest(wire, stack, await wire.player()))

        async def counted():
            return Counter(await run())

        return prepare.__name__, counted

    return dict(await asyncio.gather(*map(prepared, WAYS)))
