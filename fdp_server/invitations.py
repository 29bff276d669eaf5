"""The lines that players type to come in."""

import ipaddress
import re
import socket
from contextlib import suppress
from typing import NamedTuple

from fdp.protocol.address import Address

# Only asked about: connecting a UDP socket picks a route and sends nothing.
_SOME_NETWORKS = ("192.0.2.1", "192.168.0.1", "192.168.1.1", "10.0.0.1", "172.16.0.1")


class Invitation(NamedTuple):
    door: str
    line: str
    room_line: str  # with {code} where a room's code goes


def reachable_at(bound: str) -> str:
    """The address to give out for a listener bound to `bound`."""
    if not ipaddress.ip_address(bound.partition("%")[0]).is_unspecified:
        return bound
    for network in _SOME_NETWORKS:
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((network, 9))
            return str(probe.getsockname()[0])
    return socket.gethostname()


def by_tui(door: str, address: Address) -> Invitation:
    port = (
        f":{address.port}"
        if door == "tcp" and not str(address).endswith(f":{address.port}")
        else ""
    )
    where = f"{address}{port}" + (f"#{address.fingerprint}" if address.fingerprint else "")
    line = "fdp-tui connect " + (f'"{where}"' if "[" in where else where)
    return Invitation(door, line, line + " --room {code}")


def by_ssh(host: str, port: int) -> Invitation:
    return Invitation(
        "ssh", ssh_line(host, port, "name"), ssh_line(host, port, "name", tty=True) + " {code}"
    )


def ssh_line(host: str, port: int, name: str, *, tty: bool = False) -> str:
    user = re.sub(r"[^\w.-]", "_", name).lstrip("-") or "guest"  # it gets pasted into a shell
    return f"ssh{' -t' * tty} -p {port} {user}@{host}"
