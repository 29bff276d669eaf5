import argparse
import gc
import tempfile
from pathlib import Path

import uvloop

from benchmarks import history, review, server, terminal
from fdp_server.machine import allow_open_files

ALL = [
    server.load,
    server.ceiling,
    server.experts,
    server.memory,
    server.doors,
    server.brokered,
    terminal.tui,
    terminal.guests,
    history.history,
    history.ratings,
    review.coach,
]
BY_NAME = {each.__name__: each for each in ALL}
USUAL = ["load", "tui"]


async def report(benchmark):
    print(f"{benchmark.__name__}: {benchmark.__doc__}")
    with tempfile.TemporaryDirectory() as folder:
        async for name, figure in benchmark(Path(folder)):
            print(f"  {name:<38}{figure}", flush=True)


parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument(
    "names", nargs="*", help=f"of {', '.join(BY_NAME)} (default: {' '.join(USUAL)})"
)
names = parser.parse_args().names or USUAL
if unknown := set(names) - set(BY_NAME):
    parser.error(f"no benchmark is called {unknown.pop()}")
allow_open_files(30_000)
gc.disable()  # a collection here would be counted as the server's delay
for name in names:
    uvloop.run(report(BY_NAME[name]))
    gc.collect()
