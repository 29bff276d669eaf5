"""A server as a child process. It stops when its stdin closes, so it dies with the terminal."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fdp.errors import FdpError

_DYING_SECONDS, _STOP_SECONDS = 2, 5


class Invitation(NamedTuple):
    door: str
    line: str
    room_line: str

    def to(self, code: str | None) -> str:
        return self.room_line.replace("{code}", code) if code else self.line


class Listening(NamedTuple):
    port: int
    fingerprint: str | None
    invitations: tuple[Invitation, ...]


class Child:
    """Starts at once, so that it loads while the caller does."""

    def __init__(self, folder: Path, *flags: str, port: int = 0, broker: str = "") -> None:
        self._folder, self._flags, self._broker = folder, flags, broker
        # The broker's address may hold a password, and anyone can read a command line.
        environment = {name: value for name, value in os.environ.items() if name != "FDP_MQTT"}
        command = ["-m", "fdp_server", "--child", "--data-dir", str(folder), "--port", str(port)]
        self._process = subprocess.Popen(
            # Without -P, a random.py in the player's current folder would replace Python's own.
            [sys.executable, "-P", *command, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment | ({"FDP_MQTT": broker} if broker else {}),
            start_new_session=True,  # Ctrl+C is for the client to answer
        )

    @classmethod
    def solo(cls, folder: Path) -> "Child":
        pace = os.environ.get("FDP_PACE") or "1"
        return cls(folder, "--solo", "--host", "127.0.0.1", "--pace", pace)

    def died(self) -> bool:
        """Blocks for a moment, as a dying server drops its connections before it ends."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_DYING_SECONDS)
        return self._process.returncode is not None

    def again(self, port: int) -> "Child":
        return Child(self._folder, *self._flags, port=port, broker=self._broker)

    def listening(self) -> Listening:
        """Blocks until the server says where it listens, or why it cannot."""
        assert self._process.stdout
        try:
            said = json.loads(self._process.stdout.readline())
        except ValueError:
            said = {"error": "other", "detail": str(self._folder / "server.log")}
        if "error" in said:
            self.stop()
            raise FdpError(f"server_{said['error']}", said["detail"])
        doors = said.get("invitations", ())
        invitations = (Invitation(each["door"], each["line"], each["room_line"]) for each in doors)
        return Listening(said["port"], said.get("fingerprint"), tuple(invitations))

    def stop(self) -> None:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.close()
        try:
            self._process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._process.stdout.close()
