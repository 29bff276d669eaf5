"""The database's schema, as the steps that lead to it. A step that has shipped never changes."""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = 0x46445021  # "FDP!"


def _run(db: sqlite3.Connection, script: str) -> None:
    # `executescript` would commit, and a migration is all or nothing.
    for statement in script.split(";"):
        db.execute(statement)


def _journal(db: sqlite3.Connection) -> None:
    _run(
        db,
        """
        CREATE TABLE keys (name TEXT PRIMARY KEY, value BLOB NOT NULL);
        CREATE TABLE bans (target TEXT PRIMARY KEY);
        CREATE TABLE rooms (code TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
        CREATE TABLE journal (
            match TEXT, number INTEGER, action TEXT NOT NULL, PRIMARY KEY (match, number)
        ) WITHOUT ROWID;
        CREATE TABLE replays (
            number INTEGER PRIMARY KEY, match TEXT NOT NULL UNIQUE, audience TEXT,
            replay BLOB NOT NULL
        )
        """,
    )


MIGRATIONS: tuple[Callable[[sqlite3.Connection], None], ...] = (_journal,)
VERSION = len(MIGRATIONS)


def migrate(db: sqlite3.Connection, version: int) -> None:
    if version == VERSION:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[version:]:
            step(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {VERSION}")
