"""The deck, and how strong each card is in a round."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

Card = str
"""A rank and then a suit: `"AH"` is the ace of hearts."""

RANKS = "4567QJKA23"  # weakest first
SUITS = "DSHC"  # weakest first, for the manilhas and the `suit` rule on ties
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
HIDDEN = "?"

_FIXED_MANILHAS = ("7D", "AS", "7H", "4C")


def manilhas(vira: Card | None) -> tuple[Card, ...]:
    """The four manilhas, weakest first. With no vira they are the fixed ones."""
    if vira is None:
        return _FIXED_MANILHAS
    rank = RANKS[(RANKS.index(vira[0]) + 1) % len(RANKS)]
    return tuple(rank + suit for suit in SUITS)


@cache
def strengths(vira: Card | None) -> Mapping[Card, int]:
    """Each card's strength: 0 to 9 by rank, and 10 to 13 for the manilhas."""
    table = {card: RANKS.index(card[0]) for card in DECK}
    table.update({card: len(RANKS) + at for at, card in enumerate(manilhas(vira))})
    return MappingProxyType(table)
