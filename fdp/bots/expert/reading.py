"""What the finished rounds say about each seat's style. All their cards are known by now."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fdp.bots.expert import bidding_styles, blind, playing_styles
from fdp.bots.expert.record import Record
from fdp.bots.expert.rollout import without
from fdp.bots.expert.tricks import Real
from fdp.game import Round, Rules, View

_MEMORY = 150  # cards: this bounds the work when nothing is cached, and lets people change
_ALIKE = 0.5  # the chance that a seat plays as the rest of its table does


class Styles(NamedTuple):
    """A number for each style, as [seat at the table, style]."""

    blind: Real
    bidding: Real
    playing: Real


_PRIORS = (bidding_styles.BLIND_PRIOR, bidding_styles.PRIOR, playing_styles.PRIOR)


def read(view: View) -> Styles:
    """The chance that each seat has each style."""
    totals, cards = _no_evidence(len(view.hands)), 0
    for each in reversed(view.past):
        # Nobody can tell afterwards which cards of an Índiozinho their player had seen.
        if each.kind == "blind" or (each.kind == "normal" and cards < _MEMORY):
            cards += len(each.plays)
            for total, evidence in zip(totals, _evidence(view.rules, each), strict=True):
                total += evidence
    for total in totals:
        total[view.seat] = 0
    return Styles(*map(_posterior, totals, _PRIORS))


def _no_evidence(seats: int) -> Styles:
    return Styles(*(np.zeros((seats, len(prior)), np.float32) for prior in _PRIORS))


@lru_cache(maxsize=512)
def _evidence(rules: Rules, finished: Round) -> Styles:
    """The log of the chance that each style would have done what the seat did."""
    record, evidence = Record(rules, finished), _no_evidence(len(finished.bids))
    hands = [np.sort(np.array(record.played(s), np.int8))[:, None] for s in range(record.seats)]
    if finished.kind == "blind":
        for seat, bid in enumerate(record.bids):
            winning = blind.winning_chance(record, np.vstack(hands), seat)
            chance = bidding_styles.blind_chances(
                record, seat, bid, sum(record.bids[:seat]), winning
            )
            evidence.blind[record.order[seat]] = np.log(chance[:, 0])
        return evidence
    every_style = np.arange(len(bidding_styles.PRIOR))
    for seat, hand in enumerate(hands):
        chance = bidding_styles.chances(record, seat, hand, every_style)
        evidence.bidding[record.order[seat]] = np.log(chance)
    for moment, (seat, card) in zip(record.moments, record.plays[: -record.seats], strict=False):
        chance = playing_styles.chances_by_style(record.turn(moment, hands[seat]), card)
        evidence.playing[record.order[seat]] += np.log(chance)
        hands[seat] = without(hands[seat], hands[seat], np.array(card, np.int8))
    return evidence


def _posterior(evidence: Real, prior: Real) -> Real:
    own = evidence.astype(np.float64)
    like_the_rest = _normalised(np.log(prior) + own.sum(axis=0) - own)
    return _normalised(np.log((1 - _ALIKE) * prior + _ALIKE * like_the_rest) + own).astype("f4")


def _normalised(logs: NDArray[np.float64]) -> NDArray[np.float64]:
    odds = np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), -50))
    chances: NDArray[np.float64] = odds / odds.sum(axis=1, keepdims=True)
    return chances
