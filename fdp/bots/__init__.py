"""Bots: a view goes in, a choice comes out. Importing this does not import numpy."""

from fdp.bots.base import Bot
from fdp.bots.levels import LEVELS, Level, make_bot
from fdp.bots.styles import PERSONAS, STYLES, Style

__all__ = ["LEVELS", "PERSONAS", "STYLES", "Bot", "Level", "Style", "make_bot"]
