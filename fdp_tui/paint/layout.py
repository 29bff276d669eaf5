"""Where everything goes on a table of a given size."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from fdp_tui.paint.canvas import Align, Box
from fdp_tui.paint.cards import LARGE, MEDIUM, SMALL, Size

# These leave one row of the terminal to the keys.
FULL, SMALLEST = Size(80, 23), Size(40, 15)
_SIDE_PANEL_FROM = 112
_WORDS_ROWS = 3  # under the hand: the bids, the prompt and the log


class Spot(NamedTuple):
    plate: Box
    align: Align
    card: Box  # where this seat's card lies on the felt


@dataclass(frozen=True)
class Layout:
    zone: Box  # the felt with the plates around it
    felt: Box
    centre: Box
    card: Size
    hand: Box
    hand_card: Size
    words: Box
    side: Box | None
    spots: tuple[Spot, ...]  # clockwise from the viewer, at the bottom


@lru_cache(maxsize=8)
def lay_out(width: int, height: int, seats: int, *, duel: bool) -> Layout:
    """`duel` clears the top of the felt for the rival's three cards in Índiozinho."""
    side_width = 0 if width < _SIDE_PANEL_FROM else min(46, 30 + (width - _SIDE_PANEL_FROM) // 4)
    side = Box(width - side_width, 1, side_width, height - 1) if side_width else None
    width -= side_width + bool(side)
    card = LARGE if height >= 43 and width >= 104 else SMALL
    card = MEDIUM if card == SMALL and height >= 31 and width >= 86 else card
    room = height - 1 - _WORDS_ROWS - (3 * card.height + 6)
    hand_card = next(size for size in (LARGE, MEDIUM, SMALL) if size.height < room)
    spare = room - hand_card.height - 1
    stretch = min(spare // 2 * 2, 2 if spare < 7 else 4)
    gap = min(1, (spare - stretch) // 2)
    top = 1 + max(gap, (spare - stretch - 4) // 2)
    zone = Box(0, top, width, 3 * card.height + 6 + stretch)
    plate_width = 20 if width < 100 else 24
    felt_width = min(width - 2 * plate_width - 2, 4 * (zone.height - 4))
    felt = Box((width - felt_width) // 2, zone.y + 2, felt_width, zone.height - 4)
    hand = Box(1, zone.bottom + gap, width - 2, hand_card.height + 1)
    words = Box(1, hand.bottom, width - 2, height - hand.bottom)
    beside = card.width - 2 if (seats - 1) // 2 == 2 else 2  # how far in the nearest cards lie
    inner = felt.width - 2 * (beside + card.width + 1)
    centre = Box(felt.middle - inner // 2, felt.y + felt.height // 2 - 1, inner, 3)
    spots = _spots(felt, card, plate_width, seats)
    if duel:
        y = felt.bottom - 1 - card.height - stretch // 2
        own = Box(felt.x + 4, y, *card)
        rival = Box(felt.right - 4 - card.width, y, *card)
        spots = (spots[0]._replace(card=own), spots[1]._replace(card=rival))
        centre = Box(own.right + 1, y + card.height // 2 - 1, rival.x - own.right - 2, 3)
    return Layout(zone, felt, centre, card, hand, hand_card, words, side, spots)


def _spots(felt: Box, card: Size, plate_width: int, seats: int) -> tuple[Spot, ...]:
    per_side, has_top = divmod(seats - 1, 2)
    margin = 1 + (felt.height - 2 - 3 * card.height) // 4
    high, low = felt.y + margin, felt.bottom - margin - card.height
    level = (high + low) // 2
    inset = min(card.width + 3, (felt.width - 3 * card.width) // 2 - 3)
    step = (card.height + 1) // 2
    rows = {  # from the bottom up: how far in from the rail, and how high
        0: [],
        1: [(2, level)],
        2: [(card.width - 2, level + step), (card.width - 2, level - step)],
        3: [(inset, low), (2, level), (inset, high)],
    }[per_side]

    def end(plate_y: int, card_y: int) -> Spot:
        plate = Box(felt.middle - plate_width // 2, plate_y, plate_width, 2)
        return Spot(plate, "centre", Box(felt.middle - card.width // 2, card_y, *card))

    def flank(left: bool, away: int, y: int) -> Spot:
        x = felt.x - 1 - plate_width if left else felt.right + 1
        card_x = felt.x + away if left else felt.right - away - card.width
        plate = Box(x, y + card.height // 2, plate_width, 2)
        return Spot(plate, "right" if left else "left", Box(card_x, y, *card))

    return (
        end(felt.bottom, low),
        *(flank(True, *row) for row in rows),
        *[end(felt.y - 2, high)] * has_top,
        *(flank(False, *row) for row in reversed(rows)),
    )
