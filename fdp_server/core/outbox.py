"""Commit, then tell: every message waits here until all that came before it is stored."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from fdp.protocol.frames import frame
from fdp.protocol.messages import Message
from fdp_server.core.connection import Connection
from fdp_server.core.records import Change, Entry

# How two kinds of frame begin, after the length and the size of the map.
_PONG, _SNAPSHOT = b"\xa4type\xa4pong", b"\xa4type\xa8snapshot"
_NO_ID = 0x84  # a snapshot of four keys


@dataclass(slots=True)
class Batch:
    """One transaction, and what may be said once it has committed."""

    entries: list[Entry] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    mail: dict[Connection, list[bytes]] = field(default_factory=lambda: defaultdict(list))
    then: list[Callable[[], object]] = field(default_factory=list)


class Outbox:
    def __init__(self, queued_bytes: int) -> None:
        self.open = Batch()
        self.committing: Batch | None = None
        self.stalled = False  # the disk is failing or slow, so nothing may change
        self.asker: Connection | None = None  # whose request is being handled, until answered
        self.request_id: int | None = None
        self.overflowed: list[Connection] = []  # slow readers, for the core to drop
        self._queued_bytes = queued_bytes

    def store(self, change: Change) -> None:
        self.open.changes.append(change)

    def send(self, connection: Connection, message: Message) -> None:
        self.post(connection, frame(message))

    def answer(self, message: Message) -> None:
        asker, self.asker = self.asker, None
        if asker:
            message.id = self.request_id
            self.send(asker, message)

    def post(self, connection: Connection, data: bytes) -> None:
        if self.stalled:  # nothing changes then, so whatever is said depends on no commit
            self._write(connection, [data])
        else:
            self.open.mail[connection].append(data)

    def afterwards(self, act: Callable[[], object]) -> None:
        """Calls `act` after what has been posted so far is written."""
        if self.stalled:
            act()
        else:
            self.open.then.append(act)

    def seal(self) -> Batch | None:
        """The next batch to commit, if there is one and the last is done."""
        while self.committing is None:
            batch = self.open
            if not (batch.mail or batch.entries or batch.changes or batch.then):
                break
            self.open = Batch()
            if batch.entries or batch.changes:
                self.committing = batch
                return batch
            self._release(batch)
        return None

    def committed(self) -> None:
        batch, self.committing, self.stalled = self.committing, None, False
        assert batch is not None
        self._release(batch)

    def stall(self) -> None:
        self.stalled = True
        for batch in filter(None, [self.committing, self.open]):
            for connection, frames in batch.mail.items():
                if pongs := [data for data in frames if data.startswith(_PONG, 5)]:
                    frames[:] = [data for data in frames if not data.startswith(_PONG, 5)]
                    self._write(connection, pongs)

    def backed_up(self, connection: Connection, backed_up: bool) -> None:
        """A door says that a reader has fallen behind, or has caught up."""
        connection.backlog = 0 if backed_up else None
        if not backed_up and connection.skipped:
            newest, connection.skipped = connection.skipped, b""
            connection.wire.write(newest)

    def _release(self, batch: Batch) -> None:
        for connection, frames in batch.mail.items():
            self._write(connection, frames)
        for act in batch.then:
            act()

    def _write(self, connection: Connection, frames: list[bytes]) -> None:
        if connection.backlog is None:
            connection.wire.write(b"".join(frames))
            return
        for data in frames:
            is_snapshot = data.startswith(_SNAPSHOT, 5)
            if is_snapshot and data[4] == _NO_ID:
                connection.skipped = data
                continue
            data, connection.skipped = data if is_snapshot else connection.skipped + data, b""
            connection.backlog += len(data)
            if connection.backlog > self._queued_bytes:
                self.overflowed.append(connection)
                return
            connection.wire.write(data)
