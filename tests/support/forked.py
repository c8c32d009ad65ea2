"""`fragata` in a process of its own, forked from one that has done its imports: they take over a second."""

import contextlib
import functools
import multiprocessing
import os
import subprocess
import sys
import tempfile
from multiprocessing.connection import Connection
from pathlib import Path

from tests.support import process

CAN_FORK = sys.platform == "linux"


def _run(args, folder, environment, streams):
    from fragata.main import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    sys.stdin, sys.stdout, sys.stderr = (
        os.fdopen(number, mode, closefd=False) for number, mode in enumerate("rww")
    )
    sys.stderr.reconfigure(line_buffering=True)
    sys.argv = ["fragata", *args]
    main()


@functools.cache
def _fork_server():
    from multiprocessing import forkserver

    forkserver.set_forkserver_preload([__name__, "tests.support.preloaded"])
    with contextlib.chdir(Path(__file__).parents[2]):  # from anywhere else it would silently preload nothing
        forkserver.ensure_running()
    return multiprocessing.get_context("forkserver")


class Forked:
    """As much of `subprocess.Popen` as the tests use. `streams` are its three standard descriptors."""

    def __init__(self, args, *streams):
        with contextlib.ExitStack() as stack:
            copies = [stack.enter_context(Connection(os.dup(each))) for each in streams]
            call = (list(map(str, args)), Path.cwd(), dict(os.environ), copies)
            self._child = _fork_server().Process(target=_run, args=call, daemon=True)
            self._child.start()
        self.pid, self.kill, self.terminate = self._child.pid, self._child.kill, self._child.terminate

    def poll(self):
        return self._child.exitcode

    returncode = property(poll)

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._child.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("fragata", timeout)
        return self.returncode


class ForkedServer(process.ServerProcess):
    def spawn(self, command):
        if not CAN_FORK:
            return super().spawn(command)
        reading, writing = os.pipe()
        with os.fdopen(writing, "wb"), Path(os.devnull).open("rb") as nothing:
            child = Forked(command[len(process.FRAGATA) :], nothing.fileno(), writing, 2)
        child.stdout = os.fdopen(reading)
        return child


def fragata(*args, input=""):
    """Run the command to its end. `process.fragata` is the same from a cold start."""
    if not CAN_FORK:
        return process.fragata(*args, input=input)
    with contextlib.ExitStack() as stack:
        given, out, err = files = [stack.enter_context(tempfile.TemporaryFile("w+")) for _ in range(3)]
        given.write(input)
        given.seek(0)
        child = Forked(args, *(file.fileno() for file in files))
        stack.callback(child.kill)
        status = child.wait(100)
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(args, status, out.read(), err.read())
