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
    lean: float = 0
    spite: float = 0
    winning: float = 0  # the cost of beating the table
    winner_power: float = 0  # the cost of each step in power, for a card that beats it
    loser_power: float = 0  # ...and for one that does not


_SHARP, _LOOSE, _STEP, _FIRST = 120, 20, 4, 400
_HABITS = {
    "plans": _Habit(_SHARP, spite=0.02),
    "plans loosely": _Habit(_LOOSE, spite=0.05),
    "plans spitefully": _Habit(_SHARP / 2, spite=0.22),
    "plans early tricks": _Habit(_LOOSE * 2, lean=-0.45),
    "plans late tricks": _Habit(_LOOSE * 2, lean=0.3),
    "high": _Habit(winner_power=-_STEP, loser_power=-_STEP),
    "low": _Habit(winner_power=_STEP, loser_power=_STEP),
    "wins cheaply, or low": _Habit(winning=-_FIRST, winner_power=_STEP, loser_power=_STEP),
    "wins high, or low": _Habit(winning=-_FIRST, winner_power=-_STEP, loser_power=_STEP),
    "ducks high, or low": _Habit(winning=_FIRST, winner_power=_STEP, loser_power=-_STEP),
    "ducks high, or high": _Habit(winning=_FIRST, winner_power=-_STEP, loser_power=-_STEP),
}
_PLANNERS = {"plans": 10, "plans loosely": 3, "plans spitefully": 2}
_PLANNERS |= {"plans early tricks": 2, "plans late tricks": 2}
_MIXED_SHARE = 30  # against the planners' weights: those whose habit depends on the situation
_SITUATIONS = (  # each habit's chance among the mixed styles
    {"low": 0.75, "high": 0.05, "plans loosely": 0.2},  # wants no trick, and leads
    {"ducks high, or low": 0.4, "ducks high, or high": 0.3, "low": 0.15, "plans loosely": 0.15},
    {"high": 0.55, "low": 0.15, "plans loosely": 0.2, "plans late tricks": 0.1},  # wants one
    {"wins cheaply, or low": 0.5, "wins high, or low": 0.2, "high": 0.1, "plans loosely": 0.2},
)
_SLIPS = {0.01: 0.5, 0.1: 0.3, 0.35: 0.2}  # how often a card is picked at random, and its prior


def _styles() -> tuple[Real, Index, Real]:
    names = list(_HABITS)
    styles = {(name,) * len(_SITUATIONS): float(prior) for name, prior in _PLANNERS.items()}
    for mix in product(*(each.items() for each in _SITUATIONS)):
        key = tuple(name for name, _ in mix)
        styles[key] = styles.get(key, 0) + _MIXED_SHARE * prod(prior for _, prior in mix)
    rows = [
        (prior * slip_prior, slips, *map(names.index, key))
        for key, prior in styles.items()
        for slips, slip_prior in _SLIPS.items()
    ]
    rows.append((1, 1, *rows[0][2:]))  # plays at random
    table = np.array(rows, np.float32)
    return table[:, 0] / table[:, 0].sum(), table[:, 2:].astype(np.intp), table[:, 1].copy()


PRIOR, _HABIT_OF, _SLIPS_OF = _styles()
_TRAITS = np.array(list(_HABITS.values()), np.float32).T.copy()


def chances(turn: Turn, card: int, styles: Index) -> Real:
    """The chance of playing `card`, for each column of the hand and its style."""
    return _with_slips(turn, card, _chances(turn, card, _habits(turn, styles)), _SLIPS_OF[styles])


def chances_by_style(turn: Turn, card: int) -> Real:
    """The chance that each style plays `card` from one known hand."""
    by_habit = _chances(turn, card, np.arange(len(_HABITS)))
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
    plan, lean, spite, winning, winner_power, loser_power = _TRAITS.take(habits, axis=1)
    beating = beats(turn.hand, turn.table, turn.ties).astype(np.float32)
    weights = WEIGHTS._replace(play_lean=WEIGHTS.play_lean + lean, spite=WEIGHTS.spite + spite)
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
