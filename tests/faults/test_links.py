"""A server and its players in two network namespaces, whose firewalls spoil the link between them."""

import ast
import contextlib
import shutil
import subprocess

import pytest

from tests.faults.gauges import FLAGS
from tests.faults.scale import sized
from tests.lan.network import HOST, two_machines

pytestmark = [
    pytest.mark.skipif(not shutil.which("nft"), reason="needs nftables"),
    pytest.mark.timeout(sized(120, 1800)),
]

GAMES = sized(3, 12)
URL = f"http://{HOST}:8715"


def nft(machine, script):
    command = ["nsenter", f"--net=/proc/{machine.pid}/ns/net", "nft", "-f", "-"]
    subprocess.run(command, input=script, text=True, check=True)


@contextlib.contextmanager
def spoilt(rule, *machines):
    """Rules on what arrives, so that the sender learns nothing from its own system."""
    for machine in machines:
        nft(machine, f"table ip f {{ chain c {{ type filter hook input priority 0; iif eth0 {rule}; }}; }}")
    yield
    for machine in machines:
        nft(machine, "delete table ip f")


def test_games_go_on_over_a_link_that_loses_packets_and_is_cut(tmp_path):
    with two_machines(tmp_path) as (host, guest):
        assert URL in host.python("-m", "fragata", "serve", *FLAGS).stdout.readline()
        players = guest.python(
            "-m", "tests.faults.afar", "play", URL, str(GAMES), host.folder / "data/fragata.db"
        )

        def wait_for(order):
            print(order, file=players.stdin, flush=True)
            assert players.stdout.readline() == "done\n"

        wait_for("progress")
        for percent in sized([3], [5, 15, 30]):
            with spoilt(f"numgen random mod 100 < {percent} drop", host, guest):
                wait_for("progress")
        with spoilt("ip protocol tcp reject with tcp reset", host):  # a router that has forgotten everyone
            wait_for("all down")
        wait_for("progress")
        # Silence takes the server 40 seconds to notice. Cut one way, commands arrive and answers do not.
        for deaf in sized([], [[guest], [host, guest]]):
            with spoilt("drop", *deaf):
                wait_for("all down")
                assert host.python("-m", "tests.faults.afar", "emptied", URL).stdout.readline() == "done\n"
            wait_for("progress")
        counts = ast.literal_eval(players.communicate("\n")[0])
    print("over a bad link:", counts)
    assert counts["reconnections"]
