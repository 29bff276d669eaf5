"""Puts a server together, runs it, and takes it down in order."""

import asyncio
import gc
import logging
import os
import signal
import socket
import ssl
import sys
import threading
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field, replace

from fdp.protocol.address import Address
from fdp_server import control, invitations, machine
from fdp_server.commands import Commands
from fdp_server.config import Config
from fdp_server.doors.tcp import open_tcp
from fdp_server.errors import StartError
from fdp_server.hub import Hub
from fdp_server.invitations import Invitation
from fdp_server.storage.database import FILE, open_database
from fdp_server.storage.store import Store

log = logging.getLogger("fdp")


@dataclass
class Running:
    """Where a server that has started can be found."""

    hub: Hub
    fingerprint: str | None
    listeners: dict[str, tuple[str, int]]  # by what listens there
    invitations: list[Invitation] = field(default_factory=list)


async def start(config: Config, stack: AsyncExitStack, *, solo: bool = False) -> Running:
    """Starts a server, which stops when `stack` closes. A solo one has no key and no commands."""
    broker, folder = config.broker, config.folder
    if config.ssh_port is not None and os.name != "posix":
        raise StartError("this system cannot host ssh guests, who need Unix terminals", "no_ssh")
    stack.enter_context(machine.owning(folder))
    store = Store(open_database(folder / FILE, full_sync=config.sync == "full"))
    context: ssl.SSLContext | None = None
    fingerprint = None
    if not solo:
        from fdp_server.identity import tls_identity

        context, fingerprint = tls_identity(store)
    hub = Hub(config, store)
    sockets = _listen(config, stack)
    running = Running(hub, fingerprint, {k: s.getsockname()[:2] for k, s in sockets.items()})
    bound, port = running.listeners["tcp"]
    host = config.advertise or invitations.reachable_at(bound)
    tcp = Address("tcp", host, port, fingerprint=fingerprint)
    running.invitations.append(invitations.by_tui("tcp", tcp))
    if "ssh" in sockets:
        from fdp_server.doors.ssh.door import host_key, open_ssh

        ssh_key = host_key(store)  # before the journal's thread has the database

    # Stopping runs backwards: doors close, the hub says goodbye, and then the rest wind down.
    after_the_hub = await stack.enter_async_context(AsyncExitStack())
    hub.start()
    stack.push_async_callback(hub.stop)
    stack.callback((await open_tcp(hub, sockets["tcp"], context)).close)
    if "ssh" in sockets:
        homes, lang = folder / "guests", config.guest_lang
        acceptor, party = await open_ssh(hub, sockets["ssh"], ssh_key, homes, lang, host)
        stack.callback(acceptor.close)
        after_the_hub.push_async_callback(party.close)
        running.invitations.append(invitations.by_ssh(host, running.listeners["ssh"][1]))
    if broker and context and fingerprint:
        from fdp_server.doors.mqtt import MqttDoor

        name = broker.server or f"fdp-{fingerprint[:6]}"
        broker = replace(broker, server=name, fingerprint=fingerprint)
        after_the_hub.push_async_callback(MqttDoor(hub, broker, context).close)
        running.invitations.append(invitations.by_tui("mqtt", broker))
    if "metrics" in sockets:
        from fdp_server.metrics import open_metrics

        stack.callback((await open_metrics(hub, sockets["metrics"])).close)
    if control.AVAILABLE and not solo:
        commands = Commands(hub, folder / "guests", [each.line for each in running.invitations])
        try:
            stack.callback((await control.open_control(folder, commands.obey)).close)
        except OSError as error:  # some file systems hold no sockets
            log.warning("no_commands", {"why": error.strerror})
    return running


def _listen(config: Config, stack: AsyncExitStack) -> dict[str, socket.socket]:
    ports = {"tcp": config.port, "ssh": config.ssh_port, "metrics": config.metrics_port}
    flags = {"tcp": "--port", "ssh": "--ssh-port", "metrics": "--metrics-port"}
    return {
        door: stack.enter_context(machine.listen(config.host, port, flags[door]))
        for door, port in ports.items()
        if port is not None
    }


def run(config: Config, announce: Callable[[Running], None], *, child: bool, solo: bool) -> None:
    """Serves until a signal comes or, as a `child`, until standard input closes."""

    async def serve() -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()

        def ask_to_stop(*_: object) -> None:
            with suppress(RuntimeError):  # it has stopped already
                loop.call_soon_threadsafe(stop.set)

        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup
                signal.signal(number, ask_to_stop)
        if child:
            threading.Thread(target=_when_input_ends, args=[ask_to_stop], daemon=True).start()
        async with AsyncExitStack() as stack:
            running = await start(config, stack, solo=solo)
            announce(running)
            log.info("started", {"rooms": len(running.hub.core.lobby.rooms)})
            gc.freeze()
            await stop.wait()
        log.info("stopped")

    machine.allow_open_files(config.limits.connections + 1024)
    sys.setswitchinterval(0.001)  # a commit waits for the GIL, and every table waits for commits
    gc.set_threshold(20_000, 20, 100)  # play makes almost no cycles, and a full sweep is a stall
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(serve())


def _new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.SelectorEventLoop()  # the only kind that aiomqtt can use on Windows
    return uvloop.new_event_loop()


def _when_input_ends(call: Callable[[], None]) -> None:
    with suppress(OSError):
        while os.read(0, 4096):
            pass
    call()
