"""The ways in which a rival might play its cards.

A style is a habit for each of four situations, and a rate of slips. Few people fit one exactly,
but a blend of those that have fitted so far predicts most of what anyone does.
"""

from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from fdp.bots.expert import planner
from fdp.bots.expert.rollout import Turn
from fdp.bots.expert.tricks import Index, Real, Small, beats
from fdp.bots.judgement import WEIGHTS


class _Habit(NamedTuple):
    """Gives each card a cost. A cost higher by 1 makes a card e times less likely."""

    plan: float = 0  # the weight of the planner's cost
    winning: float = 0  # the cost of beating the table
    winner_power: float = 0  # the cost of each step in power, for a card that beats it
    loser_power: float = 0  # ...and for one that does not
    # The planner's weights that differ from one person to the next.
    play_contest: float = WEIGHTS.play_contest
    play_lean: float = WEIGHTS.play_lean
    play_duck: float = WEIGHTS.play_duck
    hungry: float = WEIGHTS.hungry
    sated: float = WEIGHTS.sated
    take: float = WEIGHTS.take
    shed: float = WEIGHTS.shed
    spite: float = WEIGHTS.spite


_SHARP, _LOOSE, _STEP, _FIRST = 120, 20, 4, 400
_PLAIN = _Habit(_LOOSE, play_lean=0, play_duck=0, hungry=0.9, sated=0.8, take=0, shed=0, spite=0)
_HABITS = {
    "plans": _Habit(_SHARP, spite=WEIGHTS.spite + 0.02),  # the expert's own, so it comes first
    "plans loosely": _Habit(_LOOSE),
    "plans spitefully": _Habit(_SHARP / 2, spite=WEIGHTS.spite + 0.22),
    "plans plainly": _PLAIN,
    "plans warily": _PLAIN._replace(play_contest=1.3, shed=0.1),
    "plans early tricks": _PLAIN._replace(take=0.2),
    "plans late tricks": _PLAIN._replace(take=-0.2),
    "high": _Habit(winner_power=-_STEP, loser_power=-_STEP),
    "low": _Habit(winner_power=_STEP, loser_power=_STEP),
    "wins cheaply, or low": _Habit(winning=-_FIRST, winner_power=_STEP, loser_power=_STEP),
    "wins high, or low": _Habit(winning=-_FIRST, winner_power=-_STEP, loser_power=_STEP),
    "ducks high, or low": _Habit(winning=_FIRST, winner_power=_STEP, loser_power=-_STEP),
    "ducks high, or high": _Habit(winning=_FIRST, winner_power=-_STEP, loser_power=-_STEP),
}
_PLANNERS = {"plans": 8, "plans loosely": 3, "plans spitefully": 2, "plans plainly": 3}
_PLANNERS |= {"plans warily": 3, "plans early tricks": 2, "plans late tricks": 2}
_MIXED_SHARE = 35  # against the planners' weights: those whose habit depends on the situation
_SITUATIONS = (  # each habit's chance among the mixed styles
    {"low": 0.7, "high": 0.05, "plans plainly": 0.25},  # wants no trick: leads, then follows
    {"ducks high, or low": 0.35, "ducks high, or high": 0.3, "low": 0.1, "plans plainly": 0.25},
    {"high": 0.5, "low": 0.15, "plans plainly": 0.2, "plans warily": 0.15},  # wants one
    {
        "wins cheaply, or low": 0.4,
        "wins high, or low": 0.15,
        "high": 0.05,
        "plans plainly": 0.15,
        "plans warily": 0.15,
        "plans late tricks": 0.1,
    },
)
_VARIANTS_SHARE = 20  # for all the planners of `_variants` together
_SLIPS = {0.01: 0.5, 0.1: 0.3, 0.35: 0.2}  # how often a card is picked at random, and its prior


def _variants() -> list[_Habit]:
    """Planners of every temper, so that one of them is near to any given player."""
    return [
        _PLAIN._replace(plan=plan, play_contest=contest, hungry=hungry, sated=sated, take=take)
        for plan, contest, (hungry, sated), take in product(
            (_LOOSE, 3 * _LOOSE),
            (0.5, 0.8, 1.2, 1.8),
            ((0.6, 0.6), (1.1, 1.1), (2, 0.4)),
            (-0.3, -0.1, 0, 0.15),
        )
    ]


