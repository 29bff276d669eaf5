"""A grid of cells, each with a character, an ink and a paper, and the places that take a click."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rich.cells import get_character_cell_size as _cell_size

from fdp.text import clean

Span = tuple[str, str]
"""A text and its look: `"accent"`, `"bad bold"` or `"H on face"`, in the palette's names."""
Spans = Sequence[Span]
Align = Literal["left", "centre", "right"]

# Terminals disagree on how wide these make an emoji, which would shift the rest of the row.
_JOINERS = dict.fromkeys((0x200D, 0xFE0F))


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


@lru_cache(maxsize=2048)
def cells(text: str) -> tuple[str, ...]:
    """`text` a column at a time. The second column of a wide character is empty."""
    row: list[str] = []
    for char in clean(text).translate(_JOINERS):
        if size := _cell_size(char):
            row += [char, ""][:size]
        elif row:
            row[-1 if row[-1] else -2] += char
    return tuple(row)


def width_of(text: str | Spans) -> int:
    return len(cells(text)) if isinstance(text, str) else sum(len(cells(s)) for s, _ in text)


def shorten(text: str, width: int) -> str:
    row = cells(text)
    if len(row) <= width:
        return "".join(row)
    end = width - 1 if width > 0 and row[width - 1] else width - 2
    return "".join(row[: max(0, end)]) + "…" * (width > 0)


def pad(text: str, width: int, align: Align = "left") -> str:
    text = shorten(text, width)
    spare = width - width_of(text)
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    return " " * before + text + " " * (spare - before)


def wrap(text: str, width: int) -> list[str]:
    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}" if lines[-1] else word
        if width_of(joined) <= width:
            lines[-1] = joined
            continue
        if not lines[-1]:
            lines.pop()
        row = cells(word)
        while len(row) > width > 1:
            cut = width if row[width] else width - 1
            lines.append("".join(row[:cut]))
            row = row[cut:]
        lines.append("".join(row))
    return lines


class Canvas:
    def __init__(self, width: int, height: int, paper: str = "page") -> None:
        self.width, self.height = width, height
        self.chars = [[" "] * width for _ in range(height)]
        self.inks = [["text"] * width for _ in range(height)]
        self.papers = [[paper] * width for _ in range(height)]
        self.targets: list[tuple[Box, object]] = []

    def put(self, x: int, y: int, text: str, look: str = "text") -> int:
        """Writes over what is there, keeping its paper unless `look` names one."""
        row = cells(text)
        start, end = max(x, 0), min(x + len(row), self.width)
        if 0 <= y < self.height and start < end:
            chars = self.chars[y]
            if start and not chars[start]:  # half of a wide character is nothing to show
                chars[start - 1] = " "
            if end < self.width and not chars[end]:
                chars[end] = " "
            chars[start:end] = row[start - x : end - x]
            chars[start] = chars[start] or " "
            if end - x < len(row) and not row[end - x]:
                chars[end - 1] = " "
            ink, _, paper = look.partition(" on ")
            self.inks[y][start:end] = [ink] * (end - start)
            if paper:
                self.papers[y][start:end] = [paper] * (end - start)
        return x + len(row)

    def line(self, box: Box, spans: Spans, align: Align = "left") -> None:
        """Writes the first row of `box`, shortening what does not fit."""
        spare = max(0, box.width - width_of(spans))
        x = box.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        for text, look in spans:
            if x < box.right:
                x = self.put(x, box.y, shorten(text, box.right - x), look)

    def lines(self, box: Box, rows: Sequence[Spans], align: Align = "left") -> None:
        for at, spans in enumerate(rows[: max(0, box.height)]):
            self.line(Box(box.x, box.y + at, box.width), spans, align)

    def fill(self, box: Box, paper: str) -> None:
        for y in range(box.y, box.bottom):
            self.put(box.x, y, " " * box.width, f"text on {paper}")

    def frame(self, box: Box, look: str, title: str = "", edges: str = "╭─╮│╰╯") -> None:
        top_left, across, top_right, side, bottom_left, bottom_right = tuple(edges)
        self.put(box.x, box.y, top_left + across * (box.width - 2) + top_right, look)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, side, look)
            self.put(box.right - 1, y, side, look)
        self.put(box.x, box.bottom - 1, bottom_left + across * (box.width - 2) + bottom_right, look)
        if title:
            heading = [(f" {title} ", f"{look} bold")]
            self.line(Box(box.x + 2, box.y, box.width - 4), heading, "centre")

    def target(self, box: Box, meaning: object) -> None:
        self.targets.append((box, meaning))

    def meaning_at(self, x: int, y: int) -> object:
        inside = (
            m for b, m in reversed(self.targets) if b.x <= x < b.right and b.y <= y < b.bottom
        )
        return next(inside, None)

    def text(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.chars)
