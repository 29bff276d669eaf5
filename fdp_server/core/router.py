"""Takes each request of a known player to whatever handles it."""

from random import Random

from fdp.errors import RefusedError
from fdp.protocol import messages, requests
from fdp.text import room_code
from fdp_server.core import credentials
from fdp_server.core.budgets import Budgets
from fdp_server.core.connection import Connection
from fdp_server.core.keeper import Keeper
from fdp_server.core.lobby import Lobby
from fdp_server.core.outbox import Outbox
from fdp_server.core.queue import RankedQueue
from fdp_server.core.referee import Referee
from fdp_server.core.room import Member, Room
from fdp_server.core.room_requests import RoomRequests, settings_from
from fdp_server.core.seating import Seating
from fdp_server.core.snapshots import tell


class Router:
    def __init__(
        self,
        lobby: Lobby,
        seating: Seating,
        referee: Referee,
        keeper: Keeper,
        queue: RankedQueue,
        budgets: Budgets,
        outbox: Outbox,
        random: Random,
    ) -> None:
        self._lobby, self._seating, self._referee, self._keeper = lobby, seating, referee, keeper
        self._queue, self._budgets, self._outbox, self._random = queue, budgets, outbox, random
        self._room_requests = RoomRequests(seating, referee, outbox, random)

    def route(self, connection: Connection, request: requests.Request, now: float) -> None:
        match request:
            case requests.Play() | requests.Bid():
                room = self._room(connection)
                self._referee.move(room, connection.player, request, now)
                self._keeper.moved(room, now)
                return
            case requests.ListRooms():
                self._outbox.answer(self._lobby.page(request.cursor))
                return
            case requests.Create():
                room = self._create(connection, request, now)
                if not request.keep_queue:
                    self._queue.leave(connection)
            case requests.Join():
                room = self._join(connection, request, now)
                self._queue.leave(connection)
            case requests.Leave():
                if connection.player not in self._lobby.room_of and self._queue.leave(connection):
                    self._outbox.answer(messages.Left())
                    return
                room = self._room(connection)
                self._seating.leave(room, _member(room, connection))
                self._outbox.answer(messages.Left())
            case _:
                room = self._room(connection)
                self._room_requests.handle(room, _member(room, connection), request, now)
        self._keeper.settle(room, now)
        if self._outbox.asker:  # it changed nothing that shows, and is answered all the same
            tell(room, self._outbox, now, only=connection)

    def _room(self, connection: Connection) -> Room:
        room = self._lobby.room_of.get(connection.player)
        if room is None:
            raise RefusedError("not_in_room", "you are not in a room")
        return room

    def _create(self, connection: Connection, request: requests.Create, now: float) -> Room:
        self._lobby.check_free(connection.player)
        room = self._lobby.open(settings_from(request.settings), connection.budget, now)
        if request.password:
            room.lock = credentials.lock(request.password, self._random.randbytes(16))
        self._seating.seat(room, connection)
        return room

    def _join(self, connection: Connection, request: requests.Join, now: float) -> Room:
        self._lobby.check_free(connection.player)
        room = self._lobby.rooms.get(room_code(request.code))
        if room and connection.player in room.kicked:
            raise RefusedError("kicked", "the host put you out of this room")
        if not (
            room and (room.find(connection.player) or (room.settings.public and not room.lock))
        ):
            self._budgets.may_guess(connection.budget, now)
            if room is None:
                self._budgets.guessed_wrong(connection.budget, now)
                raise RefusedError("no_such_room", "no room has that code")
            if not credentials.opens(room.lock, request.password):
                if request.password:
                    self._budgets.guessed_wrong(connection.budget, now)
                raise RefusedError("wrong_password", "this room needs its password")
        self._seating.admit(room, connection, request)
        return room


def _member(room: Room, connection: Connection) -> Member:
    member = room.find(connection.player)
    assert member is not None
    return member
