"""Snapshots of every screen. After a change, run this file with `--snapshot-update`."""

import pytest

from fdp.protocol import messages
from fdp_tui.screens.lobby import LobbyScreen
from fdp_tui.screens.records import LeaderboardScreen, ProfileScreen
from fdp_tui.screens.room import RoomScreen
from fdp_tui.sessions.records import ServerRecords
from tests.tui import gallery, tables
from tests.tui.driving import app_for, playing, showing, strips_of

EVERY = gallery.TABLES | gallery.SCREENS
NASTY = (
    "[/",
    "[@click=app.quit]x",
    "{0} %s",
    "a\x1b[2J\x07b",
    "山田👩‍👩‍👧",
    "[b]\\",
    "\u202eabc",
    "]",
)


@pytest.mark.parametrize("name", EVERY)
async def test_screen(home, snapshot, monkeypatch, name):
    """In English at 80×24, and resized to a large window and to a phone's."""
    monkeypatch.setattr("fdp_tui.screens.servers.local.CAN_HOST_SSH", True)
    make, keys = EVERY[name]
    async with playing(home, showing(make)) as player:
        await player.press(*keys.split())
        shown = []
        for size in ((80, 24), (120, 36), (40, 16)):
            await player.pilot.resize_terminal(*size)
            await player.settles()
            shown.append(player.text)
        assert "\n".join(shown) == snapshot


@pytest.mark.parametrize(("theme", "language"), [("dark", "en"), ("light", "pt-BR")])
def test_colours(home, snap_compare, theme, language):
    async def dealt(pilot):
        while not isinstance(pilot.app.screen, RoomScreen):
            await pilot.pause()

    trip = showing(lambda: gallery.at_table("playing"))
    app = app_for(home, trip, language=language, theme=theme, four_colours=theme == "light")
    assert snap_compare(app, terminal_size=(80, 24), run_before=dealt)


def nasty_table():
    session = gallery.StagedSession(tables.find(tables.last_to_play, NASTY), NASTY)
    for name in NASTY:
        session.receive(messages.Chat("x", name, name))
    return RoomScreen(session)


@pytest.mark.parametrize(
    ("make", "keys"),
    [
        (nasty_table, "p escape u escape l escape m"),
        (lambda: gallery.waiting_room(NASTY), "down down down down down enter"),
        (lambda: LobbyScreen(gallery.StagedSession(names=NASTY)), ""),
        (lambda: LeaderboardScreen(gallery.StagedSession(names=NASTY)), ""),
        (lambda: ProfileScreen(ServerRecords(gallery.StagedSession(names=NASTY[1:]))), ""),
    ],
)
async def test_peoples_text_is_shown_as_typed_even_if_a_server_did_not_clean_it(home, make, keys):
    async with playing(home, showing(make), size=(130, 40), name="[/") as player:
        await player.sees("[@click=app.quit]x")
        for key in keys.split():
            await player.press(key)
            assert not {"\x1b", "\x07", "\u202e"} & set(player.text)
        player.app.tell("[/ [@click=app.quit]toast")
        await player.sees("[/ [@click=app.quit]toast")


@pytest.mark.parametrize("name", ["home", "waiting room", "rules", "profile", "win"])
async def test_without_utf8_every_screen_is_ascii(home, name):
    make, keys = EVERY[name]
    async with playing(home, showing(make), language="pt-BR", ascii_only=True) as player:
        await player.press(*keys.split())
        await player.settles()
        assert len(player.text.split()) > 20
        assert player.text.isascii()


async def test_no_color_sends_no_colour(home, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(home, showing(lambda: gallery.at_table("playing"))) as player:
        await player.sees("▶ Ana")
        styles = [s.style for strip in strips_of(player.app) for s in strip]
        colours = {c for style in styles if style for c in (style.color, style.bgcolor) if c}
        assert all(colour.is_default for colour in colours)
