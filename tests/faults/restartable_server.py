"""`fragata serve`, forked from a process that has done its imports, so that a restart is cheap."""

import contextlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path


class RestartableServer:
    """Like `ServerProcess`. `enter` is a command to run it under."""

    def __init__(self, *args, enter=()):
        self._command = [*enter, sys.executable, "-u", Path(__file__), *args]
        self.port, self.pid = 0, None

    def hatch(self):
        """Start a server, and do not wait for it."""
        print(self.port, file=self._parent.stdin, flush=True)
        self.pid = int(self._read(r"^pid (\d+)")[1])

    def start(self):
        self.hatch()
        found = self._read(r"http://[\w.]+:(\d+)|ended")
        assert found[1], "the server did not start"
        self.url, self.port = found[0], int(found[1])

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        self.pid = None
        assert self._read(r"ended (-?\d+)")[1] == "-9", "the server had died by itself"

    def _read(self, pattern):
        return next(found for line in self._parent.stdout if (found := re.search(pattern, line)))

    def __enter__(self):
        pipe = subprocess.PIPE
        self._parent = subprocess.Popen(self._command, stdin=pipe, stdout=pipe, text=True)
        self.start()
        return self

    def __exit__(self, *_):
        if self.pid:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
        self._parent.communicate()


def serve_on_request():
    import fragata.main
    import tests.support.preloaded  # noqa: F401

    for port in sys.stdin:
        if not (pid := os.fork()):
            print("pid", os.getpid())
            sys.argv = ["fragata", "serve", "--port", port.strip(), *sys.argv[1:]]
            fragata.main.main()
        print("ended", os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])  # where `tests` is
    serve_on_request()
