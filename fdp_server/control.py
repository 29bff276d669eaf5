"""The socket in the data directory through which its owner, and nobody else, gives commands."""

import asyncio
import json
import os
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import chdir, closing, contextmanager, suppress
from pathlib import Path

from fdp_server.errors import StartError

AVAILABLE = hasattr(socket, "AF_UNIX")

_NAME = "control.sock"
_PATIENCE_SECONDS = 60


@contextmanager
def _socket_in(folder: Path) -> Iterator[socket.socket]:
    # From inside the folder, since a socket's whole path may be only about 100 bytes.
    with chdir(folder):
        yield socket.socket(socket.AF_UNIX)


async def open_control(folder: Path, obey: Callable[[str, str], Awaitable[str]]) -> asyncio.Server:
    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, ValueError):
            command, argument = json.loads(await reader.readline())
            try:
                answer = {"text": await obey(command, argument)}
            except StartError as error:
                answer = {"error": error.detail}
            writer.write(json.dumps(answer).encode())
            await writer.drain()

    with _socket_in(folder) as listener:
        Path(_NAME).unlink(missing_ok=True)  # left by a server that was killed
        listener.bind(_NAME)
        os.chmod(_NAME, 0o600)  # before it listens
    return await asyncio.start_unix_server(serve, sock=listener)


def give(folder: Path, command: str, argument: str) -> str:
    """Has the server that is running in `folder` obey a command, and returns what it says."""
    if not AVAILABLE:
        raise StartError("this command needs a system with Unix sockets")
    try:
        with _socket_in(folder) as control, control:
            control.settimeout(_PATIENCE_SECONDS)
            control.connect(_NAME)
            control.sendall(json.dumps([command, argument]).encode() + b"\n")
            answer = json.load(control.makefile("rb"))
    except PermissionError:
        raise StartError(f"only the owner of {folder} may command its server") from None
    except (TimeoutError, ValueError, ConnectionResetError, BrokenPipeError):
        raise StartError("the server did not answer") from None
    except OSError:
        raise StartError(f"no server is running in {folder}; is --data-dir right?") from None
    if "error" in answer:
        raise StartError(answer["error"])
    return str(answer["text"])
