"""A review of one seat's choices in a match, knowing only what that seat could see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import Literal

from fdp.game import HIDDEN, Action, Bid, Card, Play, Rules, View, apply, new_match, view

Verdict = Literal["made", "bad_luck", "bad_play"]
"""A missed bid is bad play if the round holds a mistake, and bad luck if it holds none."""

_SMALLEST_COST = 0.12  # below this, a wrong guess at the rivals' styles could explain it
_TRIALS, _STANDARD_ERRORS = 6, 4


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
    """Reviews `seat`. `progress(done, total)` is called as it goes, and may raise to stop it.

    Raises `ValueError` if there is no such seat, or if the rules forbid one of the actions.
    """
    state = new_match(rules, players)
    if not 0 <= seat < players:
        raise ValueError(f"a match of {players} has no seat {seat}")
    decisions: list[tuple[int, View, int]] = []
    for index, action in enumerate(actions):
        if isinstance(action, Bid | Play) and action.seat == seat and len(state.legal()) > 1:
            chosen = action.value if isinstance(action, Bid) else action.slot
            decisions.append((index, view(state, seat), chosen))
        state = apply(state, action)
    mistakes = []
    for done, decision in enumerate(decisions, 1):
        if mistake := _mistake(*decision):
            mistakes.append(mistake)
        if progress:
            progress(done, len(decisions))
    misplayed = {mistake.round for mistake in mistakes}
    rounds = []
    for each in state.past:
        if (bid := each.bids[seat]) is not None:
            penalty = rules.cost(bid, each.won[seat])
            blame: Verdict = "bad_play" if each.number in misplayed else "bad_luck"
            rounds.append(RoundReview(each.number, penalty, blame if penalty else "made"))
    return Review(
        mistakes=tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)),
        rounds=tuple(rounds),
        decisions=len(decisions),
        penalty=sum(each.penalty for each in rounds),
        bad_luck=sum(each.penalty for each in rounds if each.verdict == "bad_luck"),
        bad_play=sum(each.penalty for each in rounds if each.verdict == "bad_play"),
    )


def _mistake(index: int, seen: View, chosen: int) -> Mistake | None:
    from fdp.bots.expert.search import Search  # numpy takes long to import

    search = Search(seen, seed=index)
    played, *others = search.weigh(list(dict.fromkeys([chosen, *search.candidates()])))
    # A risk that pays for itself by hurting a rival is no mistake.
    sound = [option for option in others if option.worth >= played.worth]
    better = min(sound, key=lambda option: option.penalty, default=played)
    if played.penalty - better.penalty < _SMALLEST_COST:
        return None
    # The best of several noisy figures is flattered, so measure it again on fresh deals.
    trials = [search.weigh([chosen, better.choice]) for _ in range(_TRIALS)]
    costs = [mine.penalty - other.penalty for mine, other in trials]
    losses = [other.worth - mine.worth for mine, other in trials]
    if not (_beyond_noise(costs, _SMALLEST_COST) and _beyond_noise(losses, _SMALLEST_COST / 2)):
        return None
    bidding = seen.phase == "bidding"

    def card(slot: int) -> Card | None:
        return None if bidding or seen.hand[slot] == HIDDEN else seen.hand[slot]

    return Mistake(
        action_index=index,
        round=seen.round,
        phase="bidding" if bidding else "playing",
        chosen=chosen,
        better=better.choice,
        chosen_card=card(chosen),
        better_card=card(better.choice),
        cost=fmean(costs),
    )


def _beyond_noise(trials: list[float], floor: float) -> bool:
    return fmean(trials) >= max(floor, _STANDARD_ERRORS * stdev(trials) / sqrt(len(trials)))
