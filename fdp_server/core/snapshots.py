"""Tells a room what each of its people may know. The public parts are encoded once for all."""

from collections.abc import Sequence

from msgspec import Raw, Struct

from fdp.game.views import backs, hands_seen
from fdp.protocol import snapshot
from fdp.protocol.frames import encode, frame
from fdp_server.core.connection import Connection
from fdp_server.core.match import Match
from fdp_server.core.outbox import Outbox
from fdp_server.core.records import SaveRoom
from fdp_server.core.room import Member, Room
from fdp_server.core.saving import record_of


class _Snapshot(Struct, tag="snapshot", omit_defaults=True, gc=False):
    room: Raw
    game: Raw | None
    you: snapshot.You
    id: int | None = None


def publish(room: Room, outbox: Outbox, now: float, *, game_changed: bool = False) -> None:
    """Stores and shows whatever is new about the room. Comparing leaves no flag to forget."""
    if outbox.stalled:
        return  # every room is published when the stall ends
    record = record_of(room)
    if record != room.stored:
        room.stored = record
        outbox.store(SaveRoom(room.code, record))
    shown = encode(_public(room))
    if shown != room.shown or game_changed:
        room.shown = shown
        tell(room, outbox, now)


def tell(room: Room, outbox: Outbox, now: float, only: Connection | None = None) -> None:
    """Sends a snapshot to everyone connected, or to one of them."""
    match, shown = room.match, Raw(room.shown)
    game = chooser = None
    face_down: Sequence[tuple[str | None, ...]] = [()] * len(room.seats)
    if match:
        chooser = _person_to_choose(room, match)
        ms_left = _ms_left(room, match, now) if chooser else None
        public = snapshot.game_of(match.state, match.id, trick_end=match.trick_end, ms_left=ms_left)
        game, face_down = Raw(encode(public)), backs(match.state)
    seats, blind_cards = len(room.seats), room.settings.spectators == "open"
    for at, member in enumerate(room.seats + room.watchers):
        connection = member.connection
        if connection is None or (only and connection is not only):
            continue
        seat = at if at < seats else None
        hands = face_down
        legal: tuple[int, ...] = ()
        if match:
            hands = hands_seen(match.state, seat, blind_cards=blind_cards, face_down=face_down)
            if member is chooser and not room.paused:
                legal = match.state.legal()
        message = _Snapshot(shown, game, snapshot.You(seat, tuple(hands), legal))
        if connection is outbox.asker:
            message.id, outbox.asker = outbox.request_id, None
        outbox.post(connection, frame(message))


def _person_to_choose(room: Room, match: Match) -> Member | None:
    seat = match.chooser
    return None if seat is None or room.seats[seat].is_bot else room.seats[seat]


def _ms_left(room: Room, match: Match, now: float) -> int | None:
    allowed = match.clock.allowed(room.settings.turn_seconds)
    return None if allowed is None else max(0, round((allowed - match.clock.elapsed(now)) * 1000))


def _public(room: Room) -> snapshot.Room:
    return snapshot.Room(
        code=room.code,
        status=room.status,
        host=room.seats.index(room.host) if room.host else None,
        settings=room.settings,
        seats=tuple(map(_seat, room.seats)),
        watchers=tuple(member.name for member in room.watchers if member.connection),
        gallery=tuple(
            snapshot.Watcher(member.player, member.name, not member.is_away, member.in_line)
            for member in room.watchers
        ),
        locked=bool(room.lock),
        ranked=room.ranked,
        paused=room.paused,
        host_idle=room.host_idle,
        end_votes=tuple(at for at, m in enumerate(room.seats) if m.player in room.end_votes),
        tally=() if room.running else tuple(room.tally),
        ratings=tuple(room.ratings),
    )


def _seat(member: Member) -> snapshot.Seat:
    return snapshot.Seat(
        member.player,
        member.name,
        bot=member.is_bot,
        connected=member.is_bot or member.connection is not None,
        level=member.level,
        style=member.style if member.level else None,
        stand_in=member.stand_in,
        idle=member.is_idle,
    )
