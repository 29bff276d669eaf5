"""ssh guests whose TUI is the relay, so that a test can speak the protocol through the door."""

import asyncio
import json
import socket
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import asyncssh

from fdp.client import Client
from fdp_server.doors.ssh import program


def use_relay(monkeypatch):
    monkeypatch.setattr(
        program, "COMMAND", (sys.executable, str(Path(__file__).with_name("relay.py")))
    )


def ssh_to(server, name="ana", key=None, **options):
    return asyncssh.connect(
        *server.running.listeners["ssh"],
        username=name,
        client_keys=[key] if key else None,
        password="",
        known_hosts=None,
        agent_path=None,
        config=None,
        **options,
    )


@asynccontextmanager
async def guest(server, name="ana", key=None, command=None, on_event=None, **options):
    """A client inside an ssh login. Its `given` is what the door gave the guest's program."""
    async with (
        ssh_to(server, name, key, **options) as login,
        login.create_process(command) as relay,
    ):
        given = json.loads(await relay.stdout.readline())
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours)

        async def upwards():
            with suppress(OSError):
                while data := await reader.read(65536):
                    relay.stdin.write(data.hex() + "\n")
                relay.stdin.write_eof()

        async def downwards():
            async for line in relay.stdout:
                writer.write(bytes.fromhex(line))
            writer.close()

        pumps = [asyncio.create_task(upwards()), asyncio.create_task(downwards())]
        try:
            async with Client(theirs, name, secret=b"same" * 4, on_event=on_event) as client:
                client.given = given | json.loads(given["env"]["FDP_GUEST"])
                yield client
        finally:
            for pump in pumps:
                pump.cancel()
            writer.close()
