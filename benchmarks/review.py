"""How long a player waits for the coach."""

import statistics
from random import Random
from time import perf_counter

from benchmarks.matches import play
from fdp.bots.coach import review
from fdp.game import PRESETS


async def coach(_):
    """The review of a player who slips in a tenth of their choices, in 30 matches of each kind."""
    for preset, players in [("fdp", 2), ("fdp", 4), ("4dinha", 6)]:
        rules, times = PRESETS[preset], []
        for seed in range(30):
            _, actions = play(rules, Random(seed), [0.1] * players)
            began = perf_counter()
            review(rules, players, actions, 0)
            times.append(perf_counter() - began)
        yield (
            f"{preset}, {players} players",
            f"median {statistics.median(times):.1f} s, at worst {max(times):.1f} s",
        )