def _styles() -> tuple[Real, Index, Real, Real]:
    """For each style its prior, its habits and its slips; and a column of traits for each habit."""
    variants = _variants()
    priors = {_HABITS[name]: float(prior) for name, prior in _PLANNERS.items()}
    priors |= dict.fromkeys(variants, _VARIANTS_SHARE / len(variants))
    habits = [*_HABITS.values(), *variants]
    styles = {(habit,) * len(_SITUATIONS): prior for habit, prior in priors.items()}
    for mix in product(*(each.items() for each in _SITUATIONS)):
        key = tuple(_HABITS[name] for name, _ in mix)
        styles[key] = styles.get(key, 0) + _MIXED_SHARE * prod(prior for _, prior in mix)
    rows = [
        (prior * slip_prior, slips, *map(habits.index, key))
        for key, prior in styles.items()
        for slips, slip_prior in _SLIPS.items()
    ]
    rows.append((1, 1, *rows[0][2:]))  # plays at random
    table = np.array(rows, np.float32)
    traits = np.array(habits, np.float32).T.copy()
    return table[:, 0] / table[:, 0].sum(), table[:, 2:].astype(np.intp), table[:, 1].copy(), traits


PRIOR, _HABIT_OF, _SLIPS_OF, _TRAITS = _styles()


def chances(turn: Turn, card: int, styles: Index) -> Real:
    """The chance of playing `card`, for each column of the hand and its style."""
    return _with_slips(turn, card, _chances(turn, card, _habits(turn, styles)), _SLIPS_OF[styles])


def chances_by_style(turn: Turn, card: int) -> Real:
    """The chance that each style plays `card` from one known hand."""
    by_habit = _chances(turn, card, np.arange(_TRAITS.shape[1]))
    return _with_slips(turn, card, by_habit[_habits(turn, np.arange(len(PRIOR)))], _SLIPS_OF)


def draw(turn: Turn, styles: Index, luck: Real) -> Small:
    """The card that each column would play. `luck` is a uniform draw for each."""
    cards = planner.cheapest(turn.hand, _costs(turn, _habits(turn, styles)))
    slips = _SLIPS_OF.take(styles)
    slipped = np.flatnonzero(luck < slips)
    rows = (luck[slipped] / slips[slipped] * len(turn.hand)).astype(np.intp) % len(turn.hand)
    cards[slipped] = turn.hand[rows, slipped]
    return cards


def _habits(turn: Turn, styles: Index) -> Index:
    at = len(turn.table)
    situations = (turn.needs[at] > 0) * 2 + (at > 0)
    habits: Index = _HABIT_OF.take(styles * len(_SITUATIONS) + situations)
    return habits


def _costs(turn: Turn, habits: Index) -> Real:
    plan, winning, winner_power, loser_power, *personal = _TRAITS.take(habits, axis=1)
    beating = beats(turn.hand, turn.table, turn.ties).astype(np.float32)
    weights = WEIGHTS._replace(**dict(zip(_Habit._fields[4:], personal, strict=True)))
    power = turn.hand.astype(np.float32)
    by_rule = power * loser_power + beating * (winning + power * (winner_power - loser_power))
    costs: Real = by_rule + plan * planner.card_costs(weights, turn, beating)
    return costs


def _chances(turn: Turn, card: int, habits: Index) -> Real:
    costs = _costs(turn, habits)
    appeal = np.exp(np.maximum(costs.min(axis=0) - costs, -30))
    chance: Real = (appeal * (turn.hand == card)).sum(axis=0) / appeal.sum(axis=0)
    return chance


def _with_slips(turn: Turn, card: int, chance: Real, slips: Real) -> Real:
    copies = (turn.hand == card).sum(axis=0, dtype=np.int8)
    blended: Real = chance * (1 - slips) + slips * copies / len(turn.hand)
    return blended
