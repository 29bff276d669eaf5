"""A room and the people and bots in it."""

import math
import unicodedata
from dataclasses import dataclass, field

from fdp.protocol.settings import Settings
from fdp.protocol.snapshot import RatingChange, Status, Tally
from fdp.text import MAX_NAME
from fdp_server.core.connection import Connection
from fdp_server.core.match import Match
from fdp_server.core.records import MemberRecord

IDLE_TIMEOUTS = 2


class Member(MemberRecord, eq=False):
    """Someone in a seat or in the gallery. What it adds to its record does not outlive a restart.

    `level` is set for a bot that the host added. `stand_in` means that a bot plays for this
    person, and `left` that they have also gone from the room.
    """

    connection: Connection | None = None
    away_since: float = 0.0
    timeouts: int = 0  # running

    @property
    def is_person(self) -> bool:
        return self.level is None and not self.left

    @property
    def is_bot(self) -> bool:
        return self.level is not None or self.stand_in

    @property
    def is_away(self) -> bool:
        return self.connection is None and self.is_person

    @property
    def is_idle(self) -> bool:
        return self.timeouts >= IDLE_TIMEOUTS


@dataclass(slots=True, eq=False)
class Room:
    code: str
    settings: Settings
    seats: list[Member] = field(default_factory=list)
    watchers: list[Member] = field(default_factory=list)
    host: Member | None = None
    match: Match | None = None
    lock: bytes = b""
    paused: bool = False
    kicked: list[str] = field(default_factory=list)
    end_votes: list[str] = field(default_factory=list)
    tally: list[Tally] = field(default_factory=list)
    ranked: bool = False
    ratings: list[RatingChange] = field(default_factory=list)

    # The rest does not outlive a restart.
    budget: str | None = None  # of whoever made it
    occupied: bool = False  # someone is connected
    occupied_changed_at: float = 0.0
    open_since: float = 0.0  # the end of the last match
    host_seat: int = 0
    host_awaited: bool = False  # others are seated, and only the host can start or resume
    host_acted_at: float = 0.0
    host_idle: bool = False
    grace_until: float | None = None  # the clock stands while people come back from a restart
    chores_at: float = math.inf
    alarm_at: float = math.inf
    stored: bytes = b""  # its record, as last stored
    shown: bytes = b""  # the `room` of its snapshots, as last sent

    @property
    def status(self) -> Status:
        if self.match is None:
            return "waiting"
        return "finished" if self.match.state.phase == "over" else "playing"

    @property
    def running(self) -> Match | None:
        """The match, unless it is over."""
        return self.match if self.match and self.match.state.phase != "over" else None

    @property
    def seats_fixed(self) -> bool:
        """Seats cannot change during a match, nor after a ranked one."""
        return bool(self.running or (self.ranked and self.match))

    @property
    def people(self) -> list[Member]:
        return [member for member in self.seats if member.is_person] + self.watchers

    @property
    def line(self) -> list[Member]:
        return [member for member in self.watchers if member.in_line]

    def find(self, player: str) -> Member | None:
        for member in (*self.seats, *self.watchers):
            if member.player == player:
                return member
        return None

    def is_playing(self, member: Member) -> bool:
        """Whether `member` is alive in a running match."""
        match = self.running
        return bool(match and member in self.seats and match.state.alive[self.seats.index(member)])

    def free_name(self, name: str) -> str:
        """`name`, numbered if it is taken here."""
        taken = {_folded(member.name) for member in (*self.seats, *self.watchers)}
        free, number = name, 1
        while _folded(free) in taken:
            number += 1
            free = f"{name[: MAX_NAME - len(str(number)) - 1].rstrip()} {number}"
        return free


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
