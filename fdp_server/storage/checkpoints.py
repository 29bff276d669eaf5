"""Copies the write-ahead log into the database without holding up commits.

SQLite's own checkpoints run inside a commit, and with thousands of tables they take tens of
milliseconds. Here another thread does the bulk. Only the writer can finish one while commits
keep coming, and the log starts over only after a finished one, so the writer does the last bit.
"""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

_EVERY_PAGES = 3000
_PASSES = 3  # each takes what came during the one before
_SAFETY_NET_PAGES = 30_000
_CHECKPOINT = "PRAGMA wal_checkpoint(PASSIVE)"


class Checkpoints:
    def __init__(self, writer: sqlite3.Connection, path: Path) -> None:
        self._writer, self._path = writer, path
        self._pages = 0
        self._bulk: threading.Thread | None = None
        writer.execute(f"PRAGMA wal_autocheckpoint = {_SAFETY_NET_PAGES}")

    def after_commit(self, pages: int) -> None:
        """For the writer's thread, with a guess at how many pages the commit wrote."""
        self._pages += pages
        if self._bulk is None and self._pages >= _EVERY_PAGES:
            self._bulk = threading.Thread(target=self._copy_bulk, name="checkpoint", daemon=True)
            self._bulk.start()
        elif self._bulk and not self._bulk.is_alive():
            self._bulk, self._pages = None, 0
            with suppress(sqlite3.Error):  # the log keeps it all, and a failing disk fails commits
                self._writer.execute(_CHECKPOINT).fetchall()

    def _copy_bulk(self) -> None:
        with suppress(sqlite3.Error), closing(sqlite3.connect(self._path)) as db:
            for _ in range(_PASSES):
                db.execute(_CHECKPOINT).fetchall()
