"""Índiozinho: every order of one's own slots is tried, over many guesses at the four hidden cards.

A later choice may depend only on what will be on show by then, so the guesses are grouped by
that, and each group gets the one choice that does best over all of it.
"""

from itertools import permutations

import numpy as np

from fdp.bots import judgement
from fdp.bots.expert import bidding_styles, planner
from fdp.bots.expert.forecast import Forecast, Goal, penalties
from fdp.bots.expert.record import Record
from fdp.bots.expert.tricks import Index, Mask, Real, Small
from fdp.bots.judgement import WEIGHTS
from fdp.game import HIDDEN, View

_SLOTS = np.arange(3)[:, None]
_OWN, _SHOWN = 0, 2  # the slot that its owner sees, and the one that the opponent sees
_BID_BLUR, _BID_SLIPS, _CARD_SLIPS = 0.12, 0.1, 0.25  # how far the rival strays from `judgement`
_WORK_A_GUESS, _MOST_GUESSES = 14, 2000


def forecast(
    view: View, record: Record, goal: Goal, rng: np.random.Generator, work: int
) -> Forecast:
    me = record.order.index(view.seat)
    rival, bidding = 1 - me, view.phase == "bidding"
    gone = [slot for slot, card in enumerate(view.hand) if card is None]
    orders = [(*gone, *rest) for rest in permutations(sorted({0, 1, 2} - {*gone}))]
    own_bids = view.legal if bidding else [record.bids[me]]
    plans = np.array([(bid, *order) for bid in own_bids for order in orders], np.int8)
    count = min(work // (_WORK_A_GUESS * len(plans)), _MOST_GUESSES)
    cards, their_order = (np.tile(each, len(plans)) for each in _guess(view, record, rng, count))
    own_bid, *own_order = np.repeat(plans.T, count, axis=1)
    luck = np.tile(rng.random((4, count), np.float32), len(plans))
    columns, weights = np.arange(len(own_bid)), np.ones(len(own_bid), np.float32)

    held = np.ones((3, len(columns)), np.bool_)
    shown = np.ones(len(columns), np.bool_)
    standing = _standings(record, cards[rival], cards[me, _SHOWN], shown, 3)
    so_far = own_bid * rival
    wanted = record.wanted(rival, so_far.astype(np.float32))
    tricks = planner.tricks(WEIGHTS, standing, wanted, 1, record.rules.ties != "void")
    if rival < len(record.bids):
        their_bid = np.full_like(own_bid, record.bids[rival])
        weights *= bidding_styles.bid_chance(
            record, rival, record.bids[rival], int(so_far[0]), tricks, _BID_BLUR, _BID_SLIPS
        )
    else:
        their_bid = bidding_styles.draw_bid(
            record, rival, so_far, tricks, _BID_BLUR, _BID_SLIPS, luck
        )

    own_need, their_need = own_bid.copy(), their_bid.copy()
    leads = np.full(len(columns), me == 0)
    story, stories = their_bid.astype(np.intp), []  # all that has been seen, as one number
    for trick, own_slot in enumerate(own_order):
        own_card = cards[me, own_slot, columns]
        if trick == 2:
            slot = held.argmax(axis=0)
        else:
            standing = _standings(record, cards[rival], cards[me, _SHOWN], shown, 3 - trick)
            chances = _slot_chances(
                record, cards[rival, _OWN], standing, held, own_card, leads, their_need, own_need
            )
            if trick < len(their_order):
                slot = their_order[trick]
                weights *= chances[slot, columns]
            else:
                slot = _draw(chances, held, luck[2 + trick])
        their_card = cards[rival, slot, columns]
        glimpse = (slot * 2 + (cards[me, _OWN] > their_card)) * 4 + their_card // 10
        stories.append(story * 24 + glimpse * ~leads)
        tied = (own_card == their_card) & (record.rules.ties == "last_wins")
        won, lost = (
            (own_card > their_card) | (tied & ~leads),
            (own_card < their_card) | (tied & leads),
        )
        own_need -= won
        their_need -= lost
        leads = won | (leads & ~lost)
        held &= slot != _SLOTS
        shown &= own_slot != _SHOWN
        story = (story * 3 + slot) * 3 + won + 2 * lost

    short = np.array([own_need, their_need] if me == 0 else [their_need, own_need])
    points = penalties(short, flat=record.rules.penalty == "flat").reshape(2, len(plans), count)
    weights = weights[:count] / weights[:count].sum()
    values = goal(points) * weights
    chosen = np.repeat(np.arange(len(plans))[:, None], count, axis=1)
    for trick in range(1, -1 if bidding else len(gone), -1):
        seen = stories[trick].reshape(len(plans), count)
        chosen = _best_plans(chosen.reshape(-1, 3 - trick, count), values, seen)
    return Forecast(points[:, chosen, np.arange(count)], weights[None])


def _guess(view: View, record: Record, rng: np.random.Generator, count: int) -> tuple[Small, Index]:
    """The cards as [seat, slot, guess], and the slots that the rival has played, in order."""
    unseen = record.powers(view.unseen)
    spare = iter(rng.permuted(np.repeat(unseen[:, None], count, axis=1), axis=0))
    cards = np.zeros((2, 3, count), np.int8)
    for seat, at_table in enumerate(record.order):
        hand = view.hands[at_table]
        for slot, card in enumerate(hand):
            if card:
                cards[seat, slot] = next(spare) if card == HIDDEN else record.power[card]
        gone = np.repeat(np.flatnonzero([card is None for card in hand])[:, None], count, axis=1)
        if at_table != view.seat:  # a view says which slots are empty, but not which went first
            their_order = gone = rng.permuted(gone, axis=0)
        for slots, power in zip(gone, record.played(seat), strict=True):
            cards[seat, slots, np.arange(count)] = power
    return cards, their_order


def _standings(record: Record, theirs: Small, own_shown: Small, shown: Mask, left: int) -> Real:
    """How the rival rates its three slots, seeing one of them and perhaps one of ours."""
    by_power = planner.standings(record.ladder, len(record.deck))
    share = shown * np.float32(1 / left)
    known = by_power.take(theirs[_OWN])
    known += share * ((theirs[_OWN] > own_shown) - known)
    unknown = 0.5 + share * (0.5 - by_power.take(own_shown))
    return np.array([known, unknown, unknown])


def _slot_chances(
    record: Record,
    known: Small,
    standing: Real,
    held: Mask,
    led: Small,
    follows: Mask,
    need: Small,
    own_need: Small,
) -> Real:
    """The chance that the rival plays each slot. `led` matters only where it `follows`."""
    last_wins, left = record.rules.ties == "last_wins", int(held[:, 0].sum())
    wanted = np.maximum(own_need, 0).astype(np.float32)
    hunger = judgement.hunger(wanted, left, 1)
    ducking, split = (need <= 0).astype(np.float32), record.rules.ties != "void"
    contest = judgement.play_contest(WEIGHTS, 1, left, hunger, ducking, split)
    worth = judgement.chance(standing, contest) * held
    variance = worth * (1 - worth)
    blindly = 1 - planner.standings(record.ladder, len(record.deck)).take(led)
    beating = np.array([known >= led if last_wins else known > led, blindly, blindly])
    leading = judgement.chance(standing, judgement.trick_contest(WEIGHTS, left, 1, np.sign(wanted)))
    takes = leading + follows * (beating - leading)
    rest = worth.sum(axis=0) - worth, variance.sum(axis=0) - variance
    costs = judgement.card_cost(WEIGHTS, need.astype(np.float32), takes, *rest, standing)
    costs += ~held * np.float32(100)
    best = (costs == costs.min(axis=0)).astype(np.float32)
    planned = best * ((1 - _CARD_SLIPS) / best.sum(axis=0))
    chances: Real = planned + held * np.float32(_CARD_SLIPS / left)
    return chances


def _draw(chances: Real, held: Mask, luck: Real) -> Index:
    past_first = luck >= chances[0]
    past_second = (luck >= chances[0] + chances[1]) & held[2]
    slot: Index = past_first.astype(np.intp) + past_second
    return slot


def _best_plans(options: Index, values: Real, seen: Index) -> Index:
    """Picks among `options`, plans given as [group, option, guess], going only by `seen`.

    Each half of the guesses follows the choices that suit the other half. Otherwise a rare
    story would be fitted to its few guesses, which is peeking by another name.
    """
    groups, _, count = options.shape
    guesses = np.arange(count)
    stories = seen[options[:, 0], guesses] * groups + np.arange(groups)[:, None]
    bins = stories * 2 + guesses % 2
    size = int(bins.max()) + 2
    totals = [
        np.bincount(bins.ravel(), values[plans, guesses].ravel(), size)
        for plans in options.swapaxes(0, 1)
    ]
    best = np.argmax(totals, axis=0)[bins ^ 1]
    return np.take_along_axis(options, best[:, None], axis=1)[:, 0]
