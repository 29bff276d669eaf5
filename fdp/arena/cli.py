"""The `fdp-arena` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import closing, redirect_stdout
from itertools import cycle, islice

import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table
from rich.text import Text

from fdp.arena.entrants import BUILT_IN, ArenaError, load
from fdp.arena.house_rules import with_house_rules
from fdp.arena.matches import Contest
from fdp.arena.pool import play_sets
from fdp.arena.results import Results, summarise
from fdp.bots import STYLES
from fdp.flags import Parser
from fdp.game import PRESETS, new_match

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_intermixed_args(argv)
    try:
        contest = _contest(args)
        results = _run(contest, args.matches, args.jobs)
    except ArenaError as error:
        print(f"fdp-arena: {error}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("fdp-arena: stopped before the end, so there are no figures.", file=sys.stderr)
        return _INTERRUPTED
    if args.json:
        print(msgspec.json.format(msgspec.json.encode(results)).decode())
    else:
        Console().print(_table(results))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="fdp-arena",
        description="Plays seeded matches between bots, rotating the seats over the same deals.",
        epilog=f"A bot is one of {', '.join(BUILT_IN)}; a level with a style, as in medium:bold "
        f"({', '.join(STYLES)}); or your own subclass of fdp.bots.Bot, as module:Class.",
    )
    add = parser.add_argument
    add("bot", help="the bot to measure, which takes one seat")
    add("rivals", nargs="*", default=[], help="these fill the other seats (default: baseline)")
    add("-p", "--players", type=_count, help="seats at the table (default: 4, or one a bot)")
    add("-n", "--matches", type=_count, default=1000, help="rounded up to whole rotations (1000)")
    add("--preset", choices=PRESETS, type=str.lower, default="fdp", help="the game (default: fdp)")
    add("--rule", action="append", default=[], metavar="NAME=VALUE", help="as in ties=cancel")
    add("--seed", type=int, default=0, help="the same seed plays the same matches (default: 0)")
    add("-j", "--jobs", type=_count, default=os.cpu_count() or 1, help="default: one a core")
    add("--json", action="store_true", help="print JSON in place of the table")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _contest(args: argparse.Namespace) -> Contest:
    rules = with_house_rules(PRESETS[args.preset], args.rule)
    rivals = args.rivals or ["baseline"]
    players = args.players or max(4, 1 + len(rivals))
    try:
        new_match(rules, players)
    except ValueError as error:
        raise ArenaError(str(error)) from error
    if len(rivals) >= players:
        raise ArenaError(f"{1 + len(rivals)} bots do not fit in {players} seats")
    lineup = (args.bot, *islice(cycle(rivals), players - 1))
    with redirect_stdout(sys.stderr):
        for name in lineup:
            load(name)
    return Contest(rules, lineup, args.seed)


def _run(contest: Contest, matches: int, jobs: int) -> Results:
    players = len(contest.lineup)
    count = -(-matches // players)
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    sets = []
    with bar, closing(play_sets(contest, count, jobs)) as played:
        task = bar.add_task("Matches", total=count * players)
        for tallies in played:
            sets.append(tallies)
            bar.advance(task, players)
    return summarise(contest, sets)


def _table(results: Results) -> Table:
    headings = ("Seats", "Wins", "95%\ninterval", "Penalty\na round", "Exact\nbids")
    table = Table(
        Column("Bot", overflow="fold"),
        *(Column(each, justify="right") for each in (*headings, "Mean\nms", "p99\nms")),
        title=f"{results.matches} matches, {results.players} players, seed {results.seed}",
        title_justify="left",
        box=None,
        pad_edge=False,
    )
    for row in results.standings:
        low, high = row.win_interval
        table.add_row(
            Text(row.bot),
            str(row.seats),
            f"{row.win_rate:.1%}",
            f"{100 * low:.1f}-{high:.1%}",
            f"{row.penalty_per_round:.3f}",
            f"{row.exact_bids:.1%}",
            f"{row.mean_ms:.2f}",
            f"{row.p99_ms:.2f}",
        )
    return table
