"""A pipe through an MQTT broker. Imported only when one is used."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiomqtt

from fdp.client.pipes import Pipe, lost
from fdp.errors import LinkError
from fdp.protocol.address import Address
from fdp.protocol.broker import dial_broker
from fdp.protocol.packets import Packets, StreamEndedError, down_topic, presence_topic, up_topic
from fdp.text import clean

_FIRST_ANSWER, _NEXT_ANSWER = 1.5, 0.15  # seconds; a broker sends what it retains at once
_MOST_SERVERS = 200


async def servers_on(address: Address) -> list[str]:
    names: set[str] = set()
    async with dial_broker(address) as broker:
        await broker.subscribe(presence_topic("+"))
        with suppress(TimeoutError):
            for _ in range(_MOST_SERVERS):
                async with asyncio.timeout(_NEXT_ANSWER if names else _FIRST_ANSWER):
                    message = await anext(broker.messages)
                name = message.topic.value.split("/")[2]
                with suppress(LinkError):  # anyone may publish anything there
                    if message.payload and Address.parse(f"mqtt://b/{name}").server == name:
                        names.add(clean(name))
    return sorted(names)


@asynccontextmanager
async def broker_pipe(address: Address) -> AsyncIterator[Pipe]:
    server, stream = address.server or "", secrets.token_hex(12)
    up, down = up_topic(server, stream), down_topic(server, stream)
    packets = Packets(down, up)
    outgoing: asyncio.Queue[bytes] = asyncio.Queue()
    absent = LinkError("no_server", f"no server is at {address}")

    async def read() -> bytes:
        patience = None if packets.received else 2 * _FIRST_ANSWER
        while True:
            try:
                async with asyncio.timeout(patience):
                    message = await anext(broker.messages)
                if message.topic.value == down and not message.retain:
                    if data := packets.unwrap(message.payload):
                        return data
                elif message.topic.value != down and packets.received:
                    # The server's will, or a stray: a live server announces itself again.
                    patience = None if message.payload else _FIRST_ANSWER
            except TimeoutError:
                raise (lost() if packets.received else absent) from None
            except (aiomqtt.MqttError, StreamEndedError):
                raise lost() from None

    async def publish() -> None:
        with suppress(aiomqtt.MqttError):  # the reader finds out too
            while True:
                await broker.publish(up, await outgoing.get())

    async with dial_broker(address, aiomqtt.Will(up, packets.goodbye())) as broker:
        await broker.subscribe([(down, 0), (presence_topic(server), 0)])
        publisher = asyncio.create_task(publish())
        try:
            yield Pipe(read, lambda data: outgoing.put_nowait(packets.wrap(data)))
        finally:
            publisher.cancel()
            with suppress(aiomqtt.MqttError):  # a clean exit sends no will
                await broker.publish(up, packets.goodbye(), timeout=1)
