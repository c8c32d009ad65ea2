"""One worker process, as the server sees it. It starts when first needed, and again after it dies."""

import asyncio
import contextlib
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from typing import Any

from fragata_game.game import AnyGame
from fragata_server.rooms.failures import unavailable, worker_failed
from fragata_server.workers.pipe import LENGTH, Reply, Start, framed

logger = logging.getLogger(__name__)


class WorkerProcess:
    def __init__(self, start: Start) -> None:
        self.seconds = 0.0
        self._start = start
        self._starting: asyncio.Task[Process] | None = None
        self._process: Process | None = None
        self._watching: set[asyncio.Task[None]] = set()
        self._calling = asyncio.Lock()
        self._closed = False

    def start(self) -> None:
        if self._process and self._process.returncode is not None:
            self._starting = self._process = None
        if self._starting is None and not self._closed:
            self._starting = asyncio.create_task(self._spawn())

    async def call(self, job: Callable[..., Any], game: AnyGame, args: tuple[Any, ...]) -> Any:
        # Shielded: a caller that is cancelled must not leave its reply in the pipe for the next one.
        reply = await asyncio.shield(self._exchange(framed((job, game.name, args))))
        if reply.error:
            raise reply.error
        return reply.value

    async def close(self) -> None:
        self._closed = True
        if self._starting:
            await asyncio.wait([self._starting])
        self._kill()
        await asyncio.gather(*self._watching)

    async def _exchange(self, request: bytes) -> Reply:
        async with self._calling:
            self.start()
            if self._closed or not (starting := self._starting):
                return Reply(None, unavailable(), 0)
            try:
                process = await starting
                assert process.stdin and process.stdout
                process.stdin.write(request)
                (size,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
                data = await process.stdout.readexactly(size)
            except (OSError, EOFError, RuntimeError) as error:  # RuntimeError: uvloop's, for a closed pipe
                if self._closed:
                    return Reply(None, unavailable(), 0)
                logger.error(
                    "a worker died, or passed its limit of time or memory (%r)", type(error).__name__
                )
                self._kill()
                self.seconds += self._start.max_seconds
                return Reply(None, worker_failed(), 0)
        reply: Reply = pickle.loads(data)
        self.seconds += reply.seconds
        return reply

    async def _spawn(self) -> Process:
        # -P keeps the current folder off the path. Idle BLAS threads would spin, and count as memory.
        command = (sys.executable, "-P", "-m", "fragata_server.workers.main")
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, limit=2**20
        )
        assert process.stdin
        self._process = process
        process.stdin.write(framed(self._start))
        self._watching.add(watching := asyncio.create_task(self._watch(process)))
        watching.add_done_callback(self._watching.discard)
        return process

    async def _watch(self, process: Process) -> None:
        """What it prints goes to the log, and not over the terminal client's screen."""
        assert process.stdin and process.stderr
        while text := await process.stderr.read(2**14):
            logger.warning("a worker printed: %s", text.decode(errors="replace").rstrip())
        process.stdin.close()
        await process.wait()

    def _kill(self) -> None:
        if self._process:
            with contextlib.suppress(ProcessLookupError):
                self._process.kill()
        self._starting = self._process = None
