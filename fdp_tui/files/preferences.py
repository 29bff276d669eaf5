"""`settings.json`: what the player has chosen."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from fdp.bots import Level
from fdp.game.rules import MAX_PLAYERS, Preset
from fdp.text import clean_name
from fdp_tui.files.documents import Document

Order = Literal["dealt", "weakest", "strongest"]
ThemeName = Literal["dark", "light", "contrast"]


class Preferences(Struct, frozen=True, kw_only=True):
    name: str | None = None
    language: str | None = None  # None follows the locale
    theme: ThemeName = "dark"
    four_colours: bool = False
    animation: bool = True
    bell: bool = True
    order: Order = "weakest"
    welcomed: bool = False  # the tutorial has been offered
    rules: Preset = "fdp"  # this and the next two are what "play now" deals
    bots: Annotated[int, Meta(ge=1, le=MAX_PLAYERS - 1)] = 3
    level: Level = "medium"
    room: dict[str, Any] = {}  # the settings of the last room made
    host_ssh: bool = False  # this and the next are the doors of the last party
    host_broker: str = ""  # never with its password

    def __post_init__(self) -> None:
        try:
            if self.name is not None:
                clean_name(self.name)
        except ValueError:
            raise ValueError("no player can have that `name`") from None  # the notice quotes it


def preferences_file(home: Path) -> Document[Preferences]:
    return Document(home / "settings.json", "fdp-settings", Preferences)
