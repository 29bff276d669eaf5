"""A match as the server runs it: the rules' state, and the time around it."""

from dataclasses import dataclass, field

from fdp.game import State

AWAY_TURN_SECONDS = 8


@dataclass(slots=True)
class TurnClock:
    """The time that one turn has used. It can stand still, and is never turned back."""

    used: float = 0.0
    running_since: float | None = None
    dropped_at: float | None = None  # how much was used when the player lost their connection

    def elapsed(self, now: float) -> float:
        return self.used if self.running_since is None else self.used + now - self.running_since

    def set(self, now: float, *, running: bool, away: bool) -> None:
        self.used = self.elapsed(now)
        self.running_since = now if running else None
        if not away:
            self.dropped_at = None
        elif self.dropped_at is None:
            self.dropped_at = self.used

    def allowed(self, turn_seconds: int) -> float | None:
        """How long this turn may last in all. None if there is no clock."""
        if self.dropped_at is None:
            return turn_seconds or None
        away = self.dropped_at + AWAY_TURN_SECONDS
        return min(away, turn_seconds or away)

    def deadline(self, turn_seconds: int) -> float | None:
        allowed = self.allowed(turn_seconds)
        if allowed is None or self.running_since is None:
            return None
        return self.running_since + allowed - self.used


@dataclass(slots=True, eq=False)
class Match:
    id: str
    state: State
    actions: int = 0  # how many the journal holds
    clock: TurnClock = field(default_factory=TurnClock)
    step_at: float | None = None  # when the server next acts by itself
    trick_end: bool = False  # a finished trick is being shown
    thinking: bool = False  # an expert has been asked
    hurried: bool = False

    @property
    def chooser(self) -> int | None:
        """The seat that must choose now."""
        state = self.state
        if self.trick_end or (state.kind == "blind" and state.phase == "playing"):
            return None
        return state.to_act
