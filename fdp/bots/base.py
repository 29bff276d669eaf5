"""What every bot is."""

from abc import ABC, abstractmethod

from fdp.game import View


class Bot(ABC):
    """Subclass this and write `choose`. Draw any randomness from `seed`, so that a run repeats."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    @abstractmethod
    def choose(self, view: View) -> int:
        """One of `view.legal`: a bid while bidding, otherwise a slot of `view.hand`.

        It is never called for the card of a blind round, which is turned without a choice.
        """
