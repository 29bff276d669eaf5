"""What the server takes from its machine: a data directory, ports and open files."""

import errno
import socket
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from fdp_server.errors import StartError


@contextmanager
def owning(folder: Path) -> Iterator[None]:
    """Keeps other servers out of `folder`. SQLite's lock is portable, and dies with us."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "lock", isolation_level=None, timeout=1)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except OSError as error:
        why = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StartError(f"cannot use {folder} as the data directory: {why}") from None
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StartError(f"another server is using {folder}", "data_dir_in_use") from None
        raise StartError(f"cannot use {folder} as the data directory: {error}") from None
    with closing(lock):
        yield


def listen(host: str, port: int, flag: str) -> socket.socket:
    """One listening socket, so that port 0 means one port. An empty host is every interface."""
    try:
        if not host and socket.has_dualstack_ipv6():
            return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
        found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        raise StartError(f"cannot listen on {host!r}: it is not a known name or address") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"port {port} is in use: stop what has it, or choose another with {flag}"
            raise StartError(advice, "port_in_use") from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise StartError(f"cannot listen on {host}: it is not this machine's") from None
        why = (error.strerror or "").partition(" (")[0]
        raise StartError(f"cannot listen on port {port}: {why}") from None


def allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        for limit in (most, min(most, 10240)):  # macOS refuses more than the second
            with suppress(ValueError, OSError):
                return resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, limit), hard))
    return None
