"""A sound player's rules of thumb, as plain arithmetic.

`medium` runs these on floats. The expert runs the same lines on numpy arrays, for thousands of
imagined deals at once, so nothing here may branch on a `Number`.
"""

from math import e
from typing import Any, NamedTuple

Number = Any  # a float, or an array of them


class Weights(NamedTuple):
    """A card that beats one rival with chance q takes a trick with chance q ** contest."""

    bid_contest: float  # the log of the contest against a single rival
    bid_crowd: float  # how it grows with the number of rivals
    bid_hunger: float  # ...with the tricks that they want
    bid_size: float  # ...and with the size of the hand
    bid_lean: float  # tricks added to the estimate
    play_contest: float
    play_crowd: float
    play_hunger: float
    play_lean: float
    split_ties: float  # its change when somebody takes a tied trick
    hungry: float  # the contest for this trick from each later seat that wants one
    sated: float  # ...and from each that does not
    doubt: float  # the weight of the variance in the rest of the hand
    shed: float  # the wish to be rid of strong cards
    spite: float  # the wish to take a trick from one who wants it, and leave it to one who does not


WEIGHTS = Weights(
    bid_contest=0.0,
    bid_crowd=0.9,
    bid_hunger=0.5,
    bid_size=0.0,
    bid_lean=0.0,
    play_contest=0.0,
    play_crowd=0.9,
    play_hunger=0.5,
    play_lean=0.0,
    split_ties=-0.1,
    hungry=1.5,
    sated=0.4,
    doubt=0.5,
    shed=0.02,
    spite=0.05,
)


def hunger(wanted: Number, left: int, rivals: int) -> Number:
    """How far the tricks that the rivals want exceed their even share of those left."""
    return wanted / left - rivals / (rivals + 1)


def bid_contest(w: Weights, rivals: int, size: int, hunger: Number, split: bool) -> Number:
    log = w.bid_contest + w.bid_size / size + w.split_ties * split + w.bid_hunger * hunger
    return rivals**w.bid_crowd * e**log


def play_contest(w: Weights, rivals: int, hunger: Number, split: bool) -> Number:
    log = w.play_contest + w.split_ties * split + w.play_hunger * hunger
    return rivals**w.play_crowd * e**log


def trick_contest(w: Weights, later: Number, hungry: Number) -> Number:
    """The contest for this trick from the `later` seats, of which `hungry` want one."""
    return w.sated * later + (w.hungry - w.sated) * hungry


def card_cost(
    w: Weights, need: Number, takes: Number, rest: Number, variance: Number, standing: Number
) -> Number:
    """Roughly the miss to expect after playing a card that `takes` this trick with that chance.

    `rest` and `variance` describe the tricks that the other cards in the hand will take.
    """
    short = need - w.play_lean - rest
    spread = abs(w.doubt * variance) + 0.01
    if_lost = (short * short + spread) ** 0.5
    short = short - 1
    if_taken = (short * short + spread) ** 0.5
    return if_lost + takes * (if_taken - if_lost) - w.shed * standing


def blind_estimate(chance: Number, claims: Number, trust: Number) -> Number:
    """An earlier seat that claims a blind round has seen one's card, and thinks it weak."""
    return chance - trust * claims
