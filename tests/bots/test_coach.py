"""Positions whose answer can be worked out exactly. The vira is a 5, so the 6s are manilhas."""

import pytest

from fdp.bots import make_bot
from fdp.bots.coach import Mistake, Review, RoundReview, review
from fdp.game import Bid, Deal, Play, Stop
from tests.bots.positions import FDP, QUATRO, played


def blind(own, theirs, bid):
    """Round 1, in which seat 0 bids first."""
    return [Deal(1, ((own,), (theirs,)), "5D"), Bid(0, bid), Bid(1, 0), Play(0, 0), Play(1, 0)]


def second_round(own, theirs, *actions):
    """A faultless round 1, and then two cards each, with seat 1 bidding first."""
    return [*blind("KD", "4D", 1), Deal(0, (own, theirs), "5D"), *actions]


def test_a_blind_bid_against_the_odds_costs_exactly_the_difference():
    # All but the three other 4s beat a 4: bidding 0 misses 35 times in 38, and bidding 1 three.
    mistake = Mistake(1, 1, "bidding", 0, 1, None, None, pytest.approx(32 / 38))
    assert review(FDP, 2, blind("KD", "4D", 0), 0) == Review(
        (mistake,), (RoundReview(1, 1, "bad_play"),), 1, penalty=1, bad_luck=0, bad_play=1
    )


def test_the_right_bid_that_misses_is_bad_luck():
    assert review(FDP, 2, blind("4S", "4D", 1), 0) == Review(
        (), (RoundReview(1, 1, "bad_luck"),), 1, penalty=1, bad_luck=1, bad_play=0
    )


def test_the_wrong_bid_that_is_made_is_still_a_mistake_since_hindsight_is_not_used():
    lucky, unlucky = (review(FDP, 2, blind(own, "4D", 0), 0) for own in ("4S", "KD"))
    assert lucky.rounds == (RoundReview(1, 0, "made"),)
    assert lucky.mistakes == unlucky.mistakes != ()


def test_it_is_silent_on_a_close_call():
    # 20 of the 38 cards beat a jack, so the two bids are 2/38 apart.
    assert review(FDP, 2, blind("KD", "JD", 0), 0).mistakes == ()


def test_the_two_top_manilhas_take_two_tricks():
    actions = second_round(("6C", "6H"), ("KD", "QD"), Bid(1, 0), Bid(0, 0))
    (mistake,) = review(FDP, 2, actions, 0).mistakes
    assert mistake == Mistake(7, 2, "bidding", 0, 2, None, None, pytest.approx(2))


def test_overtaking_with_the_top_card_leaves_a_second_winner():
    actions = second_round(("6C", "6S"), ("6H", "4D"), Bid(1, 2), Bid(0, 1), Play(1, 0), Play(0, 0))
    (mistake,) = [each for each in review(FDP, 2, actions, 0).mistakes if each.phase == "playing"]
    assert mistake == Mistake(9, 2, "playing", 0, 1, "6C", "6S", pytest.approx(1))


@pytest.mark.parametrize("slot", [0, 1])
def test_it_is_silent_when_both_cards_make_the_bid(slot):
    actions = second_round(
        ("6C", "4D"), ("KD", "QD"), Bid(1, 1), Bid(0, 1), Play(1, 0), Play(0, slot)
    )
    assert review(FDP, 2, actions, 0).mistakes == ()


def test_it_names_no_card_that_the_seat_could_not_see():
    # Needing no trick, it throws a face-down card at the rival's 5 when it holds a sure loser.
    deal = Deal(0, (("4D", "KD", "QD"), ("5D", "3S", "2S")), None)
    actions = [deal, Bid(1, 1), Bid(0, 0), Play(1, 0), Play(0, 1)]
    (mistake,) = [
        each for each in review(QUATRO, 2, actions, 0).mistakes if each.phase == "playing"
    ]
    assert (mistake.chosen_card, mistake.better_card) == (None, "4D")


def test_a_whole_match_adds_up_with_the_worst_first():
    actions = [action for _, action in played(FDP, 3, seed=5)]
    calls = []
    result = review(FDP, 3, actions, 1, lambda *call: calls.append(call))
    costs = [mistake.cost for mistake in result.mistakes]
    assert len(costs) > 1
    assert costs == sorted(costs, reverse=True)
    assert all(actions[mistake.action_index].seat == 1 for mistake in result.mistakes)
    assert result.penalty == result.bad_luck + result.bad_play >= FDP.limit
    assert calls == [(done + 1, result.decisions) for done in range(result.decisions)]


def test_it_finds_no_fault_with_the_expert():
    bots = [make_bot("expert"), make_bot("medium")]
    actions = [action for _, action in played(FDP, 2, 6, bots)]
    assert review(FDP, 2, actions, 0).mistakes == ()


def test_a_match_that_was_stopped_or_never_began():
    assert review(FDP, 2, [], 0) == Review((), (), 0, 0, 0, 0)
    assert review(FDP, 2, [*blind("KD", "4D", 1)[:2], Stop()], 0) == Review((), (), 1, 0, 0, 0)


def test_a_seat_or_an_action_that_cannot_be_is_refused():
    with pytest.raises(ValueError, match="no seat 2"):
        review(FDP, 2, [], 2)
    with pytest.raises(ValueError, match="may not bid"):
        review(FDP, 2, blind("KD", "4D", 5), 0)
