"""The chance of winning the match, from the points after this round.

From then on each seat is taken to miss at a steady rate, apart from the others. That is rough,
but it knows what matters: a last life is precious, and so is a rival's.
"""

from functools import lru_cache

import numpy as np

from fdp.bots.expert.forecast import Goal
from fdp.bots.expert.record import Record
from fdp.bots.expert.tricks import Real, Small
from fdp.game import Rules, View

# The chances of missing a bid by 0, 1, 2 and 3, from tools/fit_outlook.py.
_OWN_MISSES = (0.837, 0.15, 0.011, 0.002)
_RIVAL_MISSES = (0.678, 0.263, 0.043, 0.016)
_HORIZON = 40  # rounds
_PRIDE = 0.02  # it still tries for its bid in a match that is as good as won or lost


def match_goal(view: View, record: Record) -> Goal:
    """The chance of the match, scaled so that a first penalty point of one's own costs about 1."""
    me = record.order.index(view.seat)
    lives = np.array([view.rules.limit - view.points[seat] for seat in record.order], np.int8)
    one_miss = np.zeros((record.seats, 2), np.int8)
    one_miss[me, 1] = 1
    safe, hit = win_chance(view.rules, lives[:, None] - one_miss, me)
    scale = np.float32(1 / max(safe - hit, 1e-4))

    def goal(penalties: Small) -> Real:
        flat = penalties.reshape(record.seats, -1)
        codes = 32 ** np.arange(record.seats) @ flat
        _, first, repeats = np.unique(codes, return_index=True, return_inverse=True)
        chance = win_chance(view.rules, lives[:, None] - flat[:, first], me)[repeats]
        worth: Real = chance * scale - np.float32(_PRIDE) * flat[me]
        return worth.reshape(penalties.shape[1:])

    return goal


def win_chance(rules: Rules, lives: Small, me: int) -> Real:
    """For `lives` as [seat, case]. They may be negative, for a seat that overshot the limit."""
    if rules.all_out == "closest_stay":
        most = lives.max(axis=0)
        lives = np.where((most <= 0) & (lives == most), 1, lives)
    lives = np.maximum(lives, 0)
    alive = _survival(rules, _OWN_MISSES)[lives[me]]  # [case, rounds from now]
    # rivals[k] is the chance that exactly k rivals are left, for each k that ends the match.
    rivals = np.zeros((rules.winners, *alive.shape), np.float32)
    rivals[0] = 1
    for theirs in _survival(rules, _RIVAL_MISSES)[np.delete(lives, me, axis=0)]:
        rivals[1:] = rivals[1:] * (1 - theirs) + rivals[:-1] * theirs
        rivals[0] *= 1 - theirs
    ends = np.diff(rivals.sum(axis=0), axis=1, prepend=np.float32(0))
    if rules.all_out == "closest_stay":  # going out with the last rival is an even chance
        alive[:, 1:] = (alive[:, 1:] + alive[:, :-1]) / 2
    chance: Real = (alive * ends).sum(axis=1)
    return chance


@lru_cache(maxsize=64)
def _survival(rules: Rules, misses: tuple[float, ...]) -> Real:
    """The chance of still being in, as [lives, rounds from now]."""
    alive = np.zeros((rules.limit + 1, _HORIZON), np.float32)
    alive[1:, 0] = 1
    lives = np.arange(rules.limit + 1)
    for rounds in range(1, _HORIZON):
        for miss, chance in enumerate(misses):
            after = np.maximum(lives - rules.cost(0, miss), 0)
            alive[:, rounds] += chance * alive[after, rounds - 1]
    return alive
