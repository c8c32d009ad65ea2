import contextlib
import re
import subprocess
import sys
import tempfile

FRAGATA = [sys.executable, "-m", "fragata"]


def fragata(*args, **options):
    """Run the command to its end."""
    return subprocess.run(
        [*FRAGATA, *map(str, args)], capture_output=True, text=True, timeout=100, check=False, **options
    )


class ServerProcess:
    """`fragata serve` on a free port, which it keeps when it is started again."""

    def __init__(self, *args, command=FRAGATA):
        self.command = [*command, "serve", *args]
        self.port = 0
        self.popen = None

    def spawn(self, command):
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    def start(self):
        self.popen = self.spawn([*self.command, "--port", str(self.port)])
        line = self.popen.stdout.readline()
        found = re.search(r"http://[\w.]+:(\d+)", line)
        assert found, f"the server did not start: {line!r}"
        self.url, self.port = found[0], int(found[1])

    def kill(self):
        self.popen.kill()
        self.popen.wait()
        self.popen.stdout.close()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if self.popen.returncode is None:
            self.kill()


@contextlib.contextmanager
def scratch_server(*args):
    """A server for a benchmark, on loopback, whose data goes with it."""
    with (
        tempfile.TemporaryDirectory() as data,
        ServerProcess("--host", "127.0.0.1", "--data", data, *args) as server,
    ):
        yield server
