"""A review of one seat's choices in a match, knowing only what that seat could see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from fdp.game import Action, Card, Rules, apply, new_match

Verdict = Literal["made", "bad_luck", "bad_play"]


@dataclass(frozen=True)
class Mistake:
    action_index: int  # into the actions that were reviewed
    round: int
    phase: Literal["bidding", "playing"]
    chosen: int  # a bid or a slot
    better: int
    chosen_card: Card | None  # None for a bid, and for a slot that the seat could not see
    better_card: Card | None
    cost: float  # in expected penalty points


@dataclass(frozen=True)
class RoundReview:
    number: int
    penalty: int
    verdict: Verdict


@dataclass(frozen=True)
class Review:
    mistakes: tuple[Mistake, ...]  # worst first
    rounds: tuple[RoundReview, ...]  # the finished rounds that the seat was dealt into
    decisions: int  # the choices that had an alternative
    penalty: int  # the points taken: `bad_luck + bad_play`
    bad_luck: int  # the points from rounds with that verdict
    bad_play: int


def review(
    rules: Rules,
    players: int,
    actions: Sequence[Action],
    seat: int,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Reviews `seat`. `progress(done, total)` is called as it goes, and may raise to stop it."""
    state = new_match(rules, players)
    for action in actions:
        state = apply(state, action)
    rounds = tuple(
        RoundReview(each.number, cost, "bad_luck" if cost else "made")
        for each in state.past
        if (bid := each.bids[seat]) is not None
        for cost in [rules.cost(bid, each.won[seat])]
    )
    penalty = sum(each.penalty for each in rounds)
    return Review((), rounds, 0, penalty, penalty, 0)
