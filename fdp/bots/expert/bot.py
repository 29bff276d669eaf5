"""The expert at the table."""

from fdp.bots.expert.search import Option, Search
from fdp.bots.styles import StyledBot
from fdp.game import View

# What a style is worth to it, in penalty points of its own.
_DARING = 0.1  # for each trick bid
_SPITE = 0.25  # for each point that a rival takes


class Expert(StyledBot):
    def choose(self, view: View) -> int:
        return view.legal[0] if len(view.legal) == 1 else self.rank(view)[0].choice

    def rank(self, view: View) -> list[Option]:
        """The choices worth weighing, with its favourite first."""
        search = Search(view, self.dice(view).getrandbits(64))
        daring = self.daring * _DARING if view.phase == "bidding" else 0

        def appeal(option: Option) -> float:
            return option.worth + self.spite * _SPITE * option.harm + daring * option.choice

        return sorted(search.weigh(search.candidates()), key=appeal, reverse=True)
