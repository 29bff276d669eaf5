"""Draws docs/table.svg, the README's picture, from the real table: `python -m tools.picture`.

Textual's own export leans on a web font, which a README's image may not load. This one draws
blocks and lines as shapes, so it looks the same with any monospaced font.
"""

import asyncio
import os
import tempfile
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

from tests.tui.driving import playing, showing, strips_of
from tests.tui.gallery import at_table

PICTURE = Path(__file__).parent.parent / "docs" / "table.svg"
COLUMNS, ROWS = 124, 38
WIDE, HIGH, MARGIN = 9, 18, 12

# Paths from the middle of a cell, and how thick they are.
ARMS = {"l": "h-4.5", "r": "h4.5", "u": "v-9", "d": "v9"}
CORNERS = ("rd", "ld", "ru", "lu", "lr", "ud")
LINES = {
    char: (arms, thickness)
    for chars, thickness in (("╭╮╰╯─│", 1), ("┌┐└┘─│", 1), ("┏┓┗┛━┃", 2.5), ("╔╗╚╝═║", 3.5))
    for char, arms in zip(chars, CORNERS, strict=True)
}
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 0.5)}


def shapes(text: str, x: int, y: int, ink: str, bold: bool) -> Iterator[str]:
    for char, run in groupby(text):
        count = len(list(run))
        places = [x + at * WIDE + WIDE / 2 for at in range(count)]
        if char in BLOCKS:
            top, tall = (share * HIGH for share in BLOCKS[char])
            yield f'<path d="M{x} {y + top}h{count * WIDE}v{tall}H{x}z" fill="{ink}"/>'
        elif char in LINES:
            arms, thickness = LINES[char]
            path = "".join(f"M{at} {y + HIGH / 2}{ARMS[arm]}" for at in places for arm in arms)
            yield f'<path d="{path}" stroke="{ink}" stroke-width="{thickness}"/>'
        elif char != " ":
            weight = ' font-weight="bold"' * bold
            for at in places:
                yield f'<text x="{at}" y="{y + 14}" fill="{ink}"{weight}>{escape(char)}</text>'
        x += count * WIDE


async def draw(home: Path) -> str:
    trip = showing(lambda: at_table("playing", ms_left=21_900))
    async with playing(home, trip, size=(COLUMNS, ROWS)) as player:
        await player.press("end")
        await player.settles()
        rows, page = strips_of(player.app), player.app.palette.colours["page"]
    papers, inks = [], []
    for row, strip in enumerate(rows):
        x, y = 0, row * HIGH
        for text, style, _ in strip.simplify():
            ink, paper = (each.get_truecolor().hex for each in (style.color, style.bgcolor))
            if paper != page:
                papers.append(f'<path d="M{x} {y}h{len(text) * WIDE}v{HIGH}H{x}z" fill="{paper}"/>')
            inks += shapes(text, x, y, ink, bool(style.bold))
            x += len(text) * WIDE
    box = f"{-MARGIN} {-MARGIN} {COLUMNS * WIDE + 2 * MARGIN} {ROWS * HIGH + 2 * MARGIN}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" shape-rendering="crispEdges"'
        ' font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15"'
        ' text-anchor="middle" stroke-linecap="square">\n'
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="100%" height="100%" rx="10" fill="{page}"/>\n'
        + "".join(papers + inks)
        + "\n</svg>\n"
    )


if __name__ == "__main__":
    os.environ["COLORTERM"] = "truecolor"
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as folder:
        PICTURE.write_text(asyncio.run(draw(Path(folder))), "utf-8")
