"""What the operator can have a running server do."""

import logging
import shutil
from collections import Counter
from datetime import timedelta
from pathlib import Path
from time import monotonic

from fdp.errors import RefusedError
from fdp.protocol.messages import Notice
from fdp.text import MAX_CHAT, clean, room_code
from fdp_server.core.records import FORGOTTEN, DropRoom, Forget, SetBan
from fdp_server.core.room import Member
from fdp_server.errors import StartError
from fdp_server.hub import Hub
from fdp_server.roster import Roster

log = logging.getLogger("fdp")


class Commands:
    def __init__(self, hub: Hub, guest_homes: Path, invitations: list[str]) -> None:
        self._guest_homes = guest_homes
        self._hub, self._core, self._invitations = hub, hub.core, invitations

    async def obey(self, command: str, argument: str) -> str:
        """Returns what to print, once any change is stored."""
        reports = {"status": self._status, "rooms": self._rooms}
        about_players = {"ban": self._ban, "unban": self._unban, "forget": self._forget}
        if command in reports:
            return reports[command]()
        if command == "bans":
            return self._bans(await Roster.of(self._hub))
        if command == "announce":
            text = self._announce(argument)
        elif command == "close":
            self._check_storage()
            text = self._close(argument)
        elif command in about_players:
            roster = await Roster.of(self._hub)
            self._check_storage()
            text = about_players[command](roster, roster.find(argument))
        else:
            raise StartError(f"the running server does not know the command {command}")
        log.info("command", {"command": command})
        await self._hub.stored()
        return text

    def _status(self) -> str:
        core = self._core
        rooms = Counter(room.status for room in core.lobby.rooms.values())
        rows = {
            "up for": timedelta(seconds=int(monotonic() - self._hub.started_at)),
            "storage": "FAILING" if core.outbox.stalled else "ok",
            "players": len(core.gate.online),
            "connections": len(core.gate.connections),
            "rooms": f"{rooms.total()} ({rooms['playing']} playing)",
            "set aside": ", ".join(sorted(core.lobby.set_aside)) or "none",
            "since start": f"{core.referee.moves} moves, {core.referee.finished} matches finished",
        }
        lines = [f"{key:<12}{value}" for key, value in rows.items()]
        return "\n".join(lines + [f"{'join with':<12}{line}" for line in self._invitations])

    def _rooms(self) -> str:
        def described(member: Member) -> str:
            absent = "bot" if member.level else "left" if member.left else "away"
            where = member.connection.origin if member.connection else absent
            return f"  {member.player:<24}  {where:<15}  {member.name}"

        lines = []
        for room in self._core.lobby.rooms.values():
            reach = "public" if room.settings.public else "private"
            lines.append(f"{room.code}  {room.status}  {room.settings.rules}  {reach}")
            lines += map(described, room.seats + room.watchers)
        online, room_of = self._core.gate.online, self._core.lobby.room_of
        if outside := [c for player, c in online.items() if player not in room_of]:
            lines.append("in the lobby")
            lines += [described(Member(c.player, c.name, connection=c)) for c in outside]
        return "\n".join(lines) or "no rooms"

    def _bans(self, roster: Roster) -> str:
        return "\n".join(map(roster.describe, sorted(self._core.gate.bans.targets))) or "no bans"

    def _announce(self, typed: str) -> str:
        text = clean(" ".join(typed.split()))
        if not 0 < len(text) <= MAX_CHAT:
            raise StartError(f"an announcement has 1 to {MAX_CHAT} characters")
        for connection in self._core.gate.online.values():
            self._core.outbox.send(connection, Notice("announcement", text))
        return f"told everyone connected ({len(self._core.gate.online)})"

    def _close(self, typed: str) -> str:
        lobby, code = self._core.lobby, room_code(typed)
        if code in lobby.rooms:
            lobby.close(lobby.rooms[code], "by the operator")
        elif code in lobby.set_aside:
            lobby.set_aside.remove(code)
            self._core.outbox.store(DropRoom(code))
        else:
            raise StartError(f"no room has the code {code}")
        return f"closed {code}"

    def _ban(self, roster: Roster, target: str) -> str:
        gate = self._core.gate
        gate.bans.change(target, True)
        self._core.outbox.store(SetBan(target, True, roster.names.get(target)))
        banned = [c for c in gate.connections if gate.bans.cover(c.origin, c.player)]
        for player in [target, *(connection.player for connection in banned)]:
            self._put_out(player)
        for connection in banned:
            why = RefusedError("banned", "you are banned from this server")
            self._core.disconnect(connection, monotonic(), why)
        stranger = target.isalnum() and target not in roster.names
        return f"banned {roster.describe(target)}" + ", whom this server does not know" * stranger

    def _unban(self, roster: Roster, target: str) -> str:
        if target not in self._core.gate.bans.targets:
            raise StartError(f"{roster.describe(target)} is not banned")
        self._core.gate.bans.change(target, False)
        self._core.outbox.store(SetBan(target, False))
        return f"lifted the ban on {roster.describe(target)}"

    def _forget(self, roster: Roster, player: str) -> str:
        core, home = self._core, self._guest_homes / player
        if not (player.isalnum() and (player in roster.names or home.exists())):
            raise StartError(f"this server knows no player {player}")
        self._put_out(player)
        if connection := core.gate.online.get(player):
            core.disconnect(connection, monotonic())
        for room in list(core.lobby.rooms.values()):
            if member := room.find(player):  # a seat that a bot is finishing
                member.player, member.name = f"{FORGOTTEN}-{room.seats.index(member)}", "?"
            tally = [row for row in room.tally if row.player != player]
            if member or tally != room.tally:
                room.tally = tally
                core.keeper.settle(room, monotonic())
        core.outbox.store(Forget(player))
        shutil.rmtree(home, ignore_errors=True)
        return f"forgot {roster.describe(player)}"

    def _put_out(self, player: str) -> None:
        room = self._core.lobby.room_of.get(player)
        if room and (member := room.find(player)):
            self._core.seating.leave(room, member)
            self._core.keeper.settle(room, monotonic())

    def _check_storage(self) -> None:
        if self._core.outbox.stalled:
            raise StartError("the server cannot store changes now: see its log")
