"""A worker process: runs its server's jobs one at a time, and ends when the server does."""

import contextlib
import ctypes
import faulthandler
import logging
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from functools import cache
from typing import BinaryIO

from fragata_game import discovery
from fragata_game.game import AnyGame
from fragata_server.plugins import make_game
from fragata_server.rooms.failures import worker_failed
from fragata_server.workers.pipe import LENGTH, JobFailed, Reply, Start, framed
from fragata_shared.refusal import Refusal

#: Loading the games is not a job, and may be slow on a busy machine.
START_SECONDS = 120
_PR_SET_PDEATHSIG = 1


def main() -> None:
    # Ctrl-C and a service manager signal the whole group, and the server needs its workers while it drains.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform == "linux":  # `_receive` cannot run while a job keeps the interpreter's lock
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a game's `print` must not land among the replies
    sys.stdout = sys.stderr
    logging.disable(logging.WARNING)  # the server has said all that loading the games would say
    requests = queue.SimpleQueue[bytes]()
    threading.Thread(target=_receive, args=(_take_standard_input(), requests), daemon=True).start()
    start: Start = pickle.loads(requests.get())

    @cache
    def game(name: str) -> AnyGame:
        return make_game(name, discovery.installed()[name], start.games[name])

    faulthandler.dump_traceback_later(START_SECONDS, exit=True)
    for name in start.games:
        with contextlib.suppress(Exception):  # its first job will say why
            game(name)
    _limit_memory(start.max_megabytes)
    while True:
        faulthandler.cancel_dump_traceback_later()
        request, began = requests.get(), time.thread_time()
        # This watchdog needs no interpreter lock, so it stops any job, and prints where the job was.
        faulthandler.dump_traceback_later(start.max_seconds, exit=True)
        try:
            job, name, args = pickle.loads(request)
            reply = framed(Reply(job(game(name), *args), None, time.thread_time() - began))
        except (Exception, SystemExit) as error:
            reply = framed(Reply(None, _portable(error), time.thread_time() - began))
        replies.write(reply)
        replies.flush()
        request = reply = args = b""  # or an idle worker would keep them


def _portable(error: BaseException) -> Exception:
    if isinstance(error, MemoryError):
        return worker_failed()
    return error if isinstance(error, Refusal) else JobFailed("".join(traceback.format_exception(error)))


def _take_standard_input() -> BinaryIO:
    """On Windows, loading a library can hang while another thread reads standard input itself."""
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return pipe


def _receive(pipe: BinaryIO, requests: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes however the server ends, so no worker outlives it, even in mid-job."""
    try:
        while len(header := pipe.read(LENGTH.size)) == LENGTH.size:
            requests.put(pipe.read(*LENGTH.unpack(header)))
    finally:
        os._exit(0)


def _limit_memory(megabytes: int) -> None:
    if sys.platform == "linux":  # other systems lack this limit, or do not enforce it
        import resource

        with contextlib.suppress(ValueError):  # the host has set a lower one
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)


if __name__ == "__main__":
    main()
