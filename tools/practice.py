"""Batches of whole rounds, from the deal to the score, for the fitting scripts."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fdp.bots import odds
from fdp.bots.expert import planner
from fdp.bots.expert.rollout import Policy, Turn, count_weaker, play_out
from fdp.bots.expert.tricks import Mask, Real, Small, beats
from fdp.bots.judgement import Weights
from fdp.game import DECK, Rules


class Batch(NamedTuple):
    rules: Rules
    hands: Small  # [card, seat, deal], with seat 0 bidding first
    ladder: Small
    hidden: int

    @property
    def seats(self) -> int:
        return int(self.hands.shape[1])

    def standings(self, seat: int) -> Real:
        hand = self.hands[:, seat]
        return planner.standings(count_weaker(hand, self.ladder), self.hidden - len(hand))


def deal(rng: np.random.Generator, rules: Rules, seats: int, size: int, deals: int) -> Batch:
    vira = DECK[rng.integers(len(DECK))] if rules.manilhas == "vira" else None
    power = odds.powers(vira, rules.ties)
    deck = np.array(sorted(power[card] for card in DECK if card != vira), np.int8)
    dealt = rng.permuted(np.tile(deck[:, None], deals), axis=0)[: size * seats]
    ladder = np.searchsorted(deck, np.arange(len(DECK))).astype(np.int8)
    return Batch(rules, np.sort(dealt.reshape(size, seats, deals), axis=0), ladder, len(deck))


def play(batch: Batch, estimate: Callable[[int, Real], Real], policy: Policy) -> Small:
    """Each seat's miss. `estimate(seat, wanted)` is the tricks that it expects in each deal."""
    size, seats, deals = batch.hands.shape
    bids = np.zeros((seats, deals), np.int8)
    for seat in range(seats):
        so_far = bids.sum(axis=0).astype(np.float32)
        tricks = estimate(seat, so_far + (seats - 1 - seat) * size / seats)
        distance = np.abs(np.arange(size + 1)[:, None] - tricks)
        if batch.rules.dealer_hook and seat == seats - 1:
            distance[np.arange(size + 1)[:, None] == size - so_far] = np.inf
        bids[seat] = distance.argmin(axis=0)
    ties = batch.rules.ties
    return np.abs(play_out(batch.hands, bids, batch.ladder, batch.hidden, 0, (), ties, policy))


def planned_tricks(w: Weights, batch: Batch, seat: int, wanted: Real) -> Real:
    standing = batch.standings(seat)
    return planner.tricks(w, standing, wanted, batch.seats - 1, batch.rules.ties != "void")


def planned_card(w: Weights, turn: Turn) -> Small:
    beating = beats(turn.hand, turn.table, turn.ties).astype(np.float32)
    return planner.cheapest(turn.hand, planner.card_costs(w, turn, beating))


def beginner_tricks(batch: Batch, seat: int) -> Real:
    tricks: Real = (batch.standings(seat) ** (batch.seats - 1)).sum(axis=0)
    return tricks


def beginner_card(turn: Turn) -> Small:
    wants = turn.needs[len(turn.table)] > 0
    can_win = beats(turn.hand, turn.table, turn.ties)[-1]
    card: Small = np.where(wants & can_win, turn.hand[-1], turn.hand[0])
    return card


def baseline_tricks(batch: Batch, seat: int) -> Real:
    weakest_three = 32  # the manilhas and the best plain rank are the top eight cards
    tricks: Real = (batch.hands[:, seat] >= weakest_three).sum(axis=0).astype(np.float32)
    return tricks


def baseline_card(turn: Turn) -> Small:
    hand, wants = turn.hand, turn.needs[len(turn.table)] > 0
    if not len(turn.table):
        return beginner_card(turn)
    beating: Mask = beats(hand, turn.table, turn.ties)
    cheapest_winner = np.where(beating, hand, 99).min(axis=0) % 99  # 0 if there is none
    best_loser = (hand * ~beating).max(axis=0)
    card: Small = np.maximum(np.where(wants, cheapest_winner, best_loser), hand[0])
    return card
