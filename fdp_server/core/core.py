"""The core's outside: bytes and the time go in; batches to commit and a time to wake come out."""

import logging
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

from fdp.errors import RefusedError
from fdp.protocol import PROTOCOL, messages, requests
from fdp.protocol.frames import FrameTooLargeError, unpack
from fdp_server.core.connection import Connection, Wire
from fdp_server.core.gate import Gate
from fdp_server.core.keeper import Keeper
from fdp_server.core.lobby import Lobby
from fdp_server.core.outbox import Batch, Outbox
from fdp_server.core.policy import Policy
from fdp_server.core.queue import RankedQueue
from fdp_server.core.records import Lookup, LookupRequest, Skill
from fdp_server.core.referee import Question, Referee
from fdp_server.core.router import Router
from fdp_server.core.saving import restore
from fdp_server.core.seating import Seating

log = logging.getLogger("fdp")

StoredRoom = tuple[str, bytes, Sequence[tuple[int, bytes]]]  # its code, record and journal

# A flood is read a little at a time, so that other tables do not feel it.
_FRAMES_AT_ONCE, _FLOOD_REST_SECONDS, _MOST_UNREAD = 100, 0.02, 1 << 19
_FREE_WHEN_LEGAL = ("play", "bid", "start")
_CHANGES_NOTHING = requests.Chat | requests.ListRooms | LookupRequest
_CLOSING = ("bad_protocol", "banned")


