"""Who sits where: coming in, going out, the gallery and its line, and the line-up of a match."""

from random import Random

from fdp.bots import PERSONAS, Level
from fdp.errors import RefusedError
from fdp.game.rules import MAX_PLAYERS, MIN_PLAYERS
from fdp.protocol.messages import Left
from fdp.protocol.requests import Join
from fdp_server.core.budgets import over_limit
from fdp_server.core.connection import Connection
from fdp_server.core.lobby import Lobby
from fdp_server.core.outbox import Outbox
from fdp_server.core.records import DropJournal
from fdp_server.core.room import Member, Room


class Seating:
    """Each method checks everything before it changes anything."""

    def __init__(self, lobby: Lobby, outbox: Outbox, random: Random, watchers: int) -> None:
        self._lobby, self._outbox, self._random = lobby, outbox, random
        self._most_watchers = watchers

    def admit(self, room: Room, connection: Connection, request: Join) -> None:
        if member := room.find(connection.player):  # they left, and a bot has kept their seat
            if request.watch and room.is_playing(member):
                raise RefusedError("already_in_room", "you are alive in that match: join it")
            to_gallery = request.watch and not room.seats_fixed
            if to_gallery:
                self._check_gallery(room)
            member.left = member.stand_in = False
            member.connection, member.timeouts = connection, 0
            self._lobby.room_of[member.player] = room
            if to_gallery:
                self.stand(room, member)
        elif request.watch or (request.wait and self._no_seat(room)):
            self._check_gallery(room)
            in_line = request.wait and not room.ranked
            room.watchers.append(self._newcomer(room, connection, in_line=in_line))
        else:
            if refusal := self._no_seat(room):
                raise refusal
            self.seat(room, connection)

    def seat(self, room: Room, connection: Connection) -> Member:
        self.reopen(room)
        room.seats.append(member := self._newcomer(room, connection))
        return member

    def add_bot(self, room: Room, level: Level) -> None:
        if refusal := self._no_seat(room):
            raise refusal
        self.reopen(room)
        free = [(name, style) for name, style in PERSONAS if room.free_name(name) == name]
        name, style = self._random.choice(free or PERSONAS)
        player = f"bot-{self._random.randbytes(4).hex()}"
        room.seats.append(Member(player, room.free_name(name), level, style))

    def leave(self, room: Room, member: Member, reason: str | None = None) -> None:
        """Takes someone out of the room. With a `reason`, they did not ask and are told."""
        if self._lobby.room_of.get(member.player) is room:
            del self._lobby.room_of[member.player]
        if reason and member.connection:
            self._outbox.send(member.connection, Left(reason))
        member.connection = None
        if member in room.watchers:
            room.watchers.remove(member)
        elif room.seats_fixed:
            member.left = member.stand_in = True
        else:
            room.seats.remove(member)
            self.reopen(room)

    def sit(self, room: Room, member: Member) -> None:
        if room.ranked:
            raise RefusedError("not_now", "a ranked table has no rematch to wait for")
        if member in room.watchers and not member.in_line:
            has_seat = not self._no_seat(room)
            room.watchers.remove(member)
            room.watchers.append(member)
            member.in_line = True
            if has_seat:
                self.reopen(room)

    def stand(self, room: Room, member: Member) -> None:
        if member in room.seats:
            if room.seats_fixed:
                raise RefusedError("already_started", "you can stand up between matches")
            self._check_gallery(room)
            room.seats.remove(member)
            room.watchers.append(member)
            self.reopen(room)
        member.in_line = False

    def line_up(self, room: Room) -> None:
        """Settles the seats for a new match: no ghosts, and people before bots."""
        here = [member for member in room.seats if member.level or member.connection]
        line = [member for member in room.line if member.connection]
        fewest = max(MIN_PLAYERS, room.settings.winners + 1)
        if len(here) + len(line) < fewest:
            raise RefusedError("too_few_players", f"this match needs {fewest} players")
        for member in room.people:
            if member.is_away and member in room.seats:
                self.leave(room, member)
        self.reopen(room)
        bots = [seat for seat, member in enumerate(room.seats) if member.level]
        line = [member for member in room.line if member.connection]
        for seat, member in zip(reversed(bots), line, strict=False):
            room.seats[seat] = self._from_line(room, member)

    def reopen(self, room: Room) -> None:
        """Puts a room that is between matches back to waiting, and moves the line up."""
        if room.match:
            self._outbox.store(DropJournal(room.match.id))
            room.match = None
        room.seats = [member for member in room.seats if not member.left]
        for member in room.line:
            if member.connection and len(room.seats) < MAX_PLAYERS:
                room.seats.append(self._from_line(room, member))

    def _from_line(self, room: Room, member: Member) -> Member:
        room.watchers.remove(member)
        member.in_line = False
        return member

    def _newcomer(self, room: Room, connection: Connection, *, in_line: bool = False) -> Member:
        self._lobby.room_of[connection.player] = room
        name = room.free_name(connection.name)
        return Member(connection.player, name, in_line=in_line, connection=connection)

    def _no_seat(self, room: Room) -> RefusedError | None:
        if room.seats_fixed:
            return RefusedError("already_started", "the match has started")
        if sum(not member.left for member in room.seats) + len(room.line) >= MAX_PLAYERS:
            return RefusedError("room_full", f"the room has its {MAX_PLAYERS} players")
        return None

    def _check_gallery(self, room: Room) -> None:
        if room.settings.spectators == "off":
            raise RefusedError("no_spectators", "this room allows no watchers")
        if len(room.watchers) >= self._most_watchers:
            raise over_limit("watchers", self._most_watchers)
