"""The bot in the docs: as listed, in the arena, and at a real server."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

from examples import my_bot
from fdp.bots import make_bot
from fdp.client import Client
from tests.support import serving

ROOT = Path(__file__).parents[2]


def test_the_docs_list_the_file():
    listing = (ROOT / "examples/my_bot.py").read_text(encoding="utf-8")
    assert f"```python\n{listing}```" in (ROOT / "docs/bots.md").read_text(encoding="utf-8")


def test_the_arena_finds_it_in_the_current_folder():
    # -P leaves the current folder off the path, as the installed script does.
    arena = [sys.executable, "-P", "-c", "from fdp.arena.cli import main; main()"]
    flags = ["my_bot:MyBot", "--preset", "4dinha", "-n", "8", "-j2", "--json"]
    done = subprocess.run([*arena, *flags], cwd=ROOT / "examples", capture_output=True, check=True)
    assert json.loads(done.stdout)["standings"][0]["bot"] == "my_bot:MyBot"


async def test_it_plays_a_match_at_a_real_server(tmp_path):
    async with serving(tmp_path) as server, Client(server.address, name="Host") as host:
        room = await host.create()
        example = asyncio.create_task(my_bot.main(server.address, room.room.code))
        await host.until(lambda snapshot: len(snapshot.room.seats) == 2)
        await host.start()
        final = await host.play_match(make_bot("expert"))
        await example
    assert final.game.phase == "over"
    assert not final.game.stopped
