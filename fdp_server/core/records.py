"""What the core asks to have stored. Old databases hold these: a new field needs a default."""

from msgspec import Struct

from fdp.bots import Level, Style
from fdp.game import Action, State
from fdp.protocol.settings import Settings
from fdp.protocol.snapshot import Tally
from fdp.replay import Replay


class MemberRecord(Struct, omit_defaults=True):
    player: str
    name: str
    level: Level | None = None
    style: Style = "steady"
    stand_in: bool = False
    left: bool = False
    in_line: bool = False


class RoomRecord(Struct, omit_defaults=True):
    settings: Settings
    rules_version: int
    seats: list[MemberRecord]
    watchers: list[MemberRecord] = []
    host: str | None = None
    match: str | None = None
    lock: bytes = b""
    paused: bool = False
    kicked: list[str] = []
    end_votes: list[str] = []
    tally: list[Tally] = []


class Entry(Struct, array_like=True, gc=False):
    """One line of the journal."""

    match: str
    number: int
    action: Action


class SaveRoom(Struct):
    code: str
    record: bytes  # a RoomRecord as JSON


class DropRoom(Struct):
    """Its journal goes with it."""

    code: str


class DropJournal(Struct):
    match: str


class FinishMatch(Struct):
    replay: Replay  # without its actions, which the journal has
    state: State
    audience: list[str] | None  # who may fetch the replay; None for anyone


class SetBan(Struct):
    target: str
    banned: bool


Change = SaveRoom | DropRoom | DropJournal | FinishMatch | SetBan
