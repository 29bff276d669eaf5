"""The server under load."""

import asyncio
import random
from time import perf_counter

from benchmarks.crowd import Table, arrive, open_tables, play_all
from benchmarks.gauges import cpu_seconds, rss_mib, spread
from fdp.client import Client
from tests.mosquitto import Mosquitto
from tests.support import ServerProcess


async def load(folder):
    """Tables of four, each making a move every 2 s, with heartbeats; then a restart."""
    for count, tls in [(250, False), (2500, False), (2500, True)]:
        with ServerProcess(folder / f"{count}-{tls}") as server:
            pid, name = server.process.pid, f"{count * 4} players over {'TLS' if tls else 'TCP'}"
            idle = rss_mib(pid)
            tables = await open_tables(count, server.port, tls=tls, turn_seconds=60, public=True)
            await asyncio.gather(*(_advance(table) for table in tables))
            await play_all(tables, 4, interval=2)
            cpu = cpu_seconds(pid)
            trips = await play_all(tables, 30, interval=2)
            cpu = cpu_seconds(pid) - cpu
            cost = f"{cpu / len(trips) * 1e6:.0f} µs a move, {cpu / 30:.0%} of a core"
            yield (name, f"{spread(trips)}, {cost}")
            yield "  memory", f"{(rss_mib(pid) - idle) * 1024 / count:.0f} KiB a table"
            yield (
                "  list_rooms",
                spread([await t.players[0].ask(type="list_rooms") for t in tables[:200]]),
            )
            server.kill()
            for table in tables:
                table.close()
            yield "  restart after SIGKILL", f"{_seconds_to_start(server):.2f} s"


async def _advance(table):
    """So that the matches are at every stage, as on a server that has been up a while."""
    for _ in range(random.randrange(80)):
        await table.move()


def _seconds_to_start(server):
    began = perf_counter()
    server.start()
    return perf_counter() - began


async def ceiling(folder):
    """Where one process runs out: 2,500 tables that move faster and faster."""
    with ServerProcess(folder) as server:
        tables, pid = await open_tables(2500, server.port), server.process.pid
        await asyncio.gather(*(_advance(table) for table in tables))
        for interval in (1, 0.5, 0.33, 0.25):
            cpu, began = cpu_seconds(pid), perf_counter()
            trips = await play_all(tables, 10, interval)
            took = perf_counter() - began
            share = (cpu_seconds(pid) - cpu) / took
            yield (
                f"{len(trips) / took:.0f} moves a second",
                f"{spread(trips)}, {share:.0%} of a core",
            )
        for table in tables:
            table.close()


async def experts(folder):
    """A table of people, beside 20 tables whose experts never stop thinking."""
    with ServerProcess(folder) as server:
        busy = await open_tables(20, server.port, people=1, experts=3)
        table = await Table.open(server.port)
        thinking = asyncio.create_task(play_all(busy, 20))
        yield "a move beside 20 tables of experts", spread(await play_all([table], 20, 0.01))
        thinking.cancel()
        for each in [table, *busy]:
            each.close()


async def memory(folder):
    """Resident memory as matches end and connections come and go."""
    with ServerProcess(folder) as server:
        matches = connections = 0

        async def one_evening():
            table = await Table.open(server.port, tls=True, people=2, limit=3)
            while not table.matches:
                await table.move()
            for player in table.players:
                await player.ask(type="leave")
            table.close()
            for _ in range(8):
                (await arrive(server.port)).transport.close()

        for _ in range(4):
            for _ in range(25):
                await asyncio.gather(*(one_evening() for _ in range(20)))
                matches, connections = matches + 20, connections + 200
            yield (
                f"{matches} matches, {connections} connections",
                f"{rss_mib(server.process.pid):.1f} MiB",
            )


async def doors(folder):
    """A move's round trip through the client library, by TLS and through Mosquitto."""
    with (
        Mosquitto(folder) as broker,
        ServerProcess(folder / "data", "--mqtt", broker.url) as server,
    ):
        for name, address in [("TLS over TCP", server.address), ("MQTT", broker.url)]:
            async with Client(address, "Ana") as ana, Client(address, "Bia") as bia:
                yield name, spread(await _duel(ana, bia, 2000))


async def _duel(ana, bia, moves):
    await bia.join((await ana.create()).room.code)
    trips = []
    while len(trips) < moves:
        game = (
            await ana.until(lambda s: not s.game or s.game.to_act is not None or s.game.places)
        ).game
        if game is None or game.places:
            await ana.start()
            continue
        mover = (ana, bia)[game.to_act]
        seen = await mover.until(
            lambda s, g=game: (
                s.game and (s.game.match, s.game.turn) == (g.match, g.turn) and s.you.legal
            )
        )
        began = perf_counter()
        turn = (await mover.move(seen.you.legal[0])).game.turn
        trips.append(perf_counter() - began)
        await ana.until(lambda s, turn=turn: s.game.turn >= turn)
    return trips


async def brokered(folder):
    """Two servers behind one broker, with a table playing on each at once."""
    with (
        Mosquitto(folder) as broker,
        ServerProcess(folder / "a", "--mqtt", f"{broker.url}/a"),
        ServerProcess(folder / "b", "--mqtt", f"{broker.url}/b"),
    ):

        async def on(name):
            address = f"{broker.url}/{name}"
            async with Client(address, "Ana") as ana, Client(address, "Bia") as bia:
                return await _duel(ana, bia, 1000)

        for name, trips in zip("ab", await asyncio.gather(on("a"), on("b")), strict=True):
            yield f"server {name}", spread(trips)
