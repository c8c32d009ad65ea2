"""This machine's addresses, with the one that a phone can reach first."""

import errno
import ipaddress
import re
import socket
from collections.abc import Iterable

import ifaddr

# The names that Linux, macOS and Windows give to VPNs, container bridges and virtual machines.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|incusbr|podman|cni|flannel|cali|vmnet|vboxnet|bridge\d|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|^(vmenet|feth|awdl|llw)|wintun|anyconnect|pangp|bluetooth"
    r"|tailscale|zerotier|wireguard|vpn|nordlynx|virtualbox|vmware|hyper-v|vethernet|wsl",
    re.IGNORECASE,
)
#: Home routers hand out the first, offices the second; Docker takes the third.
_LIKELY = [ipaddress.ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def rank(found: Iterable[tuple[str, str, int]]) -> list[str]:
    """IPv4 addresses, best first, from (interface, address, prefix length)."""

    def doubt(entry: tuple[str, str, int]) -> tuple[bool, bool, int]:
        interface, text, prefix = entry
        address = ipaddress.ip_address(text)
        tunnel = bool(_VIRTUAL.search(interface)) or prefix == 32
        likely = next((n for n, net in enumerate(_LIKELY) if address in net), len(_LIKELY))
        return tunnel, address.is_link_local, likely

    outward = [entry for entry in found if not ipaddress.ip_address(entry[1]).is_loopback]
    return list(dict.fromkeys(address for _, address, _ in sorted(outward, key=doubt)))


def lan_addresses() -> list[str]:
    return rank(
        (adapter.nice_name, ip.ip, ip.network_prefix)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_assigned(ip.ip)
    )


def _is_assigned(address: str) -> bool:
    """Windows goes on listing an unplugged adapter's address, but lets nothing bind to it."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind((address, 0))
    except OSError as error:
        return error.errno != errno.EADDRNOTAVAIL
    return True
