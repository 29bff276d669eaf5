"""What the end of a match does to its room, and leaves on record."""

import logging

from fdp.protocol import PAGE
from fdp.protocol.snapshot import Tally
from fdp.replay import Player, Replay
from fdp_server.core.match import Match
from fdp_server.core.outbox import Outbox
from fdp_server.core.records import FinishMatch
from fdp_server.core.room import Room

log = logging.getLogger("fdp")


def conclude(room: Room, match: Match, outbox: Outbox, now: float, finished: int) -> None:
    room.paused, room.end_votes, room.grace_until = False, [], None
    room.open_since = room.host_acted_at = now
    for member in room.seats:
        member.stand_in, member.timeouts = member.left, 0
    if not match.state.stopped:
        _count(room, match)
    replay = Replay(
        match=match.id,
        finished=finished,
        settings=room.settings,
        seats=tuple(Player(m.player, m.name, m.level is not None) for m in room.seats),
        actions=(),
    )
    private = room.lock or not room.settings.public or room.settings.spectators == "off"
    audience = [member.player for member in room.seats + room.watchers] if private else None
    outbox.store(FinishMatch(replay, match.state, audience))
    log.info("match_finished", {"room": room.code, "match": match.id, "rounds": match.state.round})


def _count(room: Room, match: Match) -> None:
    tally = {row.player: row for row in room.tally}
    for seat, member in enumerate(room.seats):
        row = tally.get(member.player) or Tally(member.player, member.name, 0, 0)
        won = seat in match.state.winners and not member.left
        tally[member.player] = Tally(member.player, member.name, row.wins + won, row.matches + 1)
    room.tally = sorted(tally.values(), key=lambda row: (-row.wins, row.matches))[:PAGE]
