"""The only tests that send mDNS packets, and only between their own two namespaces."""

import subprocess

import pytest

from tests.lan.network import DECOY, HOST, two_machines
from tests.support.browser import chromium_path

URL = f"http://{HOST}:8715"


@pytest.fixture
def machines(tmp_path):
    with two_machines(tmp_path) as made:
        yield made


def line(process):
    return process.stdout.readline().strip()


def go_on(process):
    print(file=process.stdin, flush=True)


def test_a_guest_finds_the_server_by_mdns_and_plays_a_duel_over_its_lan_address(machines):
    host, guest = machines
    server = host.python("-m", "fragata", "serve")
    assert line(server) == f"Fragata is serving at {URL}"
    quiet = guest.python("-m", "fragata", "serve", "--mdns", "off", "--data", f"{guest.folder}/quiet")
    assert "serving" in line(quiet)
    ana = host.act("host")
    link = line(ana)
    assert link.startswith(f"{URL}/r/")

    title, *rooms = guest.python("-m", "fragata", "join").communicate()[0].splitlines()
    assert title.endswith(f" · {URL}")
    assert rooms == [f"  {link}  Frigates · waiting · Ana, free seat"]

    ben = guest.act("guest", link.rpartition("/")[2])
    assert (line(ben), line(ben), line(ana)) == (URL, "sunk", "sunk")
    server.terminate()
    assert f"Other addresses: http://{DECOY}:8715" in server.stdout.read()
    assert server.wait() == 0


@pytest.mark.skipif(not chromium_path(), reason="needs chromium")
def test_a_browser_copies_the_link_and_sits_on_an_insecure_origin(machines):
    host, guest = machines
    assert "serving" in line(host.python("-m", "fragata", "serve"))
    link = line(host.act("host"))
    browser = guest.act("browse", link)
    assert (line(browser), line(browser), browser.wait()) == ("insecure", link, 0)


def test_a_server_is_announced_once_shared_follows_its_address_and_withdraws(machines):
    host, guest = machines
    server = host.act("share")
    assert line(server) == "http://127.0.0.1:8715"
    found, heard = guest.act("follow"), guest.act("listen")
    assert line(found) == ""
    go_on(server)
    assert (line(server), line(found), line(heard)) == (URL, URL, "Added")

    host.ip(f"address del {HOST}/24 dev eth0", "address add 10.77.0.9/24 dev eth0")
    while "http://10.77.0.9:8715" not in line(found):
        assert found.poll() is None
    while (change := line(heard)) != "Added":
        assert change == "Removed"
    go_on(server)
    assert (line(heard), server.wait()) == ("Removed", 0)


def test_a_server_that_cannot_announce_says_so_and_serves_anyway(machines):
    host, guest = machines
    assert line(host.act("squat")) == "taken"
    server = host.python("-m", "fragata", "serve", stderr=subprocess.PIPE)
    assert any("Cannot announce" in server.stderr.readline() for _ in range(2))
    searched = guest.python("-m", "fragata", "watch", stderr=subprocess.PIPE)
    typed = guest.python("-m", "fragata", "watch", "--server", HOST)
    assert "guest Wi-Fi" in searched.communicate()[1]
    assert typed.communicate()[0] == f"{URL}\n  No listed rooms.\n"
