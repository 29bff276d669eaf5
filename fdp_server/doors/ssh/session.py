"""One guest's visit: their command, the server's password if it has one, and then the TUI."""

import asyncio
import base64
import codecs
import logging
import re
import secrets
import shutil
import socket
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

import asyncssh

from fdp.errors import RefusedError
from fdp.text import MAX_NAME, clean, clean_name
from fdp_server.core.budgets import budget_of, over_limit
from fdp_server.core.credentials import player_id
from fdp_server.doors.ssh.program import Program, environment
from fdp_server.doors.ssh.words import WORDS
from fdp_server.doors.tcp import SocketLine
from fdp_server.hub import Hub
from fdp_server.invitations import ssh_line

log = logging.getLogger("fdp")

_TICKET, _CODE = re.compile("[a-z2-7]{24}"), re.compile("[a-z0-9]{4,8}")
_PASSWORD_TRIES, _PASSWORD_SECONDS, _MOST_TYPED = 3, 60, 4096
_MOST_HOMES = 1000


@dataclass
class Party:
    """What all the guests of one door share."""

    hub: Hub
    homes: Path  # a folder of settings for each guest who has changed one
    lang: str
    host: str
    port: int
    visits: set[asyncio.Task[None]] = field(default_factory=set)

    async def close(self) -> None:
        """Gives each TUI a moment to say that the server has gone and to restore its terminal."""
        if self.visits:
            _, late = await asyncio.wait(self.visits, timeout=2)
            for visit in late:
                visit.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def forget_old_homes(self) -> None:
        homes = sorted(self.homes.iterdir(), key=lambda home: -home.stat().st_mtime)
        for home in homes[_MOST_HOMES:]:
            shutil.rmtree(home, ignore_errors=True)


class GuestSession(asyncssh.SSHServerSession[bytes]):
    """Subsystems such as sftp stay at asyncssh's default, which is to refuse."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, party: Party, origin: str, name: str, key: bytes | None) -> None:
        self._party, self._origin, self._name, self._key = party, origin, name, key
        self._words = WORDS[party.lang]
        self._program: Program | None = None
        self._visit: asyncio.Task[None] | None = None
        self._typed, self._typed_all = "", False  # before the TUI is there to read it
        self._keystroke = asyncio.Event()
        self._utf8 = codecs.getincrementaldecoder("utf-8")("replace")  # Textual dies of bad bytes

    def connection_made(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = channel

    def shell_requested(self) -> bool:
        return self._visit is None

    def exec_requested(self, command: str) -> bool:
        return self._visit is None

    def session_started(self) -> None:
        self._visit = asyncio.create_task(self._run())
        self._party.visits.add(self._visit)
        self._visit.add_done_callback(self._party.visits.discard)

    def connection_lost(self, error: Exception | None) -> None:
        if self._visit:
            self._visit.cancel()

    def data_received(self, data: bytes, datatype: object) -> None:
        text = self._utf8.decode(data)
        if self._program:
            self._program.type(text.encode())
        else:
            self._typed = (self._typed + text)[:_MOST_TYPED]
            self._keystroke.set()

    def eof_received(self) -> bool:
        self._typed_all = True
        self._keystroke.set()
        if self._program:
            self._program.end_input()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._program:
            self._program.resize(width, height)

    def pause_writing(self) -> None:
        if self._program:
            self._program.listen(False)

    def resume_writing(self) -> None:
        if self._program:
            self._program.listen(True)

    async def _run(self) -> None:
        status = 1
        try:
            status = await self._play()
        except RefusedError as refusal:
            self._say(self._words.get(refusal.code, self._words["command"]) + "\n")
        except TimeoutError:
            self._say("\n")
        except OSError as error:
            log.error("guest_not_started", {"why": error.strerror})
            self._say(self._words["unavailable"] + "\n")
        finally:
            if self._program:
                await self._program.end()
            self._channel.exit(status)

    async def _play(self) -> int:
        party, gate = self._party, self._party.hub.core.gate
        room, ticket, plain = _read_command(self._channel.get_command() or "")
        if ticket is None and self._key is None:
            ticket = base64.b32encode(secrets.token_bytes(15)).decode().lower()
        proof = b"ticket:" + ticket.encode() if ticket else b"key:" + (self._key or b"")
        player, name = player_id(proof, vouched=True), _name_of(self._name)
        gate.check_bans(self._origin, player)
        if len(party.visits) > (most := party.hub.core.policy.limits.ssh_guests):
            raise over_limit("ssh_guests", most)
        if party.hub.core.policy.password:
            async with asyncio.timeout(_PASSWORD_SECONDS):
                await self._ask_password()

        terminal = self._channel.get_terminal_type()
        ours, theirs = socket.socketpair()
        with theirs:
            _, line = await asyncio.get_running_loop().connect_accepted_socket(
                lambda: SocketLine(party.hub, None, (self._origin, player)), ours
            )
            login = ssh_line(party.host, party.port, name, tty=terminal is not None)
            way_back = ticket and f"{login} {ticket}" + " plain" * plain
            guest = {
                "fd": theirs.fileno(),
                "name": name,
                "room": room,
                "plain": plain or terminal in (None, "", "dumb"),
                "return_line": way_back,
            }
            home, sent = party.homes / player, self._channel.get_environment()
            self._program = program = Program(
                environment(guest, home, terminal, sent, self._words["locale"]),
                theirs,
                None if terminal is None else self._channel.get_terminal_size()[:2],
                self._channel.write,
            )
        log.info("guest_arrived", {"player": player, "address": self._origin})
        program.type(self._typed.encode())
        if self._typed_all:
            program.end_input()
        try:
            return await program.wait()
        finally:
            line.hang_up()
            if home.exists():
                party.forget_old_homes()

    async def _ask_password(self) -> None:
        for left in reversed(range(_PASSWORD_TRIES)):
            self._say(self._words["password"])
            typed = await self._read_line()
            self._say("\n")
            try:
                gate = self._party.hub.core.gate
                return gate.check_password(budget_of(self._origin), typed, monotonic())
            except RefusedError as refusal:
                if not left or refusal.code != "wrong_password":
                    raise
                self._say(self._words["wrong_password"] + "\n")
        return None

    async def _read_line(self) -> str:
        while not (end := re.search("\r\n|[\r\n\x03\x04]", self._typed)) and not self._typed_all:
            self._keystroke.clear()
            await self._keystroke.wait()
        if end is None or end[0] in "\x03\x04":
            raise TimeoutError
        keys, self._typed, line = self._typed[: end.start()], self._typed[end.end() :], ""
        for key in keys:
            line = line[:-1] if key in "\x7f\b" else line + key
        return line

    def _say(self, text: str) -> None:
        if not self._channel.is_closing():
            self._channel.write(text.replace("\n", "\r\n").encode())


def _read_command(command: str) -> tuple[str | None, str | None, bool]:
    """The room code, the ticket and the wish for plain mode in a command, which is never run."""
    room, ticket, plain = None, None, False
    for word in command.lower().split():
        if word == "plain":
            plain = True
        elif ticket is None and _TICKET.fullmatch(word):
            ticket = word
        elif room is None and _CODE.fullmatch(word):
            room = word.upper()
        else:
            raise RefusedError("bad_message", "the command is no room code")
    return room, ticket, plain


def _name_of(user: str) -> str:
    try:
        return clean_name(clean(user).strip()[:MAX_NAME])
    except ValueError:
        return "guest"
