"""Connections: letting them in, learning whose they are, and letting them go."""

import hmac
import math

from fdp.errors import RefusedError
from fdp.protocol import PROTOCOL, SILENCE_SECONDS, messages, requests
from fdp.text import clean, clean_name
from fdp_server.core import credentials
from fdp_server.core.bans import Bans
from fdp_server.core.budgets import Budgets, over_limit
from fdp_server.core.connection import Connection
from fdp_server.core.keeper import Keeper
from fdp_server.core.lobby import Lobby
from fdp_server.core.outbox import Outbox
from fdp_server.core.policy import Policy
from fdp_server.core.queue import RankedQueue
from fdp_server.core.snapshots import tell

_SWEEP_SECONDS = 0.25  # the least between two looks at every connection
_GUEST_START_SECONDS = 60  # a door's guests have a program to start, and may all come at once


class Gate:
    def __init__(
        self, policy: Policy, lobby: Lobby, keeper: Keeper, queue: RankedQueue, outbox: Outbox
    ) -> None:
        self._policy, self._lobby, self._keeper, self._outbox = policy, lobby, keeper, outbox
        self._queue = queue
        self.connections: dict[Connection, None] = {}  # a set, in a repeatable order
        self.online: dict[str, Connection] = {}  # by player
        self.budgets = Budgets(policy.limits)
        self.bans = Bans()
        self.next_sweep = math.inf

    def admit(self, connection: Connection, now: float) -> None:
        limits = self._policy.limits
        try:
            self.check_bans(connection.origin, connection.vouched or "")
            if len(self.connections) >= limits.connections:
                raise over_limit("connections", limits.connections)
            self.budgets.connect(connection.budget)
        except RefusedError as refusal:
            self._hang_up(connection, refusal)
        else:
            self.connections[connection] = None
            self.next_sweep = min(self.next_sweep, now + min(limits.hello_seconds, SILENCE_SECONDS))

    def check_bans(self, origin: str, player: str = "") -> None:
        if self.bans.cover(origin, player):
            raise RefusedError("banned", "you are banned from this server")

    def check_password(self, budget: str | None, password: str | None, now: float) -> None:
        if expected := credentials.as_typed(self._policy.password):
            self.budgets.may_guess(budget, now)
            if not hmac.compare_digest(expected, credentials.as_typed(password)):
                if password:
                    self.budgets.guessed_wrong(budget, now)
                raise RefusedError("wrong_password", "this server needs its password")

    def hello(self, connection: Connection, hello: requests.Hello, now: float) -> None:
        if connection.player:
            raise RefusedError("bad_message", "this connection has said hello already")
        try:
            name = clean_name(hello.name)
        except ValueError as error:
            raise RefusedError("bad_name", str(error)) from None
        player = connection.vouched or credentials.player_id(hello.secret)
        self.check_bans(connection.origin, player)
        if not connection.vouched:
            self.check_password(connection.budget, hello.password, now)
        older = self.online.get(player)
        connection.player, connection.name, self.online[player] = player, name, connection
        connection.heard_at = now
        if older:
            self.drop(older, now, RefusedError("replaced", "you connected from somewhere else"))
        motd = clean(" ".join(self._policy.motd.split()))
        welcome = messages.Welcome(PROTOCOL, player, name, motd=motd)
        room = self._lobby.room_of.get(player)
        member = room.find(player) if room else None
        if room and member:
            welcome.room, welcome.playing = room.code, room.is_playing(member)
        self._outbox.answer(welcome)
        if room and member:
            member.connection, member.timeouts, shown = connection, 0, room.shown
            self._keeper.settle(room, now)
            if room.shown is shown and not self._outbox.stalled:  # a takeover shows no change
                tell(room, self._outbox, now, only=connection)

    def drop(self, connection: Connection, now: float, why: RefusedError | None = None) -> None:
        """Ends a connection. Its player keeps their seat."""
        if connection not in self.connections:
            return
        del self.connections[connection]
        self.budgets.disconnect(connection.budget)
        self._queue.leave(connection)
        self._hang_up(connection, why)
        if self.online.get(connection.player) is not connection:
            return
        del self.online[connection.player]
        room = self._lobby.room_of.get(connection.player)
        if room and (member := room.find(connection.player)):
            member.connection, member.away_since = None, now
            with self._keeper.guard(room):
                self._keeper.settle(room, now)

    def sweep(self, now: float) -> list[Connection]:
        """The connections that have been silent too long, or have not said hello in time."""
        silent, soonest = [], math.inf
        for connection in self.connections:
            if connection.player:
                due = connection.heard_at + SILENCE_SECONDS
            elif connection.vouched:
                due = connection.heard_at + _GUEST_START_SECONDS
            else:
                due = connection.heard_at + self._policy.limits.hello_seconds
            if due <= now:
                silent.append(connection)
            elif due < soonest:
                soonest = due
        self.next_sweep = max(now + _SWEEP_SECONDS, min(soonest, now + SILENCE_SECONDS))
        self.budgets.forget_the_reformed(now)
        return silent

    def _hang_up(self, connection: Connection, why: RefusedError | None) -> None:
        if why:
            self._outbox.send(connection, messages.Error(why.code, why.detail))
        self._outbox.afterwards(connection.hang_up)
