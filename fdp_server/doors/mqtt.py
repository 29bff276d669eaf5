"""The MQTT door, for when nobody can open a port: the server only dials out."""

import asyncio
import logging
import re
import ssl
from contextlib import suppress

import aiomqtt

from fdp.errors import LinkError
from fdp.protocol.address import Address
from fdp.protocol.broker import dial_broker
from fdp.protocol.packets import Packets, StreamEndedError, down_topic, presence_topic, up_topic
from fdp_server.core.budgets import BROKER
from fdp_server.doors.line import Line
from fdp_server.hub import Hub

log = logging.getLogger("fdp")

RETRY_SECONDS = 1.0
_MOST_QUEUED = 20_000  # packets; one that is dropped ends its stream, whose client dials again
_MOST_PACKET_BYTES = 1 << 17
_STREAM = re.compile(r"[\w-]{1,64}", re.ASCII)


class MqttDoor:
    def __init__(self, hub: Hub, address: Address, context: ssl.SSLContext) -> None:
        self.hub, self.context, self._address = hub, context, address
        self.server = address.server or ""
        self.lines: dict[str, _BrokerLine] = {}
        self._presence = presence_topic(self.server)
        self._fingerprint = (address.fingerprint or "").encode()
        self._outgoing: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(_MOST_QUEUED)
        self._task = asyncio.create_task(self._run())

    async def close(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._outgoing.join(), 1)
        self._task.cancel()
        await asyncio.wait([self._task], timeout=2)

    def publish(self, topic: str, packet: bytes) -> None:
        with suppress(asyncio.QueueFull):
            self._outgoing.put_nowait((topic, packet))

    async def _run(self) -> None:
        complaint = ""
        while True:
            try:
                will = aiomqtt.Will(self._presence, b"", retain=True)
                async with dial_broker(self._address, will) as broker:
                    complaint = ""
                    await self._serve(broker)
            except LinkError as error:
                if error.detail != complaint:
                    complaint = error.detail
                    log.warning("broker_unreachable", {"why": f"{complaint}; trying again"})
            for line in list(self.lines.values()):
                line.end()
            self._outgoing = asyncio.Queue(_MOST_QUEUED)
            await asyncio.sleep(RETRY_SECONDS)

    async def _serve(self, broker: aiomqtt.Client) -> None:
        await broker.subscribe([(up_topic(self.server, "+"), 0), (self._presence, 0)])
        await broker.publish(self._presence, self._fingerprint, retain=True)
        log.info("broker_connected", {"broker": str(self._address)})
        sender = asyncio.create_task(self._send(broker))
        try:
            async for message in broker.messages:
                topic, packet = message.topic.value, message.payload
                if message.retain or len(packet) > _MOST_PACKET_BYTES:
                    continue
                if topic != self._presence:
                    self._receive(topic.rpartition("/")[2], packet)
                elif not packet:  # the will of this server's last run can come late
                    self.publish(self._presence, self._fingerprint)
                elif packet != self._fingerprint:
                    log.warning("broker_name_clash", {"why": "another server uses this name"})
        finally:
            sender.cancel()
            with suppress(aiomqtt.MqttError):  # a clean exit sends no will
                await broker.publish(self._presence, b"", retain=True, timeout=1)

    async def _send(self, broker: aiomqtt.Client) -> None:
        while True:
            topic, packet = await self._outgoing.get()
            with suppress(aiomqtt.MqttError):  # the reader finds out too
                await broker.publish(topic, packet, retain=topic == self._presence)
            self._outgoing.task_done()

    def _receive(self, stream: str, packet: bytes) -> None:
        if not _STREAM.fullmatch(stream):
            return
        line = self.lines.get(stream) or _BrokerLine(self, stream)
        try:
            data = line.packets.unwrap(packet)
        except StreamEndedError:
            if stream in self.lines:
                line.end()
            elif not line.packets.is_goodbye(packet):  # from before a restart: have it dial again
                self.publish(line.topic, line.packets.goodbye())
            return
        if data:
            if stream not in self.lines:
                self.lines[stream] = line
                line.opened(BROKER)
            line.data_received(data)


class _BrokerLine(Line):
    def __init__(self, door: MqttDoor, stream: str) -> None:
        super().__init__(door.hub, door.context)
        self._door, self._stream = door, stream
        self.topic = down_topic(door.server, stream)
        self.packets = Packets(up_topic(door.server, stream), self.topic)

    def send(self, data: bytes) -> None:
        if self._door.lines.get(self._stream) is self:
            self._door.publish(self.topic, self.packets.wrap(data))

    def hang_up(self) -> None:
        if self._door.lines.get(self._stream) is self:
            del self._door.lines[self._stream]
            self._door.publish(self.topic, self.packets.goodbye())

    def end(self) -> None:
        self._hub.disconnect(self.connection)
        self.hang_up()
