"""`/metrics` for Prometheus and `/health`, served from the event loop whose health they show."""

import asyncio
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from fdp_server.hub import Hub

_MOST_SCRAPERS, _PATIENCE_SECONDS = 16, 5


class _Figures(Collector):
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def collect(self) -> Iterator[Metric]:
        hub, core = self._hub, self._hub.core
        yield GaugeMetricFamily("fdp_connections", "Open connections", len(core.gate.connections))
        yield GaugeMetricFamily("fdp_players", "Players connected", len(core.gate.online))
        yield GaugeMetricFamily("fdp_set_aside", "Faulty rooms", len(core.lobby.set_aside))
        yield GaugeMetricFamily("fdp_storage_failing", "1 while commits fail", core.outbox.stalled)
        yield CounterMetricFamily("fdp_moves", "Bids and cards", core.referee.moves)
        yield CounterMetricFamily("fdp_matches", "Matches finished", core.referee.finished)
        yield CounterMetricFamily("fdp_commits", "Batches committed", hub.commits)
        yield CounterMetricFamily("fdp_failed_commits", "Failed or slow", hub.failed_commits)
        rooms = GaugeMetricFamily("fdp_rooms", "Open rooms", labels=["status"])
        by_status: Counter[str] = Counter(room.status for room in core.lobby.rooms.values())
        for status in ("waiting", "playing", "finished"):
            rooms.add_metric([status], by_status[status])
        yield rooms
        refusals = CounterMetricFamily("fdp_refusals", "Requests refused", labels=["code"])
        for code, count in core.refusals.items():
            refusals.add_metric([code], count)
        yield refusals


async def open_metrics(hub: Hub, listener: socket.socket) -> asyncio.Server:
    registry, places = CollectorRegistry(), asyncio.Semaphore(_MOST_SCRAPERS)
    registry.register(_Figures(hub))
    ProcessCollector(registry=registry)

    def page(path: bytes) -> tuple[str, bytes]:
        if path == b"/metrics":
            return "200 OK", generate_latest(registry)
        if path != b"/health":
            return "404 Not Found", b"try /metrics or /health\n"
        if hub.core.outbox.stalled:
            return "503 Service Unavailable", b"storage is failing\n"
        return "200 OK", b"ok\n"

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        failures = (OSError, EOFError, ValueError, asyncio.LimitOverrunError)
        with closing(writer), suppress(*failures):
            if places.locked():
                return
            async with places, asyncio.timeout(_PATIENCE_SECONDS):
                method, target, *_ = (await reader.readuntil(b"\r\n\r\n")).split()
                status, body = page(target.partition(b"?")[0])
                writer.write(
                    f"HTTP/1.0 {status}\r\nContent-Length: {len(body)}\r\n"
                    "Content-Type: text/plain; version=0.0.4; charset=utf-8\r\n\r\n".encode()
                    + (b"" if method == b"HEAD" else body)
                )
                await writer.drain()

    return await asyncio.start_server(serve, sock=listener)
