"""The house rules. FDP and 4dinha are two presets of them, and no code asks which is which."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fdp.game.cards import DECK

RULES_VERSION = 1
"""Stored with every match. Raise it when the same actions would come to another result."""

MIN_PLAYERS, MAX_PLAYERS = 2, 8

Preset = Literal["fdp", "4dinha"]
Ties = Literal["void", "last_wins", "cancel", "suit"]


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Everything that decides a match, apart from the cards and the players' choices."""

    limit: Literal[3, 5] = 5
    winners: Literal[1, 2, 3] = 1
    manilhas: Literal["vira", "fixed"] = "vira"
    ties: Ties = "void"
    dealer_hook: bool = False
    progression: Literal["restart", "up_down"] = "restart"
    max_cards: Annotated[int, Meta(ge=2, le=20)] | None = None
    indiozinho: bool = False
    all_out: Literal["nobody_wins", "closest_stay"] = "nobody_wins"
    penalty: Literal["difference", "flat"] = "difference"

    def largest_hand(self, living: int) -> int:
        largest = (len(DECK) - (self.manilhas == "vira")) // living
        return min(largest, self.max_cards or largest)

    def cost(self, bid: int, won: int) -> int:
        """The penalty points for a round."""
        miss = abs(bid - won)
        return min(miss, 1) if self.penalty == "flat" else miss


PRESETS: dict[Preset, Rules] = {
    "fdp": Rules(),
    "4dinha": Rules(
        manilhas="fixed",
        ties="last_wins",
        dealer_hook=True,
        progression="up_down",
        indiozinho=True,
        all_out="closest_stay",
    ),
}
