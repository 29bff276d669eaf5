"""A one-line field that takes a paste whole."""

from textual import events
from textual.widgets import Input


class LineInput(Input):
    def on_paste(self, event: events.Paste) -> None:
        """Runs before `Input`'s handler, which would keep only the first line."""
        event.text = " ".join(filter(None, map(str.strip, event.text.splitlines())))
