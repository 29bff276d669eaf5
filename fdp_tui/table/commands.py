"""What a person may ask of their room now, besides a move."""

from collections.abc import Iterator
from typing import NamedTuple

from fdp.bots import LEVELS
from fdp.game.rules import MAX_PLAYERS, MIN_PLAYERS
from fdp.protocol import requests
from fdp.protocol.messages import Snapshot
from fdp.protocol.snapshot import Seat, Watcher
from fdp_tui.words import t


class Command(NamedTuple):
    name: str  # the request's kind, which is also the word to type in the plain mode
    label: str
    request: requests.Request
    about: str = ""  # the level or the name that tells it from others of its kind


def is_host(seen: Snapshot) -> bool:
    return seen.you.seat is not None and seen.you.seat == seen.room.host


def may_configure(seen: Snapshot) -> bool:
    return is_host(seen) and seen.room.status != "playing"


def alone(seen: Snapshot) -> bool:
    """Whether the viewer is the only person in the room."""
    people = sum(not seat.bot or seat.stand_in for seat in seen.room.seats)
    return people + len(seen.room.watchers) == 1


def others(seen: Snapshot, player: str) -> dict[str, str]:
    """The names of the other people in the room, by player."""
    people: list[Seat | Watcher] = [
        *(s for s in seen.room.seats if not s.bot or s.stand_in),
        *seen.room.gallery,
    ]
    return {each.player: each.name for each in people if each.player != player}


def situation(seen: Snapshot) -> str:
    """What a room between matches is waiting for."""
    room = seen.room
    missing = max(MIN_PLAYERS, room.settings.winners + 1) - len(room.seats)
    if missing > 0:
        return t("room.too_few", n=missing, code=room.code)
    if is_host(seen) or (room.host_idle and seen.you.seat is not None):
        return t("room.you_start")
    return t("room.wait", name=t("room.host") if room.host is None else room.seats[room.host].name)


def commands(seen: Snapshot, player: str) -> list[Command]:
    running = seen.room.status == "playing"
    found = [*(_during_match(seen) if running else _between_matches(seen))]
    watcher = next((each for each in seen.room.gallery if each.player == player), None)
    if watcher and not seen.room.ranked:
        full = running or len(seen.room.seats) == MAX_PLAYERS
        if watcher.in_line:
            found.append(Command("stand", t("command.leave_line"), requests.Stand()))
        else:
            found.append(
                Command("sit", t("command.line" if full else "command.sit"), requests.Sit())
            )
    if is_host(seen):
        seats = () if running else seen.room.seats
        people = [(s.player, s.name) for s in seats] + [
            (w.player, w.name) for w in seen.room.gallery
        ]
        found += [
            Command("kick", t("command.kick", name=name), requests.Kick(other), name)
            for other, name in people
            if other != player
        ]
    return found


def _between_matches(seen: Snapshot) -> Iterator[Command]:
    room = seen.room
    if room.ranked or seen.you.seat is None:
        return
    if is_host(seen) or room.host_idle:
        label = t("command.rematch" if room.status == "finished" else "command.start")
        yield Command("start", label, requests.Start())
    if is_host(seen) and len(room.seats) < MAX_PLAYERS:
        for level in LEVELS:
            label = t("command.bot", level=t(f"level.{level}"))
            yield Command("bot", label, requests.AddBot(level), level)
    yield Command("stand", t("command.stand"), requests.Stand())


def _during_match(seen: Snapshot) -> Iterator[Command]:
    room, game, me = seen.room, seen.game, seen.you.seat
    if game is None or me is None:
        return
    if room.seats[me].stand_in:
        yield Command("take_back", t("command.take_back"), requests.TakeBack())
    if room.paused and (is_host(seen) or room.host_idle):
        yield Command("resume", t("command.resume"), requests.Resume())
    elif is_host(seen):
        yield Command("pause", t("command.pause"), requests.Pause())
    living = [seat for seat, alive in zip(room.seats, game.alive, strict=True) if alive]
    if all(seat.bot and not seat.stand_in for seat in living):
        yield Command("skip", t("command.hurry"), requests.Hurry())
    for seat in living if is_host(seen) else ():
        if (seat.idle or not seat.connected) and not seat.stand_in:
            label = t("command.hand_over", name=seat.name)
            yield Command("handover", label, requests.HandOver(seat.player), seat.name)
    if game.alive[me] and not room.ranked:
        agree = me not in room.end_votes
        label = t("command.vote" if agree else "command.unvote", votes=len(room.end_votes))
        yield Command("end", label, requests.VoteEnd(agree))
