"""Real PostgreSQL and Redis of a test's own: on loopback, in a temporary folder, behind a password."""

import contextlib
import itertools
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

PATIENCE = 60


def program(name, package):
    if os.name != "posix":
        pytest.skip("needs POSIX signals")
    postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin", *postgres]))
    return found or pytest.skip(f"needs Debian's package {package}")


def hold_port(stack):
    """Bound but not listening: the system gives it to nobody else, yet a server can listen on it."""
    held = stack.enter_context(socket.socket())
    held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    held.bind(("127.0.0.1", 0))
    return held.getsockname()[1]


class Engine:
    """Runs while its block lasts. After `stop`, `start` brings it back with the same port and folder."""

    READY: str
    STOP: signal.Signals
    #: When its data is about to go, and need not be synced.
    DISCARD = signal.SIGTERM
    popen = None

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fragata-engine-")))
            self.port, self.password = hold_port(stack), secrets.token_hex(12)
            self._command, self._user = self._prepare()
            stack.callback(self.stop, self.DISCARD)
            self.start()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def start(self):
        """Returns once it takes connections."""
        log = self.folder / "log"
        with log.open("w") as out:
            self.popen = subprocess.Popen(
                self._command, stdout=out, stderr=out, cwd=self.folder, **self._user
            )
        deadline = time.monotonic() + PATIENCE
        while self.READY not in (said := log.read_text(errors="replace")):
            assert self.popen.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.01)

    def stop(self, how=None):
        if self.popen and self.popen.poll() is None:
            self.popen.send_signal(how or self.STOP)
            self.popen.send_signal(signal.SIGCONT)  # in case a test froze it
            self.popen.wait(PATIENCE)


class Postgres(Engine):
    READY = "ready to accept connections"
    STOP = signal.SIGINT  # a fast shutdown, as by systemd: it does not wait for clients
    DISCARD = getattr(signal, "SIGQUIT", STOP)

    def _prepare(self):
        initdb, postgres = (program(name, "postgresql") for name in ("initdb", "postgres"))
        user, data, secret = {}, self.folder / "data", self.folder / "password"
        secret.write_text(self.password)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            user = {"user": "nobody", "group": 65534, "extra_groups": []}
            for path in (self.folder, secret):
                shutil.chown(path, "nobody")
        options = "--no-sync --username=fragata --auth=scram-sha-256 --encoding=UTF8 --locale=C"
        command = [initdb, *options.split(), f"--pwfile={secret}", data]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False, **user)
        assert done.returncode == 0, done.stderr
        self.url, self._numbers = self._url("postgres"), itertools.count(1)
        # -F: no fsync. A test stops the server but never the machine, so the system's cache is as good.
        return [postgres, "-F", "-D", data, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""], user

    def _url(self, database):
        return f"postgresql://fragata:{self.password}@127.0.0.1:{self.port}/{database}"

    def fresh(self):
        """The URL of a new, empty database."""
        name = f"fragata_{next(self._numbers)}"
        command = [program("psql", "postgresql"), "-Xq", self.url, "-c", f"CREATE DATABASE {name}"]
        subprocess.run(command, check=True, timeout=PATIENCE)
        return self._url(name)


class Redis(Engine):
    """Stores nothing on disk, as in deploy/: a restart empties it."""

    READY = "Ready to accept connections"
    STOP = signal.SIGTERM

    def _prepare(self):
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}/0"
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--requirepass", self.password]
        return [program("redis-server", "redis-server"), *options, "--save", ""], {}
