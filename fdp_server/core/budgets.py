"""Rates and counts. Secrets are free, so whatever a stranger could hoard is counted by address."""

import ipaddress
from collections import Counter

from fdp.errors import RefusedError
from fdp_server.core.policy import Limits

BROKER = "mqtt"  # the origin of every player behind a broker, who have no address of their own


class Bucket:
    """Allows a burst, and then a steady rate."""

    __slots__ = ("_at", "_burst", "_rate", "_tokens")

    def __init__(self, burst: int, rate: float, now: float) -> None:
        self._burst, self._rate = burst, rate
        self._tokens, self._at = float(burst), now

    def tokens(self, now: float) -> float:
        return min(self._burst, self._tokens + (now - self._at) * self._rate)

    def take(self, now: float) -> bool:
        tokens = self.tokens(now)
        if tokens < 1:
            return False
        self._tokens, self._at = tokens - 1, now
        return True


def ip_of(origin: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    if origin == BROKER:
        return None
    ip = ipaddress.ip_address(origin.partition("%")[0])
    return getattr(ip, "ipv4_mapped", None) or ip


def budget_of(origin: str) -> str | None:
    """What `origin` is counted under. Loopback is exempt, and an IPv6 home has a whole /64."""
    ip = ip_of(origin)
    if ip is None:
        return origin
    if ip.is_loopback:
        return None
    return str(ip if ip.version == 4 else ipaddress.ip_network((int(ip), 64), strict=False))


def over_limit(key: str, value: int) -> RefusedError:
    return RefusedError("over_limit", f"this server's limit on {key} is {value}")


class Budgets:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._connections: Counter[str] = Counter()
        self._guesses: dict[str, Bucket] = {}

    def connect(self, budget: str | None) -> None:
        if budget is None:
            return
        if self._connections[budget] >= self._limits.connections_per_address:
            raise over_limit("connections_per_address", self._limits.connections_per_address)
        self._connections[budget] += 1

    def disconnect(self, budget: str | None) -> None:
        if budget is not None:
            self._connections[budget] -= 1
            if not self._connections[budget]:
                del self._connections[budget]

    def may_guess(self, budget: str | None, now: float) -> None:
        """Comes before the guess is looked at, or a refusal would still tell right from wrong."""
        if budget in self._guesses and self._guesses[budget].tokens(now) < 1:
            raise RefusedError("rate_limited", "too many wrong codes and passwords (guess_burst)")

    def guessed_wrong(self, budget: str | None, now: float) -> None:
        if budget is not None:
            fresh = Bucket(self._limits.guess_burst, self._limits.guesses_per_second, now)
            self._guesses.setdefault(budget, fresh).take(now)

    def forget_the_reformed(self, now: float) -> None:
        full = self._limits.guess_burst
        self._guesses = {key: b for key, b in self._guesses.items() if b.tokens(now) < full}
