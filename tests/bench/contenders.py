"""The servers under test, each behind the same few calls.

`watcher(on)` opens a socket that calls `on(payload)` for each broadcast, and `broadcast` starts them.
`duel()` gives a `Duel`, whose `move` calls back when the mover has its answer.
"""

import asyncio
import contextlib
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from socket import create_server

import msgpack

from tests.bench.rawsocket import TEXT, open_socket
from tests.support.process import FRAGATA
from tests.support.wire import IRONCLAD, Wire

PEERS = Path(__file__).parent / "peers"
INSTALLED = Path(__file__).parents[2] / ".venv-peers"
#: Sails round a square, so it is always legal.
ORDERS = ["forward", "right", "hold"]


def processor_time(pid):
    """Seconds, of all its threads, in the kernel too."""
    return time.clock_gettime(~pid << 3 | 2)  # the clock that clock_getcpuclockid gives on Linux


class Duel:
    def __init__(self):
        self.sockets, self.turn, self.on_answer = [], 0, None

    def move(self, on_answer):
        self.on_answer, self.mover = on_answer, self.sockets[self.turn % len(self.sockets)]
        self.send(self.mover)
        self.turn += 1

    def answered(self, socket):
        if self.on_answer and socket is self.mover:
            on_answer, self.on_answer = self.on_answer, None
            on_answer()


class Server:
    """Runs on one core, and leaves the other to the load."""

    cores = "0"
    plays_flat_out = True

    def __init__(self, sockets=0, data=None):
        self.expected, self.data = sockets, data

    async def __aenter__(self):
        self.stack = contextlib.AsyncExitStack()
        self.data = self.data or self.stack.enter_context(tempfile.TemporaryDirectory())
        with create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.process = subprocess.Popen(
            ["taskset", "-c", self.cores, *map(str, self.command())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "NODE_ENV": "production"},
        )
        self.stack.callback(self.process.wait)
        self.stack.callback(self.process.kill)
        assert self.process.stdout.readline(), f"{self.name} did not start"
        self.wire = await self.stack.enter_async_context(Wire(f"http://127.0.0.1:{self.port}"))
        return self

    async def __aexit__(self, *_):
        await self.stack.aclose()

    def command(self):
        return ["node", INSTALLED / "server.mjs", self.peer, self.port]

    def cpu(self):
        return processor_time(self.process.pid)

    def memory(self):
        """Resident KiB."""
        return (
            int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
            * os.sysconf("SC_PAGESIZE")
            // 1024
        )

    async def prepare_room(self):
        pass

    async def broadcast(self, size, count, hz):
        self.process.stdin.write(f"{size} {count} {hz}\n".encode())
        self.process.stdin.flush()


class Floor(Server):
    name = "send() alone"

    def command(self):
        return [INSTALLED / "floor", self.port, self.expected]

    async def watcher(self, on):
        await open_socket(self.port, None, lambda _, __, payload: on(payload))


class Colyseus(Server):
    name, peer = "Colyseus", "colyseus"
    JOINED, ROOM_DATA, WHOLE_STATE = 10, 13, 14

    async def connect(self, how, on, seat=0):
        _, seating = await self.wire.call("POST", f"/matchmake/{how}", json={"seat": seat})
        joined = asyncio.Event()

        def heard(socket, _, payload):
            if payload[0] & 31 == self.JOINED:
                socket.send(bytes([self.JOINED]))
                joined.set()
            elif payload[0] & 31 != self.WHOLE_STATE:
                on(socket, payload)

        path = "/{processId}/{roomId}?sessionId={sessionId}".format(**seating)
        socket = await open_socket(self.port, path, heard)
        await joined.wait()
        return socket, seating["roomId"]

    async def prepare_room(self):
        _, self.room = await self.connect("create/watch", lambda *_: None)

    async def watcher(self, on):
        await self.connect(f"joinById/{self.room}", lambda _, payload: on(payload))

    async def duel(self):
        duel, patched = Duel(), set()

        def heard(socket, _):
            """Both must have the patch, or the next mover would take it for their own answer."""
            if duel.on_answer:
                patched.add(socket)
            if len(patched) == 2:
                patched.clear()
                duel.answered(duel.mover)

        first, room = await self.connect("create/duel", heard)
        second, _ = await self.connect(f"joinById/{room}", heard, seat=1)
        duel.sockets = [first, second]
        duel.send = lambda socket: socket.send(bytes([self.ROOM_DATA, 1]) + msgpack.packb(peer_move(duel)))
        return duel


def peer_move(duel):
    return {"seq": duel.turn, "order": "broadside", "dx": 1}


