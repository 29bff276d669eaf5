"""The TCP door: TLS from anywhere, and plain frames from loopback."""

import asyncio
import socket
import ssl
from contextlib import suppress
from typing import cast

from fdp_server.doors.line import Line
from fdp_server.hub import Hub

BACKLOG = 4096
_BACKED_UP_BYTES = 16384
# Closing with bytes unread resets the connection, and the client loses the error just sent.
_LINGER_SECONDS = 1.0


class SocketLine(Line, asyncio.Protocol):
    """`guest` is the origin and the player, for a socket whose far end a door has started."""

    __slots__ = ("_guest", "_transport")

    def __init__(
        self, hub: Hub, context: ssl.SSLContext | None, guest: tuple[str, str] | None = None
    ) -> None:
        super().__init__(hub, context)
        self._guest = guest
        self._transport: asyncio.Transport | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(_BACKED_UP_BYTES)
        if self._guest:
            self.opened(*self._guest)
        else:
            # There is no peer if it has reset the connection already.
            self.opened((transport.get_extra_info("peername") or ("0.0.0.0",))[0])

    def connection_lost(self, error: Exception | None) -> None:
        self._transport = None
        self._hub.disconnect(self.connection)

    def eof_received(self) -> bool:
        self._hub.input_ended(self.connection)
        return self._transport is not None

    def pause_writing(self) -> None:
        self._hub.core.outbox.backed_up(self.connection, True)

    def resume_writing(self) -> None:
        self._hub.core.outbox.backed_up(self.connection, False)

    def send(self, data: bytes) -> None:
        if (transport := self._transport) and not transport.is_closing():
            transport.write(data)

    def hang_up(self) -> None:
        transport, self._transport = self._transport, None
        if transport and not transport.is_closing():
            with suppress(OSError):
                transport.write_eof()
            asyncio.get_running_loop().call_later(_LINGER_SECONDS, transport.abort)


async def open_tcp(
    hub: Hub, listener: socket.socket, context: ssl.SSLContext | None
) -> asyncio.Server:
    return await asyncio.get_running_loop().create_server(
        lambda: SocketLine(hub, context), sock=listener, backlog=BACKLOG
    )
