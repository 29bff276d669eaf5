"""Imagines the hidden hands, in proportion to how well they explain the round so far."""

from typing import NamedTuple

import numpy as np

from fdp.bots.expert import bidding_styles, playing_styles
from fdp.bots.expert.reading import Styles
from fdp.bots.expert.record import Record
from fdp.bots.expert.rollout import without
from fdp.bots.expert.tricks import Index, Real, Small
from fdp.game import View


class Deals(NamedTuple):
    hands: Small  # [card, seat, deal], as they were when this trick began
    bidding: Index  # [seat, deal]: the style that goes with each hand
    playing: Index

    def repeated(self, times: int) -> "Deals":
        return Deals(
            np.tile(self.hands, times), np.tile(self.bidding, times), np.tile(self.playing, times)
        )


def imagine(
    view: View, record: Record, styles: Styles, rng: np.random.Generator, tries: int, count: int
) -> Deals:
    """`count` deals, sifted from `tries`.

    Hardly any whole random deal fits what every rival has done. So rivals are dealt one at a
    time, and the part-deals that fit are multiplied before the next rival is dealt.
    """
    me, done = record.order.index(view.seat), len(record.takers)
    pool = np.repeat(record.powers(view.unseen)[:, None], tries, axis=1)
    hands = np.zeros((record.size - done, record.seats, tries), np.int8)
    hands[:, me] = record.powers(view.hand)[:, None]
    bidding, playing = np.zeros((2, record.seats, tries), np.intp)
    for seat in range(record.seats):
        if seat == me:
            continue
        played = np.array(record.played(seat), np.int8)
        held = record.size - len(played)
        _shuffle_top(pool, held, rng)
        dealt = np.sort(np.vstack([pool[:held], np.repeat(played[:, None], tries, 1)]), axis=0)
        pool = pool[held:]
        bidding[seat] = rng.permutation(pick(styles.bidding[record.order[seat]], tries, rng))
        playing[seat] = rng.permutation(pick(styles.playing[record.order[seat]], tries, rng))
        hands[:, seat] = _after(dealt, played[:done])
        if seat < len(record.bids):
            kept = pick(_fit(record, seat, dealt, bidding[seat], playing[seat]), tries, rng)
            pool, hands = pool.take(kept, axis=1), hands.take(kept, axis=2)
            bidding, playing = bidding.take(kept, axis=1), playing.take(kept, axis=1)
    kept = np.arange(count) * tries // count
    return Deals(hands.take(kept, axis=2), bidding.take(kept, axis=1), playing.take(kept, axis=1))


def pick(weights: Real, count: int, rng: np.random.Generator) -> Index:
    """Indices in proportion to their weights, at even steps: less noisy than separate draws."""
    edges = np.cumsum(weights, dtype=np.float64)
    reached = np.minimum(edges * (count / edges[-1]) + rng.random(), count).astype(np.intp)
    reached[-1] = count
    return np.repeat(np.arange(len(weights)), np.diff(reached, prepend=0))


def _shuffle_top(pool: Small, count: int, rng: np.random.Generator) -> None:
    """Brings `count` random cards to the top of each column."""
    cards, deals = pool.shape
    columns = np.arange(deals)
    for row in range(count):
        others = rng.integers(row, cards, deals) * deals + columns
        drawn = pool.take(others)
        pool.put(others, pool[row].copy())
        pool[row] = drawn


def _after(hand: Small, played: Small) -> Small:
    for card in played:
        hand = without(hand, hand, card)
    return hand


def _fit(record: Record, seat: int, hand: Small, bidding: Index, playing: Index) -> Real:
    """In proportion to the chance of all that `seat` has done, had it been dealt each hand."""
    fit = bidding_styles.chances(record, seat, hand, bidding)
    for moment, (player, card) in zip(record.moments, record.plays, strict=False):
        if player == seat:
            # The chance is that of any card of this power, but one in particular was played.
            copies = (hand == card).sum(axis=0, dtype=np.int8)
            fit *= playing_styles.chances(record.turn(moment, hand), card, playing) / copies
            fit /= fit.max()  # a long product of small chances would underflow
            hand = without(hand, hand, np.array(card, np.int8))
    return fit
