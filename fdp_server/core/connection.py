"""One client's connection, whichever door it came through. A player may have many in turn."""

from typing import Protocol

from fdp.protocol.frames import FrameReader
from fdp_server.core.budgets import Bucket, budget_of
from fdp_server.core.policy import Limits
from fdp_server.core.records import Lookup


class Wire(Protocol):
    """What a door provides."""

    def write(self, data: bytes, /) -> None: ...

    def close(self) -> None: ...


class _Cut:
    """The wire of a connection that has ended."""

    def write(self, data: bytes, /) -> None:
        pass

    def close(self) -> None:
        pass


class Connection:
    __slots__ = (
        "backlog",
        "budget",
        "chats",
        "frames",
        "heard_at",
        "name",
        "origin",
        "player",
        "requests",
        "said_all",
        "skipped",
        "vouched",
        "waiting",
        "wire",
    )

    def __init__(
        self, wire: Wire, origin: str, vouched: str | None, limits: Limits, now: float
    ) -> None:
        self.wire = wire
        self.origin = origin  # an IP address, or BROKER
        self.budget = budget_of(origin)
        self.vouched = vouched  # the player, if the door has proved who it is
        self.player = self.name = ""  # set by hello
        self.frames = FrameReader(limits.frame_bytes)
        self.heard_at = now
        self.requests = Bucket(limits.request_burst, limits.requests_per_second, now)
        self.chats = Bucket(limits.chat_burst, limits.chats_per_second, now)
        self.waiting: Lookup | None = None  # later requests wait behind it, to keep their order
        self.said_all = False  # it has closed its half, and is only waiting for answers
        self.backlog: int | None = None  # bytes written since the wire backed up, if it has
        self.skipped = b""  # the newest snapshot held back meanwhile

    def hang_up(self) -> None:
        # The wire refers back to this. Left as a cycle, its TLS buffers would wait for a full
        # collection, which the server puts off for as long as it can.
        wire, self.wire = self.wire, _Cut()
        wire.close()
