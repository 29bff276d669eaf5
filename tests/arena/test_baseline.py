"""The yardstick must never move."""

import pytest

from fdp.arena.baseline import Baseline
from tests.bots.positions import FDP, QUATRO, dealt, seen


@pytest.mark.parametrize(
    ("hands", "choices", "expected"),
    [
        (["6D 3S 2S", "KD QD JD"], (), 2),  # a manilha and a 3
        (["QS 3S 2S", "KD QD JD"], (1, 1), 1),  # needs a trick: leads its strongest
        (["QS 4S 2S", "KD QD JD"], (0, 1), 1),  # needs none: leads its weakest
        (["QS 3S 2S", "KD QD JD"], (1, 1, 0), 2),  # its weakest card that beats the table
        (["QS 3S 2S", "KD QD JD"], (1, 1, 1), 1),  # none does, so its weakest
        (["JS 3S 2S", "KD QD JD"], (1, 0, 0), 2),  # its strongest that does not beat the table
        (["4S 3S 2S", "KD QD JD"], (1, 0, 0), 1),  # all do, so its weakest
        (["4S", "JD"], (), 1),  # 20 of 38 beat a jack
        (["4S", "KD"], (), 0),
    ],
)
def test_it_plays_as_written(hands, choices, expected):
    assert Baseline().choose(seen(dealt(FDP, hands, "5D", choices=choices))) == expected


def test_it_takes_the_nearest_legal_bid():
    state = dealt(QUATRO, ["KD QD", "KS QS", "3D 3S"], choices=(0, 0))
    assert Baseline().choose(seen(state)) == 1


def test_it_is_random_in_indiozinho():
    view = seen(dealt(QUATRO, ["4C 7H AS", "KD QD JD"]))
    assert {Baseline(seed).choose(view) for seed in range(30)} == {0, 1, 2, 3}
