"""One seat's decision: the way in for the expert, the hints and the coach."""

from collections.abc import Sequence

import numpy as np

from fdp.bots.expert import blind, indiozinho, ordinary
from fdp.bots.expert.forecast import Forecast
from fdp.bots.expert.outlook import match_goal
from fdp.bots.expert.reading import read
from fdp.bots.expert.record import Record
from fdp.bots.medium import estimate_tricks
from fdp.game import View

WORK = 250_000  # cards weighed for a decision. Work and not time, so that a seed repeats
_MOST_BIDS = 4


class Search:
    def __init__(self, view: View, seed: int) -> None:
        self._view, self._rng = view, np.random.default_rng(seed)
        self._record = Record(view.rules, view)
        self._styles = read(view)
        self.me = self._record.order.index(view.seat)  # its row in a forecast's penalties
        self.goal = match_goal(view, self._record)

    def candidates(self) -> list[int]:
        """The choices worth weighing: the likely bids, or one slot for each power in the hand."""
        view = self._view
        if view.kind != "normal":
            return list(view.legal)
        if view.phase == "bidding":
            tricks = estimate_tricks(view)
            return sorted(sorted(view.legal, key=lambda bid: abs(bid - tricks))[:_MOST_BIDS])
        slots = {self._record.power[str(view.hand[slot])]: slot for slot in view.legal}
        return [slots[power] for power in sorted(slots)]

    def forecast(self, choices: Sequence[int]) -> Forecast:
        """How the round ends after each of `choices`. Each call imagines fresh deals."""
        view, record = self._view, self._record
        if view.kind == "normal":
            return ordinary.forecast(view, record, self._styles, choices, self._rng, WORK)
        if view.kind == "blind":
            every = blind.forecast(view, record, self._styles.blind)
        else:
            every = indiozinho.forecast(view, record, self.goal, self._rng, WORK)
        rows = [view.legal.index(choice) for choice in choices]
        weights = np.broadcast_to(every.weights, every.penalties.shape[1:])
        return Forecast(every.penalties[:, rows], weights[rows])
