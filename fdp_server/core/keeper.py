"""Keeps every room in order as time passes and people come and go."""

import heapq
import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager

from fdp_server.core.lobby import Lobby
from fdp_server.core.outbox import Outbox
from fdp_server.core.referee import Referee
from fdp_server.core.room import Room
from fdp_server.core.seating import Seating
from fdp_server.core.snapshots import publish

log = logging.getLogger("fdp")

AWAY_SEAT_SECONDS, AWAY_HOST_SECONDS, IDLE_HOST_SECONDS = 120, 60, 60
_ROOMS_PER_WAKE = 50  # then sockets get a turn


class Keeper:
    def __init__(
        self, lobby: Lobby, seating: Seating, referee: Referee, outbox: Outbox, abandoned: float
    ) -> None:
        self._lobby, self._seating, self._referee, self._outbox = lobby, seating, referee, outbox
        self._abandoned_seconds = abandoned
        self._alarms: list[tuple[float, str]] = []  # a heap; stale entries are skipped

    @property
    def next_wake(self) -> float:
        return self._alarms[0][0] if self._alarms and not self._outbox.stalled else math.inf

    def wake(self, now: float) -> None:
        due: list[Room] = []
        while self.next_wake <= now and len(due) < _ROOMS_PER_WAKE:
            when, code = heapq.heappop(self._alarms)
            room = self._lobby.rooms.get(code)
            if room and room.alarm_at == when:
                room.alarm_at = math.inf
                due.append(room)
        for room in due:
            with self.guard(room):
                if room.chores_at <= now:
                    self.settle(room, now)
                if room.code in self._lobby.rooms:
                    self._referee.wake(room, now)
                    self.moved(room, now)

    @contextmanager
    def guard(self, room: Room) -> Iterator[None]:
        try:
            yield
        except Exception:
            self.set_aside(room)

    def set_aside(self, room: Room) -> None:
        """A fault stops one room only. Its stored match is there for the next start."""
        log.exception("room_set_aside", {"room": room.code})
        self._lobby.set_aside.add(room.code)
        self._lobby.remove(room)

    def moved(self, room: Room, now: float) -> None:
        """Follows a move, which changes no seat unless it ends the match."""
        if room.running and not room.end_votes:
            self._set_alarm(room)
        else:
            self.settle(room, now)

    def settle(self, room: Room, now: float, *, game_changed: bool = False) -> None:
        """Follows any other change: does what has come due, then stores and shows the room."""
        people = room.people
        occupied = any(member.connection for member in people)
        if occupied != room.occupied:
            room.occupied, room.occupied_changed_at = occupied, now
        if not self._outbox.stalled:
            expires = math.inf if occupied else room.occupied_changed_at + self._abandoned_seconds
            if not people or expires <= now:
                self._lobby.close(room, "abandoned" if people else "empty")
                return
            if room.grace_until is not None and self._grace_is_over(room, now):
                room.grace_until, game_changed = None, True
            room.chores_at = min(
                expires,
                self._free_seats(room, now),
                self._choose_host(room, now),
                room.grace_until or math.inf,
            )
            if self._most_want_to_stop(room):
                self._referee.stop(room, now)
                self.settle(room, now)
                return
        if room.match:
            self._referee.set_clocks(room, room.match, now)
        publish(room, self._outbox, now, game_changed=game_changed)
        self._lobby.relist(room)
        self._set_alarm(room)

    def _set_alarm(self, room: Room) -> None:
        # Most moves only put the deadline later, and the alarm already set will find that out.
        when = min(room.chores_at, self._referee.due(room))
        if when < room.alarm_at:
            room.alarm_at = when
            heapq.heappush(self._alarms, (when, room.code))
            if len(self._alarms) > 4 * len(self._lobby.rooms) + 100:
                rooms = self._lobby.rooms.values()
                self._alarms = sorted((r.alarm_at, r.code) for r in rooms if r.alarm_at < math.inf)

    def _grace_is_over(self, room: Room, now: float) -> bool:
        return now >= (room.grace_until or 0) or not any(m.is_away for m in room.seats)

    def _free_seats(self, room: Room, now: float) -> float:
        """Lets go of whoever has been away too long. Returns when to look again."""
        if room.match is None and room.line:
            self._seating.reopen(room)
        again = math.inf
        for member in room.watchers[:] if room.running else room.people:
            if member.is_away and room.occupied:
                since = max(member.away_since, room.occupied_changed_at, room.open_since)
                if since + AWAY_SEAT_SECONDS <= now:
                    self._seating.leave(room, member)
                else:
                    again = min(again, since + AWAY_SEAT_SECONDS)
        return again

    def _choose_host(self, room: Room, now: float) -> float:
        """Passes the host's part on if it has to, and notes an idle host."""
        if room.ranked:
            return math.inf
        seated = [member for member in room.seats if member.is_person]
        after = room.host_seat  # whoever has moved up into it is next
        heirs = [m for m in room.seats[after:] + room.seats[:after] if m.connection]
        host, again = room.host, math.inf
        if host not in seated:
            host = next(iter(heirs + seated), None)
        elif host and host.is_away and heirs:
            again = host.away_since + AWAY_HOST_SECONDS
            if again <= now:
                host, again = heirs[0], math.inf
        awaited = len(seated) > 1 and (room.paused or not room.running)
        if host is not room.host or not (awaited and room.host_awaited):
            room.host_acted_at = now
        room.host, room.host_awaited = host, awaited
        room.host_seat = room.seats.index(host) if host else 0
        room.paused = room.paused and host is not None  # nobody could resume it
        idle_at = room.host_acted_at + IDLE_HOST_SECONDS if awaited else math.inf
        room.host_idle = idle_at <= now
        return again if room.host_idle else min(again, idle_at)

    def _most_want_to_stop(self, room: Room) -> bool:
        if not room.end_votes:
            return False
        voters = [m.player for m in room.seats if not m.is_bot and room.is_playing(m)]
        room.end_votes = [player for player in room.end_votes if player in voters]
        return 2 * len(room.end_votes) > len(voters)
