"""Listens for ssh, and learns who each guest is."""

import logging
import socket
from collections import Counter
from pathlib import Path

import asyncssh

from fdp_server.core.budgets import budget_of
from fdp_server.doors.ssh.session import GuestSession, Party
from fdp_server.hub import Hub
from fdp_server.storage.store import Store

_LOGIN_SECONDS = 90  # a first-time guest has a host key to accept
_CONNECTIONS_PER_PLACE = 4  # room for logins beside the guests who are in


def host_key(store: Store) -> asyncssh.SSHKey:
    def make() -> bytes:
        return asyncssh.generate_private_key("ssh-ed25519").export_private_key()

    return asyncssh.import_private_key(store.key("ssh", make))


async def open_ssh(
    hub: Hub, listener: socket.socket, key: asyncssh.SSHKey, homes: Path, lang: str, host: str
) -> tuple[asyncssh.SSHAcceptor, Party]:
    logging.getLogger("asyncssh").disabled = True
    party = Party(hub, homes, lang, host, listener.getsockname()[1])
    by_address: Counter[str | None] = Counter()
    acceptor = await asyncssh.listen(
        sock=listener,
        server_factory=lambda: _Login(party, by_address),
        server_host_keys=[key],
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        login_timeout=_LOGIN_SECONDS,
        keepalive_interval=5,
        keepalive_count_max=3,
    )
    return acceptor, party


class _Login(asyncssh.SSHServer):
    """Lets anyone in. Forwarding of every kind stays at asyncssh's default, which is to refuse."""

    def __init__(self, party: Party, by_address: Counter[str | None]) -> None:
        self._party, self._by_address = party, by_address
        self._origin, self._name = "0.0.0.0", ""
        self._key: bytes | None = None
        self._keyless = self._has_session = False

    def connection_made(self, connection: asyncssh.SSHServerConnection) -> None:
        self._origin = (connection.get_extra_info("peername") or (self._origin,))[0]
        budget, core = budget_of(self._origin), self._party.hub.core
        self._by_address[budget] += 1
        limits = core.policy.limits
        if self._by_address.total() > limits.ssh_guests * _CONNECTIONS_PER_PLACE + 16 or (
            budget and self._by_address[budget] > limits.connections_per_address
        ):
            connection.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self._by_address -= Counter([budget_of(self._origin)])

    def begin_auth(self, username: str) -> bool:
        self._name = username
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # asyncssh asks this before any signature, and for a mere query too. Holding a login to
        # the first key that it names means that it ends with that key proved, or as keyless.
        self._key = self._key or key.public_data
        return not self._keyless and self._key == key.public_data

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._keyless = True
        return True  # no question at all

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        self._keyless = True  # for clients with no other way in
        return True

    def session_requested(self) -> GuestSession | bool:
        if self._has_session:
            return False
        self._has_session = True
        key = None if self._keyless else self._key
        return GuestSession(self._party, self._origin, self._name, key)
