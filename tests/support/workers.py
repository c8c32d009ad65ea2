"""A worker that is a thread. Most tests use it: a process takes half a second to start, and sees no patch."""

import asyncio
import pickle
import time

from fragata_server.workers.pipe import LENGTH, framed


def carried(value):
    """As the other end of the pipe would get it."""
    return pickle.loads(framed(value)[LENGTH.size :])


class WorkerThread:
    seconds = 0.0

    def __init__(self, *_):
        self._calling = asyncio.Lock()

    def start(self):
        pass

    async def call(self, job, game, args):
        async with self._calling:
            return carried(await asyncio.to_thread(self._timed, carried(job), game, carried(args)))

    def _timed(self, job, game, args):
        began = time.thread_time()
        try:
            return job(game, *args)
        finally:
            self.seconds += time.thread_time() - began

    async def close(self):
        pass