class Core:
    def __init__(
        self,
        policy: Policy,
        random: Random,
        ask_expert: Callable[[Question], bool],
        look_up: Callable[[Connection, Lookup], None],
        unix_time: Callable[[], float],
    ) -> None:
        """`ask_expert` and `look_up` start work elsewhere, whose results come back through
        `expert_chose` and `looked_up`."""
        self.policy, self._look_up = policy, look_up
        self.outbox = outbox = Outbox(policy.limits.queued_bytes)
        self.lobby = lobby = Lobby(outbox, random, policy.limits)
        self.seating = seating = Seating(lobby, outbox, random, policy.limits.watchers)
        self.referee = referee = Referee(outbox, random, policy.pace, ask_expert, unix_time)
        abandoned = policy.abandoned_room_hours * 3600
        self.keeper = keeper = Keeper(lobby, seating, referee, outbox, abandoned)
        self.queue = queue = RankedQueue(policy, lobby, seating, referee, keeper, outbox)
        self.gate = gate = Gate(policy, lobby, keeper, queue, outbox)
        self._router = Router(lobby, seating, referee, keeper, queue, gate.budgets, outbox, random)
        self.refusals: Counter[str] = Counter()
        self._flooding: dict[Connection, None] = {}
        self._floods_at = math.inf

    def recover(self, rooms: Iterable[StoredRoom], bans: Iterable[str], now: float) -> None:
        """Takes up the stored rooms, which come newest first."""
        for target in bans:
            self.gate.bans.change(target, True)
        for code, record, journal in rooms:
            try:
                room = restore(code, record, journal, now)
            except (ValueError, TypeError) as error:
                log.error("room_set_aside", {"room": code, "why": f"it is damaged: {error}"})
                self.lobby.set_aside.add(code)
                continue
            self.lobby.add(room)
            with self.keeper.guard(room):
                for member in room.people:
                    # Someone whose room was set aside may have moved on to another.
                    if self.lobby.room_of.setdefault(member.player, room) is not room:
                        self.seating.leave(room, member)
        for room in reversed(list(self.lobby.rooms.values())):  # the longest abandoned first
            with self.keeper.guard(room):
                self.keeper.settle(room, now)

    def connect(
        self, wire: Wire, origin: str, now: float, vouched: str | None = None
    ) -> Connection:
        connection = Connection(wire, origin, vouched, self.policy.limits, now)
        self.gate.admit(connection, now)
        return connection

    def disconnect(
        self, connection: Connection, now: float, why: RefusedError | None = None
    ) -> None:
        self._flooding.pop(connection, None)
        self.gate.drop(connection, now, why)

    def receive(self, connection: Connection, data: bytes, now: float) -> None:
        if connection not in self.gate.connections:
            return
        connection.frames.feed(data)
        if connection not in self._flooding and not connection.waiting:
            self._read(connection, now)
        elif len(connection.frames) > _MOST_UNREAD:
            self.disconnect(connection, now, _too_fast())

    def input_ended(self, connection: Connection, now: float) -> None:
        """Ends a connection that will say no more, once all that it has asked is answered."""
        connection.said_all = True
        if connection not in self._flooding:
            self._read(connection, now)

    def expert_chose(self, question: Question, choice: int | None, now: float) -> None:
        if room := self.lobby.rooms.get(question.room):
            with self.keeper.guard(room):
                self.referee.expert_chose(room, question, choice, now)
                self.keeper.moved(room, now)

    def looked_up(
        self,
        connection: Connection,
        lookup: Lookup,
        found: messages.Message | Skill | RefusedError,
        now: float,
    ) -> None:
        if connection.waiting is not lookup or connection not in self.gate.connections:
            return
        connection.waiting = None
        self.outbox.asker, self.outbox.request_id = connection, lookup.request.id
        if isinstance(found, Skill):
            self.queue.enter(connection, found, now)
        elif isinstance(found, RefusedError):
            self._refuse(found)
        else:
            self.outbox.answer(found)
        self._read(connection, now)

    @property
    def next_wake(self) -> float:
        return min(
            self.keeper.next_wake, self.queue.next_wake, self.gate.next_sweep, self._floods_at
        )

    def wake(self, now: float) -> None:
        if self._floods_at <= now:
            flooding, self._flooding, self._floods_at = self._flooding, {}, math.inf
            for connection in flooding:
                self._read(connection, now)
        if self.gate.next_sweep <= now:
            for connection in self.gate.sweep(now):
                limit = "15 seconds of silence" if connection.player else "hello_seconds"
                self.disconnect(connection, now, RefusedError("timed_out", f"past {limit}"))
        self.queue.wake(now)
        self.keeper.wake(now)

    def seal(self, now: float) -> Batch | None:
        """The next batch to commit. Answer with `committed`, or with `stall` until then."""
        while self.outbox.overflowed:
            self.disconnect(self.outbox.overflowed.pop(), now)
        return self.outbox.seal()

    def committed(self, now: float) -> None:
        was_stalled = self.outbox.stalled
        self.outbox.committed()
        if was_stalled:
            self._settle_all(now)

    def stall(self, now: float) -> None:
        """The batch has failed, or is slow. Clocks stand and nothing changes until it commits."""
        if not self.outbox.stalled:
            self.outbox.stall()
            self._settle_all(now)
            for connection in list(self.gate.connections):
                if connection.waiting:  # or its pings would wait too
                    self.looked_up(connection, connection.waiting, _unavailable(), now)

    def _settle_all(self, now: float) -> None:
        for room in list(self.lobby.rooms.values()):
            with self.keeper.guard(room):
                self.keeper.settle(room, now, game_changed=True)

    def _read(self, connection: Connection, now: float) -> None:
        for _ in range(_FRAMES_AT_ONCE):
            if connection.waiting or connection not in self.gate.connections:
                return
            try:
                body = connection.frames.next()
            except FrameTooLargeError as error:
                self.disconnect(connection, now, RefusedError("too_large", str(error)))
                return
            if body is None:
                if connection.said_all:
                    self.disconnect(connection, now)
                return
            self._handle(connection, body, now)
        self._flooding[connection] = None
        self._floods_at = min(self._floods_at, now + _FLOOD_REST_SECONDS)

    def _handle(self, connection: Connection, body: bytes, now: float) -> None:
        outbox, counted = self.outbox, False
        outbox.asker, outbox.request_id = connection, None
        if connection.player:
            connection.heard_at = now
        try:
            fields = _fields(body)
            if type(fields.get("id")) is int:
                outbox.request_id = fields["id"]
            if fields["type"] not in _FREE_WHEN_LEGAL:
                counted = True
                if not connection.requests.take(now):
                    raise _too_fast()
            self._dispatch(connection, _request(fields), now)
        except RefusedError as error:
            refusal = error if counted or connection.requests.take(now) else _too_fast()
            self._refuse(refusal)
            if refusal.code in _CLOSING:
                self.disconnect(connection, now)
        except Exception:
            outbox.answer(messages.Error("unavailable", "the server met a fault of its own"))
            if room := self.lobby.room_of.get(connection.player):
                self.keeper.set_aside(room)
            else:
                log.exception("request_failed")
        outbox.asker = None

    def _refuse(self, refusal: RefusedError) -> None:
        self.refusals[refusal.code] += 1
        self.outbox.answer(messages.Error(refusal.code, refusal.detail))

    def _dispatch(self, connection: Connection, request: requests.Request, now: float) -> None:
        if isinstance(request, requests.Hello):
            self.gate.hello(connection, request, now)
        elif not connection.player:
            raise RefusedError("bad_message", "say hello first")
        elif isinstance(request, requests.Ping):
            self.outbox.answer(messages.Pong())
        elif self.outbox.stalled and not isinstance(request, _CHANGES_NOTHING):
            raise _unavailable()
        elif isinstance(request, LookupRequest):
            if isinstance(request, requests.Queue):
                self.queue.check(connection.player)
            connection.waiting = lookup = Lookup(connection.player, connection.name, request)
            # After the commit, so that it finds all that this player has been shown.
            self.outbox.afterwards(lambda: self._look_up(connection, lookup))
        else:
            self._router.route(connection, request, now)


def _unavailable() -> RefusedError:
    return RefusedError("unavailable", "the server cannot store changes now")


def _too_fast() -> RefusedError:
    return RefusedError("rate_limited", "too many requests (requests_per_second)")


def _fields(body: bytes) -> dict[str, Any]:
    try:
        return unpack(body)
    except ValueError as error:
        raise RefusedError("bad_message", str(error)) from None


def _request(fields: dict[str, Any]) -> requests.Request:
    # Another version's hello may have other fields, so the version is judged first.
    version = fields.get("protocol")
    if fields["type"] == "hello" and type(version) is int and version != PROTOCOL:
        raise RefusedError("bad_protocol", f"this server speaks protocol {PROTOCOL}")
    try:
        return requests.parse(fields)
    except ValueError as error:
        raise RefusedError("bad_message", str(error)) from None
