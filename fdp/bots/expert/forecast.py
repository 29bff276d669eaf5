"""What a search returns: how the round ends after each choice, over many imagined deals."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fdp.bots.expert.tricks import Real, Small

Goal = Callable[[Small], Real]
"""How much each ending is worth, given the penalties as [seat in bidding order, ...]."""


class Forecast(NamedTuple):
    penalties: Small  # [seat in bidding order, choice, deal]
    weights: Real  # [choice, deal], or one row for all; a row adds up to 1


def penalties(short: Small, *, flat: bool) -> Small:
    """The points for being this many tricks short of a bid, or over it."""
    misses = np.abs(short)
    return np.minimum(misses, 1) if flat else misses
