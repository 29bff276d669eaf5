"""Kills a real server in the middle of play, again and again: `python -m tests.sigkill 200`."""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from random import Random

import msgpack

from fdp.bots import make_bot
from fdp.client import Client, FdpError
from fdp.protocol.frames import encode
from fdp.protocol.messages import Snapshot, Welcome
from tests.simulator.checks import Witness, require
from tests.support import ServerProcess, eventually

TABLES = 4


async def survive_kills(folder, kills):
    """Returns how many matches were finished and how many snapshots were checked."""
    witness, random, faults = Witness(), Random(0), []
    snapshots, killing = 0, True

    def watched(name):
        newest = None

        def on_event(event):
            nonlocal snapshots, newest
            try:
                if isinstance(event, Welcome):
                    require(event.room or not newest, "a room was lost")
                elif isinstance(event, Snapshot) and (game := event.game):
                    snapshots += 1
                    if newest and newest.match == game.match:
                        require(game.turn >= newest.turn, "a shown move was lost")
                    newest = game
                    witness.saw(client.player, msgpack.unpackb(encode(event)), None)
            except AssertionError as fault:
                faults.append(fault)

        client = Client(server.address, name, on_event=on_event)
        return client

    async def play(client):
        bot = make_bot("easy")
        while True:
            seen = await client.until(lambda s: s.you.legal or s.room.status != "playing")
            if not seen.you.legal and not killing:
                return
            with suppress(FdpError):
                if seen.you.legal:
                    await client.move(bot.choose(client.view), seen)
                else:
                    await client.start()

    async with AsyncExitStack() as stack:
        server = stack.enter_context(ServerProcess(folder))
        clients = [await stack.enter_async_context(watched(f"p{at}")) for at in range(TABLES)]
        for at, client in enumerate(clients):
            await client.create(rules=("fdp", "4dinha")[at % 2], limit=3)
            for _ in range(1 + at):
                await client.add_bot("easy")
        playing = asyncio.gather(*map(play, clients))
        for _ in range(kills):
            await eventually(lambda: all(client.connected for client in clients))
            enough = snapshots + random.randint(1, 300)
            await eventually(lambda enough=enough: snapshots >= enough)
            server.kill()
            await eventually(lambda: not any(client.connected for client in clients))
            await asyncio.to_thread(server.start)
        killing = False
        await playing
    require(not faults, faults[:1])
    with closing(sqlite3.connect(folder / "fdp.db")) as db:
        require(db.execute("PRAGMA integrity_check").fetchone() == ("ok",), "a damaged database")
        shown, finished = len(witness.shown), witness.check_archive(db)
    require(finished >= shown, "a match was lost")
    return finished, snapshots


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        count = int(sys.argv[1])
        matches, checked = asyncio.run(survive_kills(Path(scratch), count))
    print(f"{count} kills, {matches} matches, {checked} snapshots checked: nothing was lost")
