"""What the end of a match does to its room, and leaves on record."""

import logging

from fdp.game import State
from fdp.protocol import PAGE
from fdp.protocol.snapshot import RatingChange, Tally
from fdp.replay import Player, Replay
from fdp_server.core.match import Match
from fdp_server.core.outbox import Outbox
from fdp_server.core.ratings import PROVISIONAL_MATCHES, rate, rating
from fdp_server.core.records import FinishMatch, Rated, Skill
from fdp_server.core.room import Room

log = logging.getLogger("fdp")


def conclude(room: Room, match: Match, outbox: Outbox, now: float, finished: int) -> None:
    room.paused, room.end_votes, room.grace_until = False, [], None
    room.open_since = now
    absent = [at for at, m in enumerate(room.seats) if m.forfeited]
    ratings = _rated(room, match) if room.ranked else []
    room.ratings = [each.change for each in ratings]
    for member in room.seats:
        member.stand_in, member.forfeited, member.timeouts = member.left, False, 0
    if not match.state.stopped and not room.ranked:
        _count(room, match, absent)
    replay = Replay(
        match=match.id,
        finished=finished,
        ranked=room.ranked,
        settings=room.settings,
        seats=tuple(Player(m.player, m.name, m.level is not None) for m in room.seats),
        actions=(),
    )
    private = room.lock or not room.settings.public or room.settings.spectators == "off"
    audience = [member.player for member in room.seats + room.watchers] if private else None
    outbox.store(FinishMatch(replay, match.state, audience, absent, ratings))
    log.info("match_finished", {"room": room.code, "match": match.id, "rounds": match.state.round})


def note_forfeits(room: Room, before: State, after: State) -> bool:
    """Marks whoever has just gone out of the match, or ended it, without being there."""
    marked = False
    for seat, member in enumerate(room.seats):
        if before.alive[seat] and (after.phase == "over" or not after.alive[seat]):
            # A link that drops for an instant at the wrong moment is not staying away.
            stays_away = member.is_away and member.timeouts > 0
            member.forfeited = member.stand_in or (room.ranked and stays_away)
            marked = marked or member.forfeited
    return marked


def _rated(room: Room, match: Match) -> list[Rated]:
    if all(member.forfeited for member in room.seats):
        return []
    last, before = len(room.seats) + 1, [member.skill or Skill() for member in room.seats]
    places = [last if m.forfeited else match.state.places[at] for at, m in enumerate(room.seats)]
    after = rate(before, places)
    for seat in (at for at, member in enumerate(room.seats) if member.forfeited):
        # As if alone in last place: sharing it with other leavers would soften the loss.
        after[seat] = rate(before, [p + (at == seat) for at, p in enumerate(places)])[seat]
    return [
        Rated(
            RatingChange(rating(old.mu), rating(new.mu), new.matches < PROVISIONAL_MATCHES),
            new.mu - old.mu,
            new.sigma / old.sigma,
        )
        for old, new in zip(before, after, strict=True)
    ]


def _count(room: Room, match: Match, absent: list[int]) -> None:
    tally = {row.player: row for row in room.tally}
    for seat, member in enumerate(room.seats):
        row = tally.get(member.player) or Tally(member.player, member.name, 0, 0)
        won = seat in match.state.winners and seat not in absent
        tally[member.player] = Tally(member.player, member.name, row.wins + won, row.matches + 1)
    room.tally = sorted(tally.values(), key=lambda row: (-row.wins, row.matches))[:PAGE]
