"""A page that is one menu, in a box in the middle."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from fdp_tui.paint.canvas import Spans
from fdp_tui.screens.dialogs import Dialogs
from fdp_tui.screens.shell import Page
from fdp_tui.sessions.session import Session
from fdp_tui.widgets.keybar import Key
from fdp_tui.widgets.menu import Menu, Row
from fdp_tui.words import t


class MenuPage(Page):
    HELP_ROWS = 2

    def __init__(self, session: Session | None = None) -> None:
        super().__init__(session)
        self.menu = Menu(help_rows=self.HELP_ROWS)
        self._above = Static(id="above")

    @property
    def asker(self) -> Dialogs:
        return Dialogs(self.shell)

    def body(self) -> ComposeResult:
        yield self.title_bar
        with Vertical(id="stage"), Vertical(id="box"):
            yield self._above
            yield self.menu

    def heading(self) -> tuple[str, str]:
        """The title, and a remark for the other end of the bar."""
        raise NotImplementedError

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def introduction(self) -> Sequence[Spans]:
        return []

    def draw(self) -> None:
        self.entitle(*self.heading())
        introduction = self.introduction()
        self._above.display = bool(introduction)
        self.write(self._above, introduction)
        self.menu.show(self.rows())

    def keys(self) -> Sequence[Key]:
        arrows = [Key("upright", t("key.move"), rank=3)]
        if any(row.step for row in self.menu.rows):
            arrows += [Key("sideways", t("key.change"), rank=2)]
        return [*arrows, *super().keys()]
