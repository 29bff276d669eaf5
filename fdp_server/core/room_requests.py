"""What someone in a room may ask of it, apart from a move."""

from random import Random
from typing import Any

from fdp.errors import RefusedError
from fdp.protocol import PAGE, messages, requests
from fdp.protocol.frames import frame
from fdp.protocol.settings import Settings, expand
from fdp.text import MAX_CHAT, clean
from fdp_server.core import credentials
from fdp_server.core.lobby import offset_of
from fdp_server.core.match import Match
from fdp_server.core.outbox import Outbox
from fdp_server.core.referee import Referee
from fdp_server.core.room import Member, Room
from fdp_server.core.seating import Seating

_MOST_KICKED = 100


def settings_from(chosen: dict[str, Any]) -> Settings:
    try:
        return expand(chosen)
    except ValueError as error:
        raise RefusedError("bad_settings", str(error)) from None


class RoomRequests:
    def __init__(self, seating: Seating, referee: Referee, outbox: Outbox, random: Random) -> None:
        self._seating, self._referee, self._outbox, self._random = seating, referee, outbox, random

    def handle(self, room: Room, me: Member, request: requests.Request, now: float) -> None:
        match request:
            case requests.Start():
                _be_host(room, me, or_stand_in_for_idle=True)
                _between_matches(room)
                self._seating.line_up(room)
                room.host_idle = False
                if room.host not in room.seats:
                    room.host = me
                self._referee.begin(room, now)
            case requests.Chat():
                self._chat(room, me, request.text, now)
            case requests.Sheet():
                self._sheet(room, offset_of(request.cursor))
            case requests.Sit():
                self._seating.sit(room, me)
            case requests.Stand():
                self._seating.stand(room, me)
            case requests.TakeBack():
                me.stand_in, me.timeouts = False, 0
            case requests.VoteEnd():
                _vote(room, me, request.agree)
            case requests.Hurry():
                _hurry(room, me)
            case requests.Resume():
                _be_host(room, me, or_stand_in_for_idle=True)
                room.paused = False
            case _:
                _be_host(room, me)
                self._for_the_host(room, request)
        if me is room.host:
            room.host_acted_at = now

    def _for_the_host(self, room: Room, request: requests.Request) -> None:
        match request:
            case requests.AddBot():
                self._seating.add_bot(room, request.level)
            case requests.Configure():
                _between_matches(room)
                settings = settings_from(request.settings)
                if settings != room.settings:
                    room.settings = settings
                    self._seating.reopen(room)
            case requests.SetPassword():
                room.lock = credentials.lock(request.password, self._random.randbytes(16))
            case requests.Kick():
                self._kick(room, _other(room, request.player))
            case requests.Pause():
                _running(room)
                room.paused = True
            case requests.HandOver():
                member = _other(room, request.player)
                if not room.is_playing(member) or not (member.is_away or member.is_idle):
                    raise RefusedError("not_now", "that is for a living player who is away or idle")
                member.stand_in = True

    def _kick(self, room: Room, member: Member) -> None:
        if member in room.seats:
            _between_matches(room)
        if member.level is None:
            room.kicked = [*room.kicked, member.player][-_MOST_KICKED:]
        self._seating.leave(room, member, "kicked")

    def _chat(self, room: Room, me: Member, typed: str, now: float) -> None:
        text = clean(typed).strip()
        if not 0 < len(text) <= MAX_CHAT:
            raise RefusedError("bad_message", f"text must be 1 to {MAX_CHAT} characters")
        if me.connection and not me.connection.chats.take(now):
            raise RefusedError("rate_limited", "too many chat lines (chats_per_second)")
        line = messages.Chat(me.player, me.name, text)
        data = frame(line)
        self._outbox.answer(line)
        for member in room.people:
            if member.connection and member is not me:
                self._outbox.post(member.connection, data)

    def _sheet(self, room: Room, start: int) -> None:
        if room.match is None:
            raise RefusedError("not_now", "no match has been dealt")
        past, end = room.match.state.past, start + PAGE
        more = str(end) if end < len(past) else None
        self._outbox.answer(messages.Sheet(room.match.id, past[start:end], more))


def _be_host(room: Room, me: Member, *, or_stand_in_for_idle: bool = False) -> None:
    if me is not room.host and not (or_stand_in_for_idle and room.host_idle and me in room.seats):
        raise RefusedError("not_host", "only the host may do that")


def _between_matches(room: Room) -> None:
    if room.running:
        raise RefusedError("already_started", "the match has started")


def _running(room: Room) -> Match:
    if match := room.running:
        return match
    raise RefusedError("not_now", "no match is running")


def _other(room: Room, player: str) -> Member:
    member = room.find(player)
    if member is None or member is room.host:
        raise RefusedError("no_such_player", "nobody else here is that player")
    return member


def _vote(room: Room, me: Member, agree: bool) -> None:
    if not room.is_playing(me) or me.stand_in or room.ranked:
        raise RefusedError("not_now", "only the living players of a friendly match may vote")
    room.end_votes = [player for player in room.end_votes if player != me.player]
    if agree:
        room.end_votes.append(me.player)


def _hurry(room: Room, me: Member) -> None:
    match = _running(room)
    if me not in room.seats or any(m.is_person and room.is_playing(m) for m in room.seats):
        raise RefusedError("not_now", "a player may hurry a match once only bots are alive")
    match.hurried = True
    if not match.thinking:
        match.step_at = None  # so that the pause is worked out again
