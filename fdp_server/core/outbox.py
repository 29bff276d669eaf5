"""Commit, then tell: every message waits here until all that came before it is stored."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from fdp.protocol.frames import frame
from fdp.protocol.messages import Message, Pong
from fdp_server.core.connection import Connection
from fdp_server.core.records import Change, Entry


class Skippable(bytes):
    """A snapshot that answers no request, so the next one may take its place."""

    __slots__ = ()


class Urgent(bytes):
    """A pong, which must not wait for a failing disk."""

    __slots__ = ()


@dataclass(slots=True)
class Batch:
    """One transaction, and what may be said once it has committed."""

    entries: list[Entry] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    mail: dict[Connection, list[bytes]] = field(default_factory=lambda: defaultdict(list))
    then: list[Callable[[], object]] = field(default_factory=list)


class Outbox:
    """Two things here are relied on all over the core.

    Each request is answered once: `asker` is set while it is handled, and the first `answer`,
    or the first snapshot for the asker, carries its id and clears it.

    While `stalled`, nothing that is stored may change and no snapshot may be built. So whatever
    else is said depends on no commit, and is written at once.
    """

    def __init__(self, queued_bytes: int) -> None:
        self.open = Batch()
        self.committing: Batch | None = None
        self.stalled = False  # the disk is failing, or slow
        self.asker: Connection | None = None
        self.request_id: int | None = None
        self.overflowed: list[Connection] = []  # slow readers, for the core to drop
        self._queued_bytes = queued_bytes

    def store(self, change: Change) -> None:
        self.open.changes.append(change)

    def send(self, connection: Connection, message: Message) -> None:
        data = frame(message)
        self.post(connection, Urgent(data) if isinstance(message, Pong) else data)

    def answer(self, message: Message) -> None:
        asker, self.asker = self.asker, None
        if asker:
            message.id = self.request_id
            self.send(asker, message)

    def post(self, connection: Connection, data: bytes) -> None:
        if self.stalled:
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
                if pongs := [data for data in frames if isinstance(data, Urgent)]:
                    frames[:] = [data for data in frames if not isinstance(data, Urgent)]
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

    def _write(self, connection: Connection, frames: Sequence[bytes]) -> None:
        if connection.backlog is None:
            connection.wire.write(b"".join(frames))
            return
        for data in frames:
            if isinstance(data, Skippable):
                connection.skipped = data
                continue
            data, connection.skipped = connection.skipped + data, b""
            connection.backlog += len(data)
            if connection.backlog > self._queued_bytes:
                self.overflowed.append(connection)
                return
            connection.wire.write(data)
