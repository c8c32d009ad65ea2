import ifaddr
import pytest

from fragata_server.net.lan.addresses import lan_addresses, rank


@pytest.mark.parametrize(
    "virtual",
    [
        *("docker0", "br-3f2a9c", "virbr0", "tun0", "wg0", "tailscale0", "ztabc123"),
        *("utun4", "bridge100", "vmenet0", "vboxnet0"),
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "TAP-Windows Adapter V9",
        "Wintun Userspace Tunnel",
        "Cisco AnyConnect Virtual Miniport Adapter",
    ],
)
def test_a_vpn_or_a_bridge_comes_after_the_real_network_however_homely_its_address(virtual):
    for real in ("wlp3s0", "eth0", "br0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"):
        found = [(virtual, "192.168.56.1", 24), (real, "172.20.10.2", 28)]
        assert rank(found) == ["172.20.10.2", "192.168.56.1"], real


def test_a_tunnel_with_an_unknown_name_is_told_by_its_lone_address():
    assert rank([("office", "192.168.9.2", 32), ("eth0", "10.0.0.5", 8)])[0] == "10.0.0.5"


def test_a_link_local_address_loses_to_a_network_but_beats_a_bridge_and_loopback_is_left_out():
    found = [
        ("lo", "127.0.0.1", 8),
        ("docker0", "172.17.0.1", 16),
        ("eth0", "169.254.3.4", 16),
        ("wlan0", "10.1.2.3", 16),
    ]
    assert rank(found) == ["10.1.2.3", "169.254.3.4", "172.17.0.1"]


def test_an_address_that_is_listed_but_not_in_service_is_left_out(monkeypatch):
    working, adapters = lan_addresses(), list(ifaddr.get_adapters())
    unplugged = ifaddr.Adapter("{1}", "Ethernet", [ifaddr.IP("203.0.113.7", 24, "Ethernet")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [unplugged, *adapters])
    assert lan_addresses() == working
