"""A sound player's rules of thumb, as plain arithmetic.

`medium` runs these on floats. The expert runs the same lines on numpy arrays, for thousands of
imagined deals at once, so nothing here may branch on a `Number`.
"""

from math import exp
from typing import Any, NamedTuple

Number = Any  # a float, or an array of them


class Weights(NamedTuple):
    """A card whose standing is q beats one unseen card with that chance, and takes a trick with
    about the chance q ** contest."""

    bid_contest: Number  # the contest against a single rival
    bid_crowd: Number  # how it grows with the number of rivals
    bid_hunger: Number  # ...with the tricks that they want
    bid_size: Number  # ...and with the size of the hand
    bid_lean: Number  # tricks added to the estimate
    play_contest: Number
    play_crowd: Number
    play_hunger: Number
    play_lean: Number
    split_ties: Number  # its change when somebody takes a tied trick
    hungry: Number  # the contest for this trick from each later seat that wants one
    sated: Number  # ...and from each that does not
    doubt: Number  # the weight of the variance in the rest of the hand
    shed: Number  # the wish to be rid of strong cards
    spite: Number  # the wish to take a trick from one who wants it, or leave it to one who doesn't


# Made by tools/fit_medium.py.
WEIGHTS = Weights(
    bid_contest=2.296,
    bid_crowd=1.016,
    bid_hunger=0.629,
    bid_size=-1.099,
    bid_lean=-0.085,
    play_contest=1.32,
    play_crowd=1.078,
    play_hunger=-0.079,
    play_lean=0.127,
    split_ties=0.048,
    hungry=1.024,
    sated=0.846,
    doubt=1.185,
    shed=-0.157,
    spite=-0.036,
)
BLIND_TRUST = 0.4


def hunger(wanted: Number, left: int, rivals: int) -> Number:
    """How far the tricks that the rivals want exceed their even share of those left."""
    return wanted / left - rivals / (rivals + 1)


def chance(standing: Number, contest: Number) -> Number:
    """Close to `standing ** contest`, which numpy is ten times slower to work out."""
    root = standing / (standing + (1 - standing) * (contest * 0.5))
    return root * root


def bid_contest(w: Weights, rivals: int, size: int, hunger: Number, split: bool) -> Number:
    even = rivals**w.bid_crowd * exp(w.bid_size / size + w.split_ties * split)
    return even * w.bid_contest * (1 + w.bid_hunger * hunger) ** 2


def play_contest(w: Weights, rivals: int, hunger: Number, split: bool) -> Number:
    even = rivals**w.play_crowd * exp(w.split_ties * split) * w.play_contest
    return even * (1 + w.play_hunger * hunger) ** 2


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
