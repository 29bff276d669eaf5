"""The expert at the table."""

import numpy as np

from fdp.bots.expert.search import Search
from fdp.bots.styles import StyledBot
from fdp.game import View

# What a style is worth to it, in penalty points of its own.
_DARING = 0.1  # for each trick bid
_SPITE = 0.25  # for each point that a rival takes


class Expert(StyledBot):
    def choose(self, view: View) -> int:
        if len(view.legal) == 1:
            return view.legal[0]
        search = Search(view, self.dice(view).getrandbits(64))
        choices = search.candidates()
        if len(choices) == 1:
            return choices[0]
        forecast = search.forecast(choices)
        harm = np.delete(forecast.penalties, search.me, axis=0).sum(axis=0)
        worths = forecast.mean(search.goal(forecast.penalties) + self.spite * _SPITE * harm)
        if view.phase == "bidding":
            worths += self.daring * _DARING * np.array(choices)
        return choices[worths.argmax()]
