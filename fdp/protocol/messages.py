"""What a server sends. A class's name in snake case is its `type` on the wire."""

from typing import Annotated

from msgspec import Meta, Struct

from fdp.game import Round, View
from fdp.protocol.requests import wire_name
from fdp.protocol.settings import Settings
from fdp.protocol.snapshot import Count, Game, RatingChange, Room, Status, You

UnixTime = Annotated[int, Meta(ge=0, le=1 << 34)]


class Message(Struct, kw_only=True, omit_defaults=True, tag=wire_name):
    id: int | None = None  # of the request that this answers


class Welcome(Message):
    protocol: int
    player: str
    name: str
    room: str | None = None  # the code of the room whose snapshot follows
    playing: bool = False  # alive in a running match there
    motd: str = ""


class Pong(Message):
    pass


class Left(Message):
    reason: str | None = None  # "kicked" or "closed", when the player did not ask


class Queued(Message):
    waiting: int = 0


class Error(Message):
    code: str
    detail: str


class Notice(Message):
    kind: str  # "announcement" or "stopping"
    text: str = ""


class Chat(Message):
    player: str
    name: str
    text: str


class Snapshot(Message):
    room: Room
    game: Game | None
    you: You

    def view(self, past: tuple[Round, ...] = ()) -> View | None:
        """What a bot in this seat is given. None for a watcher, or before the first deal."""
        game, you = self.game, self.you
        if game is None or you.seat is None:
            return None
        return View(
            rules=self.room.settings,
            seat=you.seat,
            hands=you.hands,
            legal=you.legal,
            phase="playing" if game.phase == "trick_end" else game.phase,
            turn=game.turn,
            round=game.round,
            size=game.size,
            kind=game.kind,
            dealer=game.dealer,
            vira=game.vira,
            bids=game.bids,
            won=game.won,
            plays=game.plays,
            takers=game.takers,
            points=game.points,
            alive=game.alive,
            past=past,
        )


class Sheet(Message):
    match: str
    rounds: tuple[Round, ...]
    next: str | None = None


class RoomRow(Struct, frozen=True):
    code: str
    status: Status
    rules: str
    host: str
    players: int
    locked: bool = False
    ranked: bool = False


class Rooms(Message):
    rooms: tuple[RoomRow, ...]
    next: str | None = None


class Standing(Struct, frozen=True):
    player: str
    name: str
    rating: int
    matches: int
    rank: int = 0
    provisional: bool = False


class Leaderboard(Message):
    players: tuple[Standing, ...]
    you: Standing | None = None
    next: str | None = None


class Result(Struct, frozen=True):
    """How one seat ended a match."""

    player: str
    name: str
    bot: bool
    place: Count
    points: Count
    won: bool
    rating: RatingChange | None = None


class MatchRow(Struct, frozen=True):
    match: str
    finished: UnixTime
    settings: Settings
    results: tuple[Result, ...]  # by seat
    ranked: bool = False
    stopped: bool = False
    replay: bool = True  # whether its replay is still kept


class History(Message):
    matches: tuple[MatchRow, ...]
    next: str | None = None


class Profile(Message):
    player: str
    name: str
    matches: int
    wins: int
    exact: int  # rounds in which the bid was made,
    over: int  # was more than the tricks taken,
    under: int  # or was fewer
    standing: Standing | None = None
    ratings: tuple[int, ...] = ()  # after each of the latest ranked matches, oldest first


class Replay(Message):
    file: str  # the text of a replay file
