"""The next round: its size, its kind, its dealer and its cards."""

from random import Random

from msgspec.structs import replace

from fdp.game.actions import Deal, IllegalActionError
from fdp.game.cards import DECK
from fdp.game.state import Kind, State

_CARDS = frozenset(DECK)
_INDIOZINHO_SIZE = 3


def shuffle(state: State, random: Random) -> Deal:
    """Draws the next round's deal from a fresh deck."""
    _, size, _ = _next_round(state)
    deck = iter(random.sample(DECK, size * sum(state.alive) + (state.rules.manilhas == "vira")))
    hands = tuple(tuple(next(deck) for _ in range(size * alive)) for alive in state.alive)
    dealer = state.after(state.dealer) if state.round else random.randrange(len(hands))
    return Deal(dealer, hands, next(deck, None))


def deal(state: State, action: Deal) -> State:
    if state.phase != "round_end":
        raise IllegalActionError("a deal comes only between rounds")
    kind, size, rising = _next_round(state)
    _check(state, action, size)
    seats = len(state.alive)
    return replace(
        state,
        phase="bidding",
        round=state.round + 1,
        kind=kind,
        size=size,
        rising=rising,
        dealer=action.dealer,
        to_act=state.after(action.dealer),
        hands=action.hands,
        vira=action.vira,
        bids=(None,) * seats,
        won=(0,) * seats,
        plays=(),
        takers=(),
    )


def _next_round(state: State) -> tuple[Kind, int, bool]:
    """Its kind, its size, and whether the sizes are on their way up."""
    rules, living = state.rules, sum(state.alive)
    if rules.indiozinho and living == 2:
        return "indiozinho", _INDIOZINHO_SIZE, state.rising
    rising = (state.rising or state.size == 1) and state.size < rules.largest_hand(living)
    if rising:
        size = state.size + 1
    elif rules.progression == "up_down":
        size = state.size - 1
    else:
        size, rising = 1, True
    return "blind" if size == 1 else "normal", size, rising


def _check(state: State, action: Deal, size: int) -> None:
    dealers = [state.after(state.dealer)] if state.round else range(len(state.alive))
    if action.dealer not in dealers:
        raise IllegalActionError(f"it is not seat {action.dealer}'s deal")
    if [len(hand) for hand in action.hands] != [size * alive for alive in state.alive]:
        raise IllegalActionError(f"this round deals {size} to each living seat")
    if (action.vira is not None) != (state.rules.manilhas == "vira"):
        raise IllegalActionError("the vira does not fit the rule on manilhas")
    cards = [card for hand in action.hands for card in hand]
    if action.vira is not None:
        cards.append(action.vira)
    if len(_CARDS.intersection(cards)) != len(cards):
        raise IllegalActionError("a card is dealt twice, or is not in the deck")
