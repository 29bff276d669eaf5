"""The ways in which a rival might bid. Each is an estimate of tricks, and some carelessness."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from fdp.bots import judgement
from fdp.bots.expert import planner
from fdp.bots.expert.record import Record
from fdp.bots.expert.rollout import count_weaker
from fdp.bots.expert.tricks import Index, Real, Small
from fdp.bots.judgement import WEIGHTS, Number

# How blurred the line between two bids is, in tricks, and how often a bid is simply random.
_CARE = ((0.03, 0.01), (0.12, 0.03), (0.3, 0.1))
_CARE_PRIOR = (0.4, 0.35, 0.25)
_NO_CARD = 99.0  # a strength that no card reaches


def _ordinary_styles() -> tuple[Real, Real]:
    """Those who weigh the odds, those who count their good cards, and those who do neither."""
    # A row is: prior, odds, contest, hunger, good card, softness, share, lean.
    rows: list[tuple[float, ...]] = []
    for contest, hunger, lean in product(
        (0.3, 0.45, 0.65, 1, 1.4, 2), (0, 0.5, 1), (-0.45, -0.15, 0, 0.15, 0.45, 0.8)
    ):
        prior = 30 if (contest, hunger, lean) == (1, 1, 0) else 1
        weighs = (contest * WEIGHTS.bid_contest, hunger * WEIGHTS.bid_hunger)
        rows.append((prior, 1, *weighs, _NO_CARD, 1, 0, lean + WEIGHTS.bid_lean))
    for good, softness, lean in product((5.5, 6.5, 7.5, 8.5, 9.5), (0.1, 0.7, 1.4), (-0.4, 0, 0.6)):
        prior = 1 if (softness, lean) != (0.1, 0) else 15 if good == 8.5 else 4
        rows.append((prior, 0, 1, 0, good, softness, 0, lean))
    rows += [(2, 0, 1, 0, _NO_CARD, 1, share, lean) for share, lean in ((0, 0), (0, 1), (1, 0))]
    return _with_care(rows, blur=1)


def _blind_styles() -> tuple[Real, Real]:
    """Everyone goes by their chance; they differ in nerve, and in heeding the earlier bids."""
    leans = {-1: 0.3, -0.2: 1, -0.1: 2, -0.05: 2, 0: 12, 0.05: 2, 0.1: 2, 0.2: 1}
    trusts = (0, judgement.BLIND_TRUST)
    rows = [(prior, trust, lean) for (lean, prior), trust in product(leans.items(), trusts)]
    return _with_care(rows, blur=0.3)


def _with_care(rows: Sequence[tuple[float, ...]], blur: float) -> tuple[Real, Real]:
    """The prior, and a column of traits for each style. The last style bids at random."""
    styles = [
        (row[0] * prior, *row[1:], width * blur, slips)
        for row in rows
        for (width, slips), prior in zip(_CARE, _CARE_PRIOR, strict=True)
    ]
    styles.append((sum(row[0] for row in rows) / 50, *rows[0][1:], 1, 1))
    table = np.array(styles, np.float32).T.copy()
    return table[0] / table[0].sum(), table[1:]


PRIOR, _TRAITS = _ordinary_styles()
BLIND_PRIOR, _BLIND_TRAITS = _blind_styles()


def chances(record: Record, seat: int, hand: Small, styles: Index) -> Real:
    """The chance of the bid that `seat` made, for each column of `hand` and its style."""
    traits, so_far = _TRAITS.take(styles, axis=1), sum(record.bids[:seat])
    tricks = _tricks(record, seat, hand, traits, so_far)
    return bid_chance(record, seat, record.bids[seat], so_far, tricks, *traits[-2:])


def blind_chances(record: Record, seat: int, bid: int, so_far: int, winning: Real) -> Real:
    """The chance of `bid` as [style, case], where the seat's chance of the trick is `winning`."""
    trust, lean, blur, slips = _BLIND_TRAITS[:, :, None]
    tricks = judgement.blind_estimate(winning, so_far, trust) + lean
    return bid_chance(record, seat, bid, so_far, tricks, blur, slips)


def bid_chance(
    record: Record, seat: int, bid: int, so_far: int, tricks: Real, blur: Number, slips: Number
) -> Real:
    """The chance that a blurred estimate of `tricks` lies nearer to `bid` than to any other."""
    legal = [each for each in range(record.size + 1) if each != record.forbidden(seat, so_far)]
    if bid not in legal:
        return np.zeros_like(tricks)
    at = legal.index(bid)
    floor = (legal[at - 1] + bid) / 2 if at else -np.inf
    ceiling = (bid + legal[at + 1]) / 2 if bid != legal[-1] else np.inf
    within = _logistic((ceiling - tricks) / blur) - _logistic((floor - tricks) / blur)
    chance: Real = within * (1 - slips) + slips / len(legal)
    return chance


def draw(record: Record, seat: int, hand: Small, styles: Index, so_far: Small, luck: Real) -> Small:
    """The bid that each column would make. `luck` is two rows of uniform draws."""
    traits = _TRAITS.take(styles, axis=1)
    tricks = _tricks(record, seat, hand, traits, so_far.astype(np.float32))
    return draw_bid(record, seat, so_far, tricks, traits[-2], traits[-1], luck)


def draw_bid(
    record: Record, seat: int, so_far: Small, tricks: Real, blur: Number, slips: Number, luck: Real
) -> Small:
    """A bid with the chances that `bid_chance` gives."""
    blurred = tricks + blur * np.log((luck[0] + 1e-6) / (1 - luck[0]))
    aim = np.where(luck[1] < slips, luck[0] * (record.size + 1) - 0.5, blurred)
    bid = np.rint(aim).clip(0, record.size)
    upwards = (bid == 0) | ((aim > bid) & (bid < record.size))
    legal: Small = (bid + (bid == record.forbidden(seat, so_far)) * (2 * upwards - 1)).astype("i1")
    return legal


def _tricks(record: Record, seat: int, hand: Small, traits: Real, so_far: Real | int) -> Real:
    odds, contest, hunger, good, softness, share, lean = traits[:-2]
    weights = WEIGHTS._replace(bid_contest=contest, bid_hunger=hunger, bid_lean=0)
    standing = planner.standings(count_weaker(hand, record.ladder), len(record.deck) - len(hand))
    wanted, split = record.wanted(seat, so_far), record.rules.ties != "void"
    weighed = planner.tricks(weights, standing, wanted, record.seats - 1, split)
    counted = _logistic((record.strength.take(hand) - good) / softness).sum(axis=0)
    tricks: Real = odds * weighed + counted + share * (record.size / record.seats) + lean
    return tricks


def _logistic(x: Real) -> Real:
    curve: Real = 1 / (1 + np.exp(-x.clip(-30, 30)))
    return curve
