import pytest

from fdp.bots import make_bot
from fdp.bots.hints import Hint, hint
from fdp.game import view
from tests.bots.positions import FDP, HOUSE_RULES, QUATRO, dealt, seen, turns


@pytest.mark.parametrize(
    ("state", "choice", "chance", "reason"),
    [
        (dealt(FDP, ["KD", "AD"], "5D"), 0, 26 / 38, "blind_low"),
        (dealt(FDP, ["KD", "4D"], "5D"), 1, 35 / 38, "blind_high"),
        (dealt(FDP, ["6C 6H", "KD QD"], "5D"), 2, 1, "bid_hand_worth"),
        (dealt(FDP, ["4C 4H", "KD QD"], "5D"), 0, 1, "bid_weak_hand"),
        (dealt(QUATRO, ["3D 2D", "3S 2S", "4C 7H"], choices=(0, 0)), 1, 0, "bid_hook"),
        (dealt(FDP, ["KD QD", "AD 4H"], "5D", choices=(1, 1, 0)), 0, 1, "take_trick"),
        (dealt(FDP, ["KD QD", "AD 4H"], "5D", choices=(2, 0, 1)), 1, None, "duck"),
        (dealt(FDP, ["6C QD", "3D 4H"], "5D", choices=(1, 0, 0)), 0, 1, "shed_danger"),
        (dealt(FDP, ["6H 4D", "6C 6S"], "5D", choices=(1, 1, 0)), 1, 1, "save_strength"),
        (dealt(FDP, ["6H 4D", "6C 6S"], "5D", choices=(2, 0, 0)), 1, 0, "limit_damage"),
        (
            dealt(FDP, ["6H 4D", "6C 6S"], "5D", choices=(1, 1, 0), points=(4, 0)),
            0,
            0,
            "spoil_rival",
        ),
        (dealt(FDP, ["6H 4D", "6C 6S"], "5D", choices=(1, 1, 0, 1, 1)), 0, 1, "only_choice"),
    ],
)
def test_each_reason(state, choice, chance, reason):
    advice = hint(seen(state))
    expected = advice.chance if chance is None else pytest.approx(chance, abs=1e-4)
    assert advice == Hint(choice, expected, reason)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("rules", "players"), HOUSE_RULES[2:7:2])
def test_it_is_the_experts_choice_on_any_turn_even_a_forced_one(rules, players):
    for state in turns(rules, players, seed=2)[:20]:
        advice = hint(seen(state))
        assert advice.choice == make_bot("expert").choose(seen(state))
        assert 0 <= advice.chance <= 1


def test_the_last_card_of_an_indiozinho_counts_the_tricks_already_taken():
    # Seat 0 bid 3, took two tricks with its hidden slots in reverse order, and holds the zap.
    state = dealt(QUATRO, ["4C 7D 3D", "2D 3S 5D"], choices=(3, 1, 2, 0, 1, 1))
    assert hint(seen(state)) == Hint(0, pytest.approx(1), "only_choice")


def test_there_is_none_out_of_turn():
    with pytest.raises(ValueError, match="nothing to choose"):
        hint(view(dealt(FDP, ["KD", "AD"], "5D"), 1))
