"""What can happen in a match. The rules and a list of these reproduce it exactly."""

from msgspec import Struct

from fdp.game.cards import Card


class _Action(Struct, frozen=True, gc=False, tag=str.lower, forbid_unknown_fields=True):
    pass


class Deal(_Action, frozen=True):
    dealer: int
    hands: tuple[tuple[Card, ...], ...]  # by seat
    vira: Card | None


class Bid(_Action, frozen=True):
    seat: int
    value: int


class Play(_Action, frozen=True):
    seat: int
    slot: int


class Stop(_Action, frozen=True):
    """The match is called off, and nobody wins."""


Action = Deal | Bid | Play | Stop


class IllegalActionError(ValueError):
    """The rules do not allow this action now."""
