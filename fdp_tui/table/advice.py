"""The expert's hints and the coach's findings, in words. They load numpy, so only on demand."""

import asyncio
from typing import TYPE_CHECKING

from fdp.game import HIDDEN, View
from fdp_tui.table import phrases
from fdp_tui.table.facts import Table, face
from fdp_tui.words import t

if TYPE_CHECKING:
    from fdp.bots.coach import Mistake
    from fdp.bots.hints import Hint


def allows_hints(table: Table) -> bool:
    return table.settings.hints and not table.room.ranked


async def hint(table: Table) -> tuple[int, str]:
    """The expert's choice for the viewer, whose turn it is, and why."""
    view = table.snapshot.view(table.past)
    assert view
    found = await asyncio.to_thread(_think, view)
    return found.choice, table.say(
        "hint.line",
        choice=_choice(table, found.choice),
        reason=table.say(f"hint.{found.reason}"),
        percent=round(found.chance * 100),
    )


def mistake_line(table: Table, mistake: "Mistake") -> str:
    """`table` is what the player saw as they chose."""
    chosen, better = _choice(table, mistake.chosen), _choice(table, mistake.better)
    cost = f"{mistake.cost:.1f}".replace(".", t("word.decimal"))
    return table.say("coach.mistake", chosen=chosen, better=better, cost=cost)


def _think(view: View) -> "Hint":
    from fdp.bots import hints

    return hints.hint(view)


def _choice(table: Table, choice: int) -> str:
    assert table.me is not None
    if table.bidding:
        return table.say("hint.bid", bid=choice)
    card = table.hands[table.me][choice]
    if card is None or card == HIDDEN:
        return t("hint.hidden", label=phrases.slot_label(table, table.me, choice))
    return t("hint.play", card=face(card))
