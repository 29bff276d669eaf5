"""Tells a room what each of its people may know. The public parts are encoded once for all."""

from fdp.game.views import backs, hands_seen
from fdp.protocol import snapshot
from fdp.protocol.frames import encode
from fdp_server.core.connection import Connection
from fdp_server.core.match import Match
from fdp_server.core.outbox import Outbox, Skippable
from fdp_server.core.records import SaveRoom
from fdp_server.core.room import Member, Room
from fdp_server.core.saving import record_of

# A snapshot's frame is pieced together from msgpack that is already encoded.
_FOUR_KEYS, _FIVE_KEYS = b"\x84", b"\x85"
_TYPE_AND_ROOM = encode("type") + encode("snapshot") + encode("room")
_GAME, _YOU, _ID = encode("game"), encode("you"), encode("id")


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
    match, seats = room.match, len(room.seats)
    game = chooser = None
    if match:
        state, chooser = match.state, _person_to_choose(room, match)
        ms_left = _ms_left(room, match, now) if chooser else None
        game = snapshot.game_of(state, match.id, trick_end=match.trick_end, ms_left=ms_left)
        face_down, blind_cards = backs(state), room.settings.spectators == "open"
    public = b"".join((_TYPE_AND_ROOM, room.shown, _GAME, encode(game), _YOU))
    for at, member in enumerate(room.seats + room.watchers):
        connection = member.connection
        if connection is None or (only and connection is not only):
            continue
        seat = at if at < seats else None
        if match:
            hands = hands_seen(state, seat, blind_cards=blind_cards, face_down=face_down)
            legal = state.legal() if member is chooser and not room.paused else ()
            you = encode(snapshot.You(seat, tuple(hands), legal))
        else:
            you = encode(snapshot.You(seat, ((),) * seats, ()))
        keys, is_answer = _FOUR_KEYS, connection is outbox.asker
        if is_answer:
            outbox.asker = None
            if outbox.request_id is not None:
                keys, you = _FIVE_KEYS, you + _ID + encode(outbox.request_id)
        data = b"".join(((1 + len(public) + len(you)).to_bytes(4), keys, public, you))
        # Only a wire that backs up skips, so the others are spared a copy.
        outbox.post(
            connection, data if is_answer or connection.backlog is None else Skippable(data)
        )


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
