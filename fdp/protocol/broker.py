"""Dialling an MQTT broker, as the server and the client both do."""

import logging
import os
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiomqtt

from fdp.errors import LinkError
from fdp.protocol.address import Address

_QUEUE = 10_000  # past this the library drops packets, which a stream sees as a gap
_TIMEOUT, _KEEPALIVE = 5, 10
_LOGIN_REFUSED = (4, 5, 134, 135)

_library_log = logging.getLogger("fdp.mqtt")
_library_log.disabled = True  # it logs tracebacks for what becomes a LinkError here


@asynccontextmanager
async def dial_broker(
    address: Address, will: aiomqtt.Will | None = None
) -> AsyncIterator[aiomqtt.Client]:
    """A new MQTT 3.1.1 client, since an old one cannot be reused. Failures are `LinkError`."""
    client = aiomqtt.Client(
        address.host,
        address.port,
        username=address.user or os.environ.get("FDP_MQTT_USER") or None,
        password=address.password or os.environ.get("FDP_MQTT_PASSWORD") or None,
        will=will,
        timeout=_TIMEOUT,
        keepalive=_KEEPALIVE,
        max_queued_incoming_messages=_QUEUE,
        tls_context=ssl.create_default_context() if address.scheme == "mqtts" else None,
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        logger=_library_log,
    )
    connected = False
    try:
        async with client:
            connected = True
            yield client
    except aiomqtt.MqttError as error:
        if connected:
            raise LinkError("lost", f"the broker at {address} went away") from None
        raise _why(address, error) from None


def _why(address: Address, error: aiomqtt.MqttError) -> LinkError:
    code, cause = getattr(error, "rc", None), error.__context__
    if getattr(code, "value", code) in _LOGIN_REFUSED:
        return LinkError("broker_login", f"the broker at {address} refused the user or password")
    if isinstance(cause, ssl.SSLError):
        return LinkError("broker_certificate", f"the broker at {address} has no valid certificate")
    if isinstance(cause, socket.gaierror):
        return LinkError("unknown_host", f"no machine is called {address.host}")
    if isinstance(cause, ConnectionRefusedError):
        return LinkError("refused", f"no broker is listening at {address}")
    return LinkError("no_answer", f"no broker answers at {address}")
