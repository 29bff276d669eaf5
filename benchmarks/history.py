"""A database that has seen many matches, and how soon ratings tell the truth."""

import asyncio
import statistics
from random import Random
from time import perf_counter

from benchmarks.crowd import Table
from benchmarks.gauges import spread
from benchmarks.matches import play
from fdp.client import Client
from fdp.protocol import messages, requests
from fdp.protocol.snapshot import RatingChange
from fdp.replay import Player, Replay
from fdp_server.core.queue import SETTINGS, TABLE
from fdp_server.core.ratings import rate
from fdp_server.core.records import DropJournal, Entry, FinishMatch, Rated, Skill
from fdp_server.storage.database import FILE, open_database
from fdp_server.storage.store import Store
from tests.support import ServerProcess


def _fill(folder, numbers, regular):
    """Stores ranked matches among 20,000 players, with `regular` in every tenth."""
    random, store = Random(numbers.start), Store(open_database(folder / FILE))
    played = [play(SETTINGS, random, [0] * TABLE) for _ in range(20)]
    for number in numbers:
        (state, actions), match = random.choice(played), f"{number:016x}"
        players = [f"{each:024}" for each in random.sample(range(20_000), TABLE)]
        players[0] = players[0] if number % 10 else regular
        seats = tuple(Player(player, "Someone", False) for player in players)
        replay = Replay(
            match=match, finished=2**32, ranked=True, settings=SETTINGS, seats=seats, actions=()
        )
        rated = [Rated(RatingChange(0, 0, False), random.gauss(0, 1), 0.99) for _ in seats]
        store.commit(
            [Entry(match, at, action) for at, action in enumerate(actions)],
            [FinishMatch(replay, state, None, [], rated), DropJournal(match)],
        )
    store.db.close()


async def history(folder):
    """Start-up, and the lookups, as the finished matches grow."""
    with ServerProcess(folder) as server:
        async with Client(server.address, "Ana", secret=b"s" * 32) as ana:
            regular = ana.player
    for before, count in [(0, 1000), (1000, 10_000), (10_000, 100_000)]:
        _fill(folder, range(before, count), regular)
        starts = []
        for _ in range(5):
            began = perf_counter()
            with server:
                starts.append(perf_counter() - began)
        size = (folder / FILE).stat().st_size / 2**20
        yield f"{count} matches", f"starts in {statistics.median(starts):.2f} s, {size:.0f} MiB"
        with server:
            async for figure in _lookups(server):
                yield figure


async def _lookups(server):
    table = await Table.open(server.port)
    playing = asyncio.create_task(table.play(perf_counter() + 4, 0.005))
    for request, answer in [
        (requests.Leaderboard(), messages.Leaderboard),
        (requests.History(), messages.History),
    ]:
        trips = []
        for _ in range(5):  # a connection may ask only so much
            async with Client(server.address, "Ana", secret=b"s" * 32) as ana:
                for _ in range(40):
                    began = perf_counter()
                    await ana.request(request, answer)
                    trips.append(perf_counter() - began)
        yield f"  {answer.__name__.lower()}", spread(trips)
    yield "  a move meanwhile", spread(await playing)
    table.close()


async def ratings(_):
    """Leagues of 24 players of known strength, who slip in 0 to 46% of their choices."""
    marks, size = (5, 10, 20, 40, 80), 24
    in_order = {mark: [] for mark in marks}
    for seed in range(10):
        random, skills = Random(seed), [Skill()] * size
        for played in range(1, marks[-1] + 1):
            drawn = random.sample(range(size), size)
            for players in (drawn[at : at + TABLE] for at in range(0, size, TABLE)):
                state, _ = play(SETTINGS, random, [0.02 * player for player in players])
                for player, skill in zip(
                    players, rate([skills[p] for p in players], state.places), strict=True
                ):
                    skills[player] = skill
            if played in marks:
                pairs = [(a, b) for a in range(size) for b in range(a + 1, size)]
                right = {pair: skills[pair[0]].mu > skills[pair[1]].mu for pair in pairs}
                apart = [ok for (a, b), ok in right.items() if b - a >= 10]
                in_order[played].append((statistics.mean(right.values()), statistics.mean(apart)))
    for mark, leagues in in_order.items():
        every, apart = map(statistics.mean, zip(*leagues, strict=True))
        yield (
            f"after {mark} matches each",
            f"{every:.0%} of pairs in order; {apart:.0%} of those 20 points apart",
        )
