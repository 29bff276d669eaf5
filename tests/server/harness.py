"""The real core over a database in memory, with the time as a number and no sockets."""

import sqlite3
from random import Random

import msgpack

from fdp.checking import checked
from fdp.protocol.frames import FrameReader
from fdp_server.core.core import Core
from fdp_server.core.policy import Policy
from fdp_server.storage import schema
from fdp_server.storage.lookups import look_up
from fdp_server.storage.store import Store


def framed(message):
    body = message if isinstance(message, bytes) else msgpack.packb(message)
    return len(body).to_bytes(4) + body


class House:
    def __init__(self, seed=0, **policy):
        self.now, self.random = 1000.0, Random(seed)
        self.policy = checked({"pace": 0} | policy, Policy)
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        schema.migrate(self.db, 0)
        self.store, self.disk_works = Store(self.db), True
        self.people, self.questions, self.lookups = [], [], []
        self.restart()

    def restart(self):
        for person in self.people:
            person.closed = True
        self.core = Core(
            self.policy,
            self.random,
            lambda question: not self.questions.append(question),
            lambda *asked: self.lookups.append(asked),
            lambda: self.now,
        )
        self.core.recover(self.store.rooms(), self.store.bans(), self.now)
        self.settle()

    def settle(self):
        """Does all that is due at this instant."""
        core = self.core
        while True:
            batch = core.outbox.committing or core.seal(self.now)
            if batch and self.disk_works:
                self.store.commit(batch.entries, batch.changes)
                core.committed(self.now)
            elif batch and not core.outbox.stalled:
                core.stall(self.now)
            elif self.lookups:
                connection, lookup = self.lookups.pop(0)
                core.looked_up(connection, lookup, look_up(self.db, lookup), self.now)
            elif core.next_wake <= self.now:
                core.wake(self.now)
            else:
                return

    def wait(self, seconds):
        """Lets time pass, with a heartbeat from everyone who is not `silent`."""
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + 5, max(self.now, self.core.next_wake))
            for person in self.people:
                if not (person.closed or person.silent) and person.player:
                    person.connection.heard_at = self.now
            self.core.wake(self.now)
            self.settle()

    def arrive(self, name="Ana", secret=None, origin="127.0.0.1"):
        person = Person(self, name, secret or self.random.randbytes(16), origin)
        assert person.hello()["type"] == "welcome"
        return person

    def room(self, people=2, bots=0, **settings):
        names = ["Ana", "Bia", "Caio", "Duda", "Edu", "Fê", "Gil", "Hugo"][:people]
        host, *others = everyone = [self.arrive(name) for name in names]
        host.ask("create", settings=settings)
        for person in others:
            person.ask("join", code=host.code)
        for _ in range(bots):
            host.ask("add_bot")
        return everyone

    def match(self, people=2, bots=0, **settings):
        everyone = self.room(people, bots, **settings)
        assert everyone[0].ask("start")["game"]
        return everyone

    def play(self, people, until=lambda game: False):
        """Has these people choose at random until `until(game)`, or the end of the match."""
        for _ in range(20_000):
            game = people[0].game
            if game["phase"] == "over" or until(game):
                return game
            if person := to_act(people):
                person.move(self.random.choice(person.you["legal"]))
            else:
                self.wait(0.5)
        raise AssertionError("the match did not end")


def to_act(people):
    return next((p for p in people if not p.closed and p.seen and p.you["legal"]), None)


class Person:
    def __init__(self, house, name="Ana", secret=b"s" * 16, origin="127.0.0.1"):
        self.house, self.name, self.secret, self.origin = house, name, secret, origin
        self.inbox, self.seen, self.player, self.raw = [], None, None, b""
        self.closed = self.silent = False
        self.frames, self.asked = FrameReader(1 << 20), 0
        house.people.append(self)
        self.connection = house.core.connect(self, origin, house.now)
        house.settle()

    def write(self, data):
        if not self.closed:
            self.raw += data
            self.frames.feed(data)
            while body := self.frames.next():
                self.inbox.append(message := msgpack.unpackb(body))
                if message["type"] in ("snapshot", "left"):
                    self.seen = message if message["type"] == "snapshot" else None
                self.player = message["player"] if message["type"] == "welcome" else self.player

    def close(self):
        self.closed = True

    def send(self, data):
        self.house.core.receive(self.connection, data, self.house.now)
        self.house.settle()

    def ask(self, kind, **fields):
        """The answer, or None if there is none yet."""
        self.asked += 1
        self.send(framed({"type": kind, "id": self.asked, **fields}))
        return next((m for m in reversed(self.inbox) if m.get("id") == self.asked), None)

    def refusal(self, kind, **fields):
        return self.ask(kind, **fields).get("code")

    def hello(self, **fields):
        return self.ask(
            "hello", **{"protocol": 1, "name": self.name, "secret": self.secret} | fields
        )

    def move(self, choice=None):
        choice = self.you["legal"][0] if choice is None else choice
        if self.game["phase"] == "bidding":
            return self.ask("bid", turn=self.game["turn"], value=choice)
        return self.ask("play", turn=self.game["turn"], slot=choice)

    def drop(self):
        self.closed = True
        self.house.core.disconnect(self.connection, self.house.now)
        self.house.settle()

    def again(self):
        """The same player on a new connection."""
        return self.house.arrive(self.name, self.secret, self.origin)

    def got(self, kind):
        return [message for message in self.inbox if message["type"] == kind]

    room = property(lambda self: self.seen["room"])
    game = property(lambda self: self.seen["game"])
    you = property(lambda self: self.seen["you"])
    code = property(lambda self: self.room["code"])
    names = property(lambda self: [seat["name"] for seat in self.room["seats"]])
