"""Spreads the sets of deals over processes. The result does not depend on how many."""

import multiprocessing
import signal
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from fdp.arena.entrants import ArenaError
from fdp.arena.matches import Contest, Tally, play_set


def play_sets(contest: Contest, sets: int, jobs: int) -> Generator[list[Tally], None, None]:
    """Yields each set's tallies in order. One job runs here, where a debugger can reach it."""
    play = partial(play_set, contest)
    if min(jobs, sets) == 1:
        yield from map(play, range(sets))
        return
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(min(jobs, sets), context) as pool:
        try:
            # Workers inherit this, so a Ctrl+C cannot catch them half started.
            on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                pending = [pool.submit(play, number) for number in range(min(jobs, sets))]
            finally:
                signal.signal(signal.SIGINT, on_interrupt)
            for number in range(len(pending), sets):
                pending.append(pool.submit(play, number))
                if len(pending) > 8 * jobs:
                    yield pending.pop(0).result()
            for future in pending:
                yield future.result()
        except BrokenProcessPool as error:
            names = " or ".join(dict.fromkeys(contest.lineup))
            raise ArenaError(f"a process died while it was running {names}") from error
        finally:  # a bot may be stuck in a loop, so do not wait for it
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
