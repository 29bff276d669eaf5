"""The lines that players type to come in."""

import ipaddress
import re
import socket
from contextlib import suppress
from typing import NamedTuple

from fdp.protocol import DEFAULT_PORT
from fdp.protocol.address import Address

# Only asked about: connecting a UDP socket picks a route and sends nothing.
_FAR_AWAY = ("192.0.2.1", 9)


class Invitation(NamedTuple):
    door: str
    line: str
    room_line: str  # with {code} where a room's code goes


def reachable_at(bound: str) -> str:
    """The address to give out for a listener bound to `bound`."""
    if not ipaddress.ip_address(bound.partition("%")[0]).is_unspecified:
        return bound
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    import ifaddr  # a party's LAN may have no way out

    ours = (str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    return next((ip for ip in ours if not ip.startswith("127.")), "127.0.0.1")


def by_tui(door: str, address: Address) -> Invitation:
    where = (
        f"{address}:{DEFAULT_PORT}"
        if (door, address.port) == ("tcp", DEFAULT_PORT)
        else str(address)
    )
    where += f"#{address.fingerprint}" if address.fingerprint else ""
    line = "fdp-tui connect " + (f'"{where}"' if "[" in where else where)
    return Invitation(door, line, line + " --room {code}")


def by_ssh(host: str, port: int) -> Invitation:
    return Invitation(
        "ssh", ssh_line(host, port, "name"), ssh_line(host, port, "name", tty=True) + " {code}"
    )


def ssh_line(host: str, port: int, name: str, *, tty: bool = False) -> str:
    user = re.sub(r"[^\w.-]", "_", name).lstrip("-") or "guest"  # it gets pasted into a shell
    return f"ssh{' -t' * tty} -p {port} {user}@{host}"
