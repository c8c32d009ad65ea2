"""A bot's process, as the command sees it. It starts when first needed, and again after it dies."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from typing import IO, Any, Self

import msgspec

from fragata.bots.kit import kit_name
from fragata.bots.messages import Answer, Ask, Fault, Load, Printed
from fragata.bots.source import Source

#: For running the file itself, with its imports.
LOAD_SECONDS = 10.0
#: The process ends itself when its time is up. It is killed if it has not after this much more.
GRACE = 10.0

_decode = msgspec.json.Decoder(Printed | Answer | Fault).decode


class BotFailed(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class BotProcess:
    """Only `close` may be called from a second thread. Without `show`, printing is a fault."""

    def __init__(self, source: Source, seconds: float, show: Callable[[str], None] | None) -> None:
        self.source = source
        self._path = str(source.path.resolve()).encode(errors="replace").decode()
        self._seconds, self._show = seconds, show
        self._process: subprocess.Popen[bytes] | None = None
        self._traces: IO[bytes] | None = None
        self._due: float | None = None
        self._never_loads: Fault | None = None
        self._has_loaded = False
        self._closed, self._starting = threading.Event(), threading.Lock()

    def __enter__(self) -> Self:
        threading.Thread(target=self._kill_when_overdue, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self._discard()

    def close(self) -> None:
        with self._starting:
            self._closed.set()
            self._kill()

    def begin(self, game: str, seed: int) -> None:
        """Each game starts from a fresh run of the file, so that it depends on no other."""
        if self._never_loads:
            raise BotFailed(self._never_loads)
        seconds = max(LOAD_SECONDS, self._seconds)
        try:
            self._call(Load(self._path, self.source.text, kit_name(game), seed, seconds, bool(self._show)))
        except BotFailed as failure:
            if failure.fault.cause == "slow" and not self._has_loaded:  # not worth that wait in every game
                self._never_loads = failure.fault
            raise
        self._has_loaded = True

    def move(self, view: object, seat: str) -> Any:
        return self._call(Ask(msgspec.Raw(msgspec.json.encode(view)), seat, self._seconds))

    def _call(self, request: Load | Ask) -> Any:
        process = self._process or self._start()
        assert process.stdin and process.stdout
        self._due, printed = time.monotonic() + request.seconds + GRACE, ""
        try:
            process.stdin.write(msgspec.json.encode(request) + b"\n")
            process.stdin.flush()
            while isinstance(reply := _decode(process.stdout.readline()), Printed):
                lines, ended, printed = (printed + reply.text).rpartition("\n")
                if ended and self._show:
                    self._show(lines)
        except (OSError, msgspec.DecodeError):
            reply = self._why_it_ended(request.seconds)
        self._due = None
        if printed and self._show:
            self._show(printed)
        if isinstance(reply, Fault):
            raise BotFailed(reply)
        return reply.move

    def _start(self) -> "subprocess.Popen[bytes]":
        # -P keeps the current folder off the path, and -B leaves no files beside the bot's.
        command = (sys.executable, "-P", "-B", "-m", "fragata.bots.child")
        # With a fixed hash, a set of strings has the same order in every run.
        environment = os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
        with self._starting:
            if self._closed.is_set():
                raise BotFailed(Fault("died"))
            self._traces = tempfile.TemporaryFile()  # noqa: SIM115
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._traces, env=environment
            )
            return self._process

    def _why_it_ended(self, seconds: float) -> Fault:
        """From the stack that `faulthandler` wrote as the process ended."""
        assert self._traces and self._due
        self._kill()
        self._traces.seek(0)
        trace = self._traces.read(2**20)
        self._discard()
        path = re.escape(self._path.encode("ascii", "backslashreplace"))
        place = re.search(rb'File "' + path + rb'", line ([0-9]+)', trace)
        line = int(place[1]) if place else None
        if b"Timeout (" in trace or time.monotonic() > self._due:
            return Fault("slow", line, f"{seconds:g}")
        return Fault("died", line)

    def _kill_when_overdue(self) -> None:
        while not self._closed.wait(1):
            if (due := self._due) and time.monotonic() > due:
                self._kill()

    def _kill(self) -> None:
        if process := self._process:
            process.kill()

    def _discard(self) -> None:
        if process := self._process:
            self._process = None
            process.wait()
            for file in filter(None, (process.stdin, process.stdout, self._traces)):
                with contextlib.suppress(OSError):
                    file.close()
