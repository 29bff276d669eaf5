"""What a finished match adds to a history and a profile, on a server and in solo play alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fdp.game import State
from fdp.protocol.messages import MatchRow, Profile, Result
from fdp.replay import Player, Replay


class Bidding(NamedTuple):
    """In how many rounds the bid was made, was too high, and was too low."""

    exact: int
    over: int
    under: int


def bidding(state: State, seat: int) -> Bidding:
    misses = [bid - each.won[seat] for each in state.past if (bid := each.bids[seat]) is not None]
    return Bidding(misses.count(0), sum(m > 0 for m in misses), sum(m < 0 for m in misses))


def results(seats: Sequence[Player], state: State) -> tuple[Result, ...]:
    return tuple(
        Result(s.player, s.name, s.bot, state.places[at], state.points[at], at in state.winners)
        for at, s in enumerate(seats)
    )


def match_row(replay: Replay) -> MatchRow:
    *_, state = replay.states()
    by_seat = results(replay.seats, state)
    return MatchRow(
        replay.match, replay.finished, replay.settings, by_seat, replay.ranked, state.stopped
    )


def profile(replays: Iterable[Replay], player: str, name: str) -> Profile:
    """The profile that these matches give a player."""
    total = Profile(player, name, matches=0, wins=0, exact=0, over=0, under=0)
    for replay in replays:
        for seat in (at for at, each in enumerate(replay.seats) if each.player == player):
            *_, state = replay.states()
            exact, over, under = bidding(state, seat)
            total.matches += 1
            total.wins += seat in state.winners
            total.exact += exact
            total.over += over
            total.under += under
    return total