class SocketIo(Server):
    name, peer = "socket.io", "socketio"

    async def connect(self, namespace, on):
        joined = asyncio.Event()

        def heard(socket, _, payload):
            if payload == b"2":
                socket.send(b"3", TEXT)
            elif payload.startswith(b"0"):
                socket.send(b"40" + namespace, TEXT)
            elif payload.startswith(b"40"):
                joined.set()
            else:
                on(socket, payload)

        socket = await open_socket(self.port, "/socket.io/?EIO=4&transport=websocket", heard)
        await joined.wait()
        return socket

    async def watcher(self, on):
        await self.connect(b"", lambda _, payload: on(payload))


class Boardgame(SocketIo):
    name, peer = "boardgame.io", "boardgame"
    plays_flat_out = False  # some of its duels stop answering

    async def duel(self):
        duel, synced = Duel(), asyncio.Semaphore(0)
        match = f"m{id(duel)}"

        def emit(socket, *event):
            socket.send(b"42/duel," + json.dumps(event).encode(), TEXT)

        def heard(socket, payload):
            if payload.startswith(b'42/duel,["sync"'):
                synced.release()
            elif payload.startswith(b'42/duel,["update"'):
                duel.answered(socket)

        def send(socket):
            seat = str(duel.turn % 2)
            action = {
                "type": "MAKE_MOVE",
                "payload": {"type": "move", "args": [peer_move(duel)], "playerID": seat},
            }
            emit(socket, "update", action, duel.turn, match, seat)

        for seat in "01":
            duel.sockets.append(await self.connect(b"/duel,", heard))
            emit(duel.sockets[-1], "sync", match, seat, None, 2)
            await synced.acquire()
        duel.send = send
        return duel


class Fragata(Server):
    name = "Fragata"
    tokens = None

    def command(self):
        return [
            *FRAGATA,
            "serve",
            "--host",
            "127.0.0.1",
            "--port",
            self.port,
            "--data",
            self.data,
            "--rate-limits",
            "off",
        ]

    async def connect(self, code, token, heard):
        greeted = asyncio.Event()
        socket = await open_socket(
            self.port, f"/api/rooms/{code}/ws", lambda *_: greeted.set(), "fragata.v1.msgpack"
        )
        socket.send(msgpack.packb({"type": "hello", "token": token}))
        await greeted.wait()
        socket.heard = heard
        return socket

    async def ask(self, socket, kind, **fields):
        """Send a command, and return a state that includes it."""
        seen, done, heard = {}, asyncio.Event(), socket.heard

        def listen(_, __, payload):
            message = msgpack.unpackb(payload)
            seen[message["type"]] = message
            if "error" in seen or (
                "ok" in seen and seen.get("state", {}).get("seq", -1) >= seen["ok"]["seq"]
            ):
                done.set()

        socket.heard = listen
        socket.send(msgpack.packb({"type": kind, "id": os.urandom(8).hex(), **fields}))
        await done.wait()
        socket.heard = heard
        assert "error" not in seen, seen["error"]
        return seen["state"]

    async def _game(self, name, players, move, **options):
        """Returns the game once its ships are built, and its state. `move` gives the move of each turn."""
        game, tokens = Duel(), [await self.wire.player(f"Captain {number}") for number in range(players)]
        game.code = await self.wire.room(tokens[0], name, **options)

        def heard(socket, _, payload):
            assert b"\xa5error" not in payload[:16], payload
            if b"\xa2ok" in payload[:16]:
                game.answered(socket)

        def send(socket):
            socket.send(msgpack.packb({"type": "move", "id": os.urandom(8).hex(), "move": move(game.turn)}))

        game.sockets, game.send = [await self.connect(game.code, token, heard) for token in tokens], send
        for kind, fields in [("sit", {}), ("move", {"move": {"build": IRONCLAD}})]:
            for socket in game.sockets:
                state = await self.ask(socket, kind, **fields)
        return game, state

    async def duel(self):
        duel, state = await self._game(
            "frigates",
            2,
            lambda turn: {"turn": turn + 1, "orders": ORDERS},
            quiet_turns=1000,
            clock={"seconds": 300, "increment": 5},
        )
        if state["view"]["to_move"] == "east":
            duel.sockets.reverse()
        return duel

    async def melee(self):
        """Four ships that sail as in a duel. The storm sinks none in the first six rounds."""
        melee, _ = await self._game(
            "melee",
            4,
            lambda turn: {"round": turn // 4 + 1, "orders": ORDERS},
            ships=4,
            round_seconds=600,
            islands=False,
        )
        return melee

    async def prepare_room(self):
        self.watched = await self.duel()

    async def watcher(self, on, kind=b"\xa5state"):
        await self.connect(
            self.watched.code, None, lambda _, __, payload: kind in payload[:16] and on(payload)
        )

    async def broadcast(self, size, count, hz):
        for _ in range(count):
            answered = asyncio.Event()
            self.watched.move(answered.set)
            await asyncio.gather(answered.wait(), asyncio.sleep(1 / hz))
