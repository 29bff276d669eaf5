"""Finished matches."""

import json
import sqlite3
import zlib

import msgspec

from fdp_server.core.records import FinishMatch


def add(db: sqlite3.Connection, finished: FinishMatch) -> None:
    match = finished.replay.match
    in_order = "SELECT action FROM journal WHERE match = ? ORDER BY number"
    (actions,) = db.execute(f"SELECT group_concat(action) FROM ({in_order})", (match,)).fetchone()
    fields = msgspec.structs.asdict(finished.replay) | {"actions": msgspec.Raw(f"[{actions}]")}
    audience = None if finished.audience is None else json.dumps(finished.audience)
    db.execute(
        "INSERT INTO replays (match, audience, replay) VALUES (?, ?, ?)",
        (match, audience, zlib.compress(msgspec.json.encode(fields), 1)),
    )
