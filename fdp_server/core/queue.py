"""The ranked queue, and the tables that form from it."""

import math

from fdp.errors import RefusedError
from fdp.protocol.messages import Queued
from fdp.protocol.settings import expand
from fdp_server.core.connection import Connection
from fdp_server.core.keeper import Keeper
from fdp_server.core.lobby import Lobby
from fdp_server.core.outbox import Outbox
from fdp_server.core.policy import Policy
from fdp_server.core.records import Skill
from fdp_server.core.referee import Referee
from fdp_server.core.seating import Seating

TABLE = 6
SETTINGS = expand({"rules": "4dinha", "turn_seconds": 20, "spectators": "no_cards"})

# At pace 1. A moment for a crowd to arrive, so that there are ratings to choose between.
_GATHER_SECONDS = 2.0
_RETRY_SECONDS = 5.0


class RankedQueue:
    def __init__(
        self,
        policy: Policy,
        lobby: Lobby,
        seating: Seating,
        referee: Referee,
        keeper: Keeper,
        outbox: Outbox,
    ) -> None:
        self._policy, self._lobby, self._seating = policy, lobby, seating
        self._referee, self._keeper, self._outbox = referee, keeper, outbox
        self.waiting: dict[Connection, Skill] = {}  # the longest waiting first
        self._forms_at = math.inf

    @property
    def next_wake(self) -> float:
        return math.inf if self._outbox.stalled else self._forms_at

    def check(self, player: str) -> None:
        self._lobby.check_free(player)
        for room in self._lobby.ranked.values():
            if (member := room.find(player)) and room.is_playing(member):
                raise RefusedError("still_playing", f"you are still alive in room {room.code}")

    def enter(self, connection: Connection, skill: Skill, now: float) -> None:
        is_new = connection not in self.waiting
        self.waiting[connection] = skill
        self._outbox.answer(Queued(len(self.waiting)))
        if is_new:
            self._tell_count(but=connection)
        if len(self.waiting) >= TABLE:
            self._forms_at = min(self._forms_at, now + _GATHER_SECONDS * self._policy.pace)

    def leave(self, connection: Connection) -> bool:
        """Whether they were waiting."""
        if self.waiting.pop(connection, None) is None:
            return False
        self._tell_count()
        return True

    def wake(self, now: float) -> None:
        if self.next_wake > now:
            return
        self._forms_at, before = math.inf, len(self.waiting)
        try:
            while table := self._choose():
                self._seat(table, now)
        except RefusedError:  # at the limit on rooms
            self._forms_at = now + _RETRY_SECONDS
        if len(self.waiting) != before:
            self._tell_count()

    def _choose(self) -> list[Connection]:
        """Whoever has waited longest, so that nobody starves, and the five nearest in rating."""
        if len(self.waiting) < TABLE:
            return []
        mu = next(iter(self.waiting.values())).mu
        by_address, table = self._policy.ranked_one_seat_per_address, dict[object, Connection]()
        for each in sorted(self.waiting, key=lambda each: abs(self.waiting[each].mu - mu)):
            table.setdefault((by_address and each.budget) or each, each)
            if len(table) == TABLE:
                return list(table.values())
        return []

    def _seat(self, table: list[Connection], now: float) -> None:
        room = self._lobby.open(SETTINGS, None, now, ranked=True)
        skills = [self.waiting.pop(connection) for connection in table]
        with self._keeper.guard(room):
            for connection, skill in zip(table, skills, strict=True):
                pastime = self._lobby.room_of.get(connection.player)
                if pastime and (member := pastime.find(connection.player)):
                    self._seating.leave(pastime, member)
                    self._keeper.settle(pastime, now)
                self._seating.seat(room, connection).skill = skill
            self._referee.begin(room, now)
            self._keeper.settle(room, now)

    def _tell_count(self, but: Connection | None = None) -> None:
        for connection in self.waiting:
            if connection is not but:
                self._outbox.send(connection, Queued(len(self.waiting)))
