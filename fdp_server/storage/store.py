"""Writes the core's batches, and reads back the rooms that were open."""

import logging
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence

import msgspec

from fdp_server.core.core import StoredRoom
from fdp_server.core.records import (
    Change,
    DropJournal,
    DropRoom,
    Entry,
    FinishMatch,
    Forget,
    Prune,
    SaveRoom,
    SetBan,
)
from fdp_server.storage import archive

log = logging.getLogger("fdp")

# One statement for any number of entries. Row by row, each would wait its turn for the GIL.
_APPEND = """
    INSERT OR REPLACE INTO journal
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
    FROM json_each(?)
"""
_NOTE_NAME = """
    INSERT OR IGNORE INTO players (player, name, matches, wins, exact, over, under)
    VALUES (?, ?, 0, 0, 0, 0, 0)
"""
_MATCH_OF_ROOM = "CASE WHEN json_valid(record) THEN json_extract(record, '$.match') END"
_encode = msgspec.json.Encoder().encode


class Store:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.more_to_prune = False

    def commit(self, entries: Sequence[Entry], changes: Sequence[Change]) -> None:
        """All of it or none of it. Raises `sqlite3.Error`, after which it can be tried again."""
        db = self.db
        if not changes:
            db.execute(_APPEND, (_encode(entries).decode(),))
            return
        with db:
            db.execute("BEGIN IMMEDIATE")
            db.execute(_APPEND, (_encode(entries).decode(),))
            for change in changes:
                try:
                    self._apply(change)
                except (ValueError, zlib.error):  # a damaged old row, which no retry would mend
                    log.exception("change_skipped", {"kind": type(change).__name__})

    def _apply(self, change: Change) -> None:
        db = self.db
        match change:
            case SaveRoom(code, record):
                db.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?)", (code, record.decode()))
            case DropRoom(code):
                of_room = f"SELECT {_MATCH_OF_ROOM} FROM rooms WHERE code = ?"
                db.execute(f"DELETE FROM journal WHERE match = ({of_room})", (code,))
                db.execute("DELETE FROM rooms WHERE code = ?", (code,))
            case DropJournal(match):
                db.execute("DELETE FROM journal WHERE match = ?", (match,))
            case FinishMatch():
                archive.add(db, change)
            case Forget(player):
                archive.forget(db, player)
            case Prune():
                self.more_to_prune = archive.prune(db, change)
            case SetBan(target, True, name):
                db.execute("INSERT OR IGNORE INTO bans VALUES (?)", (target,))
                if name:
                    db.execute(_NOTE_NAME, (target, name))
            case SetBan(target, False):
                db.execute("DELETE FROM bans WHERE target = ?", (target,))

    def rooms(self) -> Iterator[StoredRoom]:
        """Every open room, the last saved first. Finished matches are not read."""
        rows = f"SELECT code, CAST(record AS BLOB), {_MATCH_OF_ROOM} FROM rooms ORDER BY rowid DESC"
        journal = "SELECT number, CAST(action AS BLOB) FROM journal WHERE match = ? ORDER BY number"
        for code, record, match in self.db.execute(rows).fetchall():
            yield code, record, self.db.execute(journal, (match,)).fetchall()

    def bans(self) -> list[str]:
        return [target for (target,) in self.db.execute("SELECT target FROM bans")]

    def key(self, name: str, make: Callable[[], bytes]) -> bytes:
        """A permanent key, made on first use. It lives here so that every backup has it."""
        row = self.db.execute("SELECT value FROM keys WHERE name = ?", (name,)).fetchone()
        if row:
            return bytes(row[0])
        self.db.execute("INSERT INTO keys VALUES (?, ?)", (name, value := make()))
        self.db.execute("PRAGMA wal_checkpoint(FULL)")  # people will pin it: outlast a power cut
        return value
