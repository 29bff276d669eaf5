"""Runs a room's match: deals, moves, pauses, bots and timeouts."""

import logging
import math
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from fdp.bots import Level, Style, make_bot
from fdp.errors import RefusedError
from fdp.game import Action, Play, Stop, View, apply, move, new_match, shuffle, view
from fdp.protocol import requests
from fdp_server.core.match import Match, TurnClock
from fdp_server.core.outbox import Outbox
from fdp_server.core.records import Entry
from fdp_server.core.results import conclude, note_forfeits
from fdp_server.core.room import Member, Room
from fdp_server.core.snapshots import publish, tell

log = logging.getLogger("fdp")

# Pauses for people's eyes, in seconds at pace 1.
BLIND_CARD, TRICK_END, ROUND_END = 1.0, 1.8, 5.0
BOT_OBVIOUS, BOT_CARD, BOT_BID = (0.4, 0.7), (0.6, 1.5), (0.8, 2.0)

EXPERT_PATIENCE = 3.0  # after this long `medium` answers in its place


@dataclass(frozen=True)
class Question:
    """A choice for an expert to make away from the event loop."""

    room: str
    match: str
    view: View
    style: Style
    seed: int


class Referee:
    def __init__(
        self,
        outbox: Outbox,
        random: Random,
        pace: float,
        ask_expert: Callable[[Question], bool],
        unix_time: Callable[[], float],
    ) -> None:
        self._outbox, self._random, self._pace = outbox, random, pace
        self._ask_expert = ask_expert  # false if it has no room for the question
        self._unix_time = unix_time
        self.moves = self.finished = 0

    def begin(self, room: Room, now: float) -> None:
        state = new_match(room.settings, len(room.seats))
        room.match = match = Match(self._random.randbytes(8).hex(), state)
        log.info("match_started", {"room": room.code, "match": match.id})
        self._act(room, match, shuffle(state, self._random), now, room_changed=True)

    def move(
        self, room: Room, player: str, request: requests.Bid | requests.Play, now: float
    ) -> None:
        match = room.match
        if not match or request.turn != match.state.turn or request.match not in (None, match.id):
            raise RefusedError("stale_turn", "the match is not at that turn")
        seat, state = match.chooser, match.state
        if seat is None or (member := room.seats[seat]).player != player or member.stand_in:
            raise RefusedError("not_your_turn", "it is not your turn")
        if room.paused:
            raise RefusedError("not_now", "the match is paused")
        bidding = state.phase == "bidding"
        choice = request.value if isinstance(request, requests.Bid) else request.slot
        if bidding != isinstance(request, requests.Bid) or choice not in state.legal():
            what = "bid" if bidding else "play a slot"
            raise RefusedError("illegal", f"you may {what} from {list(state.legal())}")
        was_idle, member.timeouts = member.is_idle, 0
        self._act(room, match, move(state, choice), now, room_changed=was_idle)
        self._skip_pauses(room, match, now)

    def stop(self, room: Room, now: float) -> None:
        if match := room.running:
            self._act(room, match, Stop(), now)

    def expert_chose(self, room: Room, question: Question, choice: int | None, now: float) -> None:
        """Takes an expert's answer, or None for its failure. A late answer does nothing."""
        match = room.running
        asked = (question.match, question.view.turn)
        if match and match.thinking and asked == (match.id, match.state.turn):
            if choice is not None and choice in question.view.legal:
                self._act(room, match, move(match.state, choice), now)
            else:
                self._step(room, match, now)
            self._skip_pauses(room, match, now)

    def due(self, room: Room) -> float:
        """When `wake` next has something to do."""
        match = room.match
        if match is None:
            return math.inf
        if match.step_at is not None:
            return match.step_at
        deadline = match.clock.deadline(room.settings.turn_seconds)
        return math.inf if deadline is None else deadline

    def wake(self, room: Room, now: float) -> None:
        if room.match and self.due(room) <= now:
            self._step(room, room.match, now)
            self._skip_pauses(room, room.match, now)

    def set_clocks(self, room: Room, match: Match, now: float) -> None:
        """Runs or stands the match's times, to suit who is there and whose turn it is."""
        going = room.occupied and not (room.paused or self._outbox.stalled)
        going = going and match.state.phase != "over"
        seat = match.chooser
        member = None if seat is None else room.seats[seat]
        # It runs for a stand-in too, so that leaving and coming back buys no time.
        match.clock.set(
            now,
            running=going and member is not None and room.grace_until is None,
            away=member is not None and member.connection is None,
        )
        if not going or (member and not member.is_bot):
            match.step_at, match.thinking = None, False
        elif match.step_at is None:
            match.step_at = now + self._pause(match)

    def _pause(self, match: Match) -> float:
        state = match.state
        if match.hurried or not self._pace:
            return 0.0
        if match.trick_end:
            seconds = TRICK_END
        elif state.phase == "round_end":
            seconds = ROUND_END
        elif match.chooser is None:
            seconds = BLIND_CARD
        elif len(state.legal()) == 1:
            seconds = self._random.uniform(*BOT_OBVIOUS)
        else:
            seconds = self._random.uniform(*(BOT_BID if state.phase == "bidding" else BOT_CARD))
        return seconds * self._pace

    def _skip_pauses(self, room: Room, match: Match, now: float) -> None:
        # A bot's choice always waits for its own wake-up, so that no table hogs the server.
        while match.step_at is not None and match.step_at <= now and match.chooser is None:
            self._step(room, match, now)

    def _step(self, room: Room, match: Match, now: float) -> None:
        """Does the one thing that is due."""
        state, seat = match.state, match.state.to_act
        if match.trick_end:
            match.trick_end = False
            self._next_turn(room, match, now)
            tell(room, self._outbox, now)
        elif seat is None:
            self._act(room, match, shuffle(state, self._random), now)
        elif match.chooser is None:
            self._act(room, match, Play(seat, 0), now)
        elif not (member := room.seats[seat]).is_bot:
            member.timeouts += 1
            choice = _timeout_choice(member, view(state, seat))
            self._act(room, match, move(state, choice), now, room_changed=True)
        elif room.ranked:  # no better than timing out, or leaving for a while would pay
            self._act(room, match, move(state, _timeout_choice(member, view(state, seat))), now)
        elif not self._asked_expert(room, match, member, seat, now):
            level: Level = "easy" if member.level == "easy" else "medium"
            self._act(room, match, move(state, _choice(level, member, view(state, seat))), now)

    def _asked_expert(self, room: Room, match: Match, bot: Member, seat: int, now: float) -> bool:
        if bot.level != "expert" or match.thinking or len(match.state.legal()) == 1:
            return False
        question = Question(room.code, match.id, view(match.state, seat), bot.style, _seed(bot))
        if self._ask_expert(question):
            match.thinking, match.step_at = True, now + EXPERT_PATIENCE
        return match.thinking

    def _act(
        self, room: Room, match: Match, action: Action, now: float, *, room_changed: bool = False
    ) -> None:
        """The one way that a match changes: apply, journal, tell."""
        before = match.state
        match.state = state = apply(before, action)
        self._outbox.open.entries.append(Entry(match.id, match.actions, action))
        match.actions += 1
        self.moves += state.turn - before.turn
        took_trick = state.phase == "playing" and len(state.takers) > len(before.takers)
        match.trick_end = took_trick and bool(self._pace) and not match.hurried
        if state.to_act is None and note_forfeits(room, before, state):
            room_changed = True
        if state.phase == "over":
            conclude(room, match, self._outbox, now, int(self._unix_time()))
            self.finished += 1
            room_changed = True
        self._next_turn(room, match, now)
        if room_changed:
            publish(room, self._outbox, now, game_changed=True)
        else:
            tell(room, self._outbox, now)

    def _next_turn(self, room: Room, match: Match, now: float) -> None:
        match.clock, match.step_at, match.thinking = TurnClock(), None, False
        self.set_clocks(room, match, now)


def _seed(member: Member) -> int:
    return zlib.crc32(member.player.encode())


def _choice(level: Level, member: Member, seen: View) -> int:
    return make_bot(level, member.style, _seed(member)).choose(seen)


def _timeout_choice(member: Member, seen: View) -> int:
    return seen.legal[0] if seen.phase == "bidding" else _choice("medium", member, seen)
