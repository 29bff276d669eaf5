"""What a client sends. A class's name in snake case is its `type` on the wire."""

import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

Password = Annotated[str, Meta(max_length=128)]


def wire_name(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


class Request(Struct, kw_only=True, omit_defaults=True, tag=wire_name):
    id: int | None = None


class Hello(Request):
    protocol: int
    name: str
    secret: Annotated[bytes, Meta(min_length=16, max_length=64)]
    password: Password | None = None


class Ping(Request):
    pass


class ListRooms(Request):
    cursor: str | None = None


class Create(Request):
    settings: dict[str, Any] = {}
    password: Password | None = None
    keep_queue: bool = False


class Join(Request):
    code: str
    watch: bool = False
    wait: bool = False  # with no seat to be had, watch and wait in line for one
    password: Password | None = None


class Leave(Request):
    pass


class AddBot(Request):
    level: Literal["easy", "medium", "expert"] = "medium"


class Start(Request):
    pass


class Bid(Request):
    turn: int
    value: int
    match: str | None = None


class Play(Request):
    turn: int
    slot: int
    match: str | None = None


class Chat(Request):
    text: str


class Configure(Request):
    settings: dict[str, Any]


class SetPassword(Request):
    password: Password | None = None


class Kick(Request):
    player: str


class Sit(Request):
    pass


class Stand(Request):
    pass


class Pause(Request):
    pass


class Resume(Request):
    pass


class HandOver(Request):
    player: str


class TakeBack(Request):
    pass


class VoteEnd(Request):
    agree: bool = True


class Hurry(Request):
    pass


class Sheet(Request):
    cursor: str | None = None


class Queue(Request):
    pass


class Leaderboard(Request):
    cursor: str | None = None


class History(Request):
    cursor: str | None = None


class Profile(Request):
    player: str | None = None


class Replay(Request):
    match: str


TYPES: dict[str, type[Request]] = {
    wire_name(kind.__name__): kind for kind in Request.__subclasses__()
}


def parse(fields: dict[str, Any]) -> Request:
    """Raises ValueError, naming the field at fault."""
    kind = TYPES.get(fields["type"])
    if kind is None:
        raise ValueError(f"unknown type {fields['type'][:40]!r}")
    return msgspec.convert(fields, kind, builtin_types=(bytes,))
