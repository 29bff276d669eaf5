"""`servers.json`: the servers visited, newest first, each with the key that it proved."""

from pathlib import Path

from msgspec import Struct

from fdp.client import Address
from fdp_tui.files.documents import Document


class Server(Struct, frozen=True):
    address: str  # never with a broker's login
    fingerprint: str


class Servers(Struct, frozen=True):
    servers: tuple[Server, ...] = ()

    def fingerprint(self, address: Address) -> str | None:
        return next((s.fingerprint for s in self.servers if s.address == str(address)), None)

    def without(self, address: str) -> "Servers":
        return Servers(tuple(each for each in self.servers if each.address != address))

    def visited(self, address: Address) -> "Servers":
        newest = Server(str(address), address.fingerprint or "")
        return Servers((newest, *self.without(newest.address).servers))


def servers_file(home: Path) -> Document[Servers]:
    return Document(home / "servers.json", "fdp-servers", Servers)
