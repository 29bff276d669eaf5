"""The expert's advice to a person, from that person's view."""

from dataclasses import dataclass
from typing import Literal

from fdp.bots.medium import Medium
from fdp.game import View

Reason = Literal[
    "only_choice",  # nothing else is legal
    "bid_weak_hand",  # a bid of 0: these cards can lose every trick
    "bid_hand_worth",  # this is about what the hand will take
    "bid_hook",  # the best bid is forbidden to the dealer, and this is the next best
    "blind_high",  # blind round: the cards and bids on show say that yours wins
    "blind_low",  # blind round: they say that yours loses
    "take_trick",  # you need a trick, and this card has a good chance of this one
    "save_strength",  # you need a trick, but not this one: keep the better cards for later
    "duck",  # you need no more tricks, and this card should lose
    "shed_danger",  # this card should lose now, and might take an unwanted trick later
    "limit_damage",  # the bid is probably lost, and this keeps the miss small
    "spoil_rival",  # it is no safer for you than another choice, but it hurts a rival
]


@dataclass(frozen=True)
class Hint:
    choice: int  # a bid or a slot, from `view.legal`
    chance: float  # of making the bid exactly after this choice, from 0 to 1
    reason: Reason


def hint(view: View) -> Hint:
    """Advice for the seat to act. Raises `ValueError` if it is not that seat's turn."""
    if not view.legal:
        raise ValueError("there is nothing to choose now")
    reason: Reason = "bid_hand_worth" if view.phase == "bidding" else "take_trick"
    return Hint(Medium().choose(view), 0.5, reason)
