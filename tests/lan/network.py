"""Two machines and a cable, as network namespaces that touch no other network."""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HOST, GUEST, DECOY = "10.77.0.1", "10.77.0.2", "192.168.99.1"


class Machine:
    """A namespace with no name: it lasts as long as its processes, so none is ever left behind."""

    def __init__(self, stack, folder):
        self._stack, self.folder = stack, folder
        self._env = {
            **os.environ,
            "FRAGATA_HOST": "0.0.0.0",
            "FRAGATA_PORT": "8715",
            "FRAGATA_DATA": str(folder / "data"),
            "FRAGATA_CONFIG_DIR": str(folder / "config"),
        }
        holder = self._spawn(["unshare", "--net", "sh", "-c", "echo made && exec cat"])
        if holder.stdout.readline() != "made\n":
            pytest.skip("needs iproute2, and the right to make network namespaces")
        self.pid = holder.pid
        self._inside = ["nsenter", f"--net=/proc/{self.pid}/ns/net"]
        self.ip("link set lo up")

    def ip(self, *commands):
        subprocess.run([*self._inside, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def python(self, *args, **options):
        return self._spawn([*self._inside, sys.executable, "-u", *args], **options)

    def act(self, part, *args):
        """Run one of the parts in `parts.py`."""
        return self.python("-m", "tests.lan.parts", part, *args)

    def _spawn(self, command, **options):
        root, pipe = Path(__file__).parents[2], subprocess.PIPE
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, text=True, env=self._env, cwd=root, **options
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


@contextlib.contextmanager
def two_machines(folder):
    """Neither has a default route. The host has a container bridge too, with a likelier address."""
    if not all(map(shutil.which, ("ip", "unshare", "nsenter"))):
        pytest.skip("needs iproute2 and util-linux")
    with contextlib.ExitStack() as stack:
        host, guest = Machine(stack, folder / "host"), Machine(stack, folder / "guest")
        host.ip(
            "link add docker0 type veth peer name container",
            f"address add {DECOY}/24 dev docker0",
            "link set docker0 up",
            "link set container up",
            f"link add eth0 type veth peer name eth0 netns {guest.pid}",
        )
        for machine, address in ((host, HOST), (guest, GUEST)):
            machine.ip(f"address add {address}/24 dev eth0", "link set eth0 up")
        yield host, guest
