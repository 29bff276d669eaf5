"""Every room, who is in which, and the list that the public sees."""

import logging
from collections import Counter
from itertools import chain, islice
from random import Random

from fdp.errors import RefusedError
from fdp.game.rules import MAX_PLAYERS
from fdp.protocol import PAGE
from fdp.protocol.messages import Left, RoomRow, Rooms
from fdp.protocol.settings import Settings
from fdp_server.core.budgets import over_limit
from fdp_server.core.outbox import Outbox
from fdp_server.core.policy import Limits
from fdp_server.core.records import DropRoom
from fdp_server.core.room import Room

log = logging.getLogger("fdp")

# No two look or sound alike, and with no vowels they spell nothing.
_CODE_LETTERS, _CODE_LENGTH = "CDFGHJKLMPQRTVWXZ234679", 5


def offset_of(cursor: str | None) -> int:
    if cursor is None:
        return 0
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) < 16):
        raise RefusedError("bad_message", "cursor must be the `next` of an earlier answer")
    return int(cursor)


class Lobby:
    def __init__(self, outbox: Outbox, random: Random, limits: Limits) -> None:
        self._outbox, self._random, self._limits = outbox, random, limits
        self.rooms: dict[str, Room] = {}
        self.room_of: dict[str, Room] = {}  # by player
        self.ranked: dict[str, Room] = {}
        self.set_aside: set[str] = set()  # codes of faulty rooms, which stay on disk
        self._made_by: Counter[str | None] = Counter()
        # Kept up to date as rooms change, so that no request sorts thousands of them.
        self._joinable: dict[str, RoomRow] = {}
        self._busy: dict[str, RoomRow] = {}
        self._abandoned: dict[str, Room] = {}  # not playing, and empty the longest first

    def open(
        self, settings: Settings, budget: str | None, now: float, *, ranked: bool = False
    ) -> Room:
        if budget is not None and self._made_by[budget] >= self._limits.rooms_per_address:
            self._make_space("rooms_per_address", self._limits.rooms_per_address, budget)
        if len(self.rooms) >= self._limits.rooms:
            self._make_space("rooms", self._limits.rooms, None)
        code = ""
        while not code or code in self.rooms or code in self.set_aside:
            code = "".join(self._random.choices(_CODE_LETTERS, k=_CODE_LENGTH))
        room = Room(code, settings, ranked=ranked, budget=budget, occupied_changed_at=now)
        self.add(room)
        log.info("room_opened", {"room": code})
        return room

    def check_free(self, player: str) -> None:
        if room := self.room_of.get(player):
            raise RefusedError("already_in_room", f"you are in room {room.code}: leave it first")

    def add(self, room: Room) -> None:
        self.rooms[room.code] = room
        if room.ranked:
            self.ranked[room.code] = room
        self._made_by[room.budget] += 1

    def close(self, room: Room, why: str) -> None:
        """Ends a room for good."""
        self.remove(room)
        self._outbox.store(DropRoom(room.code))
        log.info("room_closed", {"room": room.code, "why": why})

    def remove(self, room: Room) -> None:
        """Takes a room out of play, and leaves what is stored of it."""
        if self.rooms.pop(room.code, None) is None:
            return
        for listing in (self._joinable, self._busy, self._abandoned, self.ranked):
            listing.pop(room.code, None)
        self._made_by[room.budget] -= 1
        if not self._made_by[room.budget]:
            del self._made_by[room.budget]
        for member in room.people:
            if self.room_of.get(member.player) is room:
                del self.room_of[member.player]
                if member.connection:
                    self._outbox.send(member.connection, Left("closed"))

    def relist(self, room: Room) -> None:
        code, taken = room.code, sum(not member.left for member in room.seats)
        if room.occupied or room.running:
            self._abandoned.pop(code, None)
        else:
            self._abandoned[code] = room
        joinable = not room.seats_fixed and taken + len(room.line) < MAX_PLAYERS
        listing, other = (self._joinable, self._busy) if joinable else (self._busy, self._joinable)
        other.pop(code, None)
        if room.occupied and room.settings.public:
            host = room.host.name if room.host else ""
            rules, seats, locked = room.settings.rules, len(room.seats), bool(room.lock)
            listing[code] = RoomRow(code, room.status, rules, host, seats, locked, room.ranked)
        else:
            listing.pop(code, None)

    def page(self, cursor: str | None) -> Rooms:
        start = offset_of(cursor)
        rows = chain(reversed(self._joinable.values()), reversed(self._busy.values()))
        more = start + PAGE < len(self._joinable) + len(self._busy)
        return Rooms(tuple(islice(rows, start, start + PAGE)), str(start + PAGE) if more else None)

    def _make_space(self, limit: str, value: int, budget: str | None) -> None:
        for room in self._abandoned.values():
            if budget in (None, room.budget):
                return self.close(room, f"abandoned, and at the limit on {limit}")
        raise over_limit(limit, value)
