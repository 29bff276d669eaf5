"""Every screen, with made-up answers in place of a server."""

from msgspec.structs import replace

from fdp import history
from fdp.bots.coach import Mistake, Review, RoundReview
from fdp.client import Address
from fdp.game import Bid
from fdp.protocol import messages, requests
from fdp.protocol.settings import expand
from fdp.protocol.snapshot import Room, Seat, Watcher, You
from fdp_tui.screens.coach import CoachScreen, replay_screen
from fdp_tui.screens.deal import DealScreen
from fdp_tui.screens.home import HomeScreen
from fdp_tui.screens.lobby import LobbyScreen
from fdp_tui.screens.queue import QueueScreen
from fdp_tui.screens.records import HistoryScreen, LeaderboardScreen, ProfileScreen
from fdp_tui.screens.room import RoomScreen
from fdp_tui.screens.room_form import RoomForm
from fdp_tui.screens.servers import HostScreen, JoinScreen
from fdp_tui.screens.settings import SettingsScreen
from fdp_tui.screens.tutorial import LearnScreen, LessonScreen
from fdp_tui.sessions.child import Invitation
from fdp_tui.sessions.records import ServerRecords
from fdp_tui.sessions.session import Session
from fdp_tui.table.lessons import PARTS
from tests.tui import tables

FINGERPRINT = "abcdefghijklmnopqrstuvwxyz234567"


def answers(names):
    standings = [
        messages.Standing(f"p{at}", name, 1710 - 37 * at, 40 - 5 * at, at + 1, at > 4)
        for at, name in enumerate([*names[:5], names[1]])
    ]
    rows = [history.match_row(tables.replay(r, 4, s)) for s, r in enumerate(["fdp", "4dinha"] * 2)]
    ratings = tuple(1500 + 9 * at + 40 * (at % 5) for at in range(20))
    return {
        requests.ListRooms: messages.Rooms(
            (
                messages.RoomRow("KQ7X", "waiting", "fdp", names[1], 3),
                messages.RoomRow("M4TE", "waiting", "4dinha", names[2], 8, locked=True),
                messages.RoomRow("ZAP9", "playing", "4dinha", names[3], 6),
            )
        ),
        requests.Leaderboard: messages.Leaderboard(tuple(standings), standings[0], "more"),
        requests.History: messages.History(tuple(reversed(rows))),
        requests.Profile: messages.Profile(
            "p0", names[0], 40, 13, 210, 92, 51, standings[0], ratings
        ),
    }


class StagedSession(Session):
    """It hears what a test tells it, and keeps what it would have sent."""

    def __init__(self, table=None, names=tables.NAMES):
        super().__init__(Address("tcp", "127.0.0.1", 4040, fingerprint=FINGERPRINT), names[0])
        self.client.player, self.client.request = "p0", self._request
        self.sent, self._names = [], names
        if table:
            self.show(table)

    def show(self, table):
        self.client.past = table.past
        self.receive(table.snapshot)

    def receive(self, event):
        if isinstance(event, messages.Snapshot):
            self.client.snapshot = event
        self.client.on_event(event)

    async def _request(self, request, answer):
        self.sent.append(request)
        return (
            self.snapshot
            if answer is messages.Snapshot
            else answers(self._names).get(type(request))
        )


def waiting_room(names=tables.NAMES):
    seats = (
        Seat("p0", names[0], False, True),
        Seat("p1", names[1], False, False),
        Seat("p2", names[2], True, True, "expert", "spiteful"),
    )
    settings = expand({"rules": "4dinha", "limit": 3})
    gallery = (Watcher("w", names[3], True, False),)
    room = Room("KQ7X", "waiting", 0, settings, seats, (names[3],), gallery)
    session = StagedSession(names=names)
    line = f"fdp-tui connect 192.168.0.5:4040#{FINGERPRINT}"
    session.hosting = True
    session.invitations = (
        Invitation("tcp", line, line + " --room {code}"),
        Invitation("ssh", "", "ssh -t -p 2222 name@192.168.0.5 {code}"),
    )
    session.receive(messages.Snapshot(room, None, You(0, (), ())))
    session.receive(messages.Chat("w", names[3], "boa noite!"))
    return RoomScreen(session)


def at_table(name, ms_left=None):
    table = tables.moment(name)
    session = StagedSession(table)
    if ms_left:
        session.receive(replace(table.snapshot, game=replace(table.game, ms_left=ms_left)))
    return RoomScreen(session)


def queue():
    session = StagedSession()
    session.receive(messages.Queued(4))
    return QueueScreen(session)


class StagedCoach(CoachScreen):
    def _think(self):
        actions = enumerate(tables.replay().actions)
        at, bid = [(at, a) for at, a in actions if isinstance(a, Bid) and a.seat == 0][2]
        mistake = Mistake(at, 3, "bidding", bid.value, bid.value + 1, None, None, 0.62)
        verdicts = ("made", "bad_luck", "bad_play", "made")
        rounds = tuple(RoundReview(n, v != "made", v) for n, v in enumerate(verdicts, 1))
        return Review((mistake,), rounds, 14, 2, 1, 1)


# Each is what makes the screen, and the keys to press on it.
TABLES = {name: (lambda name=name: at_table(name), "") for name in tables.MOMENTS}
SCREENS = {
    "home": (HomeScreen, ""),
    "choose a game": (DealScreen, ""),
    "learn": (LearnScreen, ""),
    "lesson": (lambda: LessonScreen(PARTS[0]), "enter enter enter"),
    "join": (JoinScreen, ""),
    "host": (HostScreen, ""),
    "settings": (SettingsScreen, ""),
    "lobby": (lambda: LobbyScreen(StagedSession()), ""),
    "room form": (lambda: RoomForm(expand({}), new=True), ""),
    "waiting room": (waiting_room, ""),
    "queue": (queue, ""),
    "leaderboard": (lambda: LeaderboardScreen(StagedSession()), ""),
    "history": (lambda: HistoryScreen(ServerRecords(StagedSession())), ""),
    "profile": (lambda: ProfileScreen(ServerRecords(StagedSession())), ""),
    "replay": (lambda: replay_screen(tables.replay(), 0), "down down down a" + " right" * 6),
    "coach": (lambda: StagedCoach(tables.replay(), 0), ""),
    "rules": (lambda: at_table("forbidden bid"), "question_mark"),
    "score sheet": (lambda: at_table("playing"), "p"),
    "last trick": (lambda: at_table("playing"), "u"),
    "menu": (lambda: at_table("playing"), "m"),
    "leaving": (lambda: at_table("playing"), "q"),
}
