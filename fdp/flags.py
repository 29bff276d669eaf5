"""Command lines whose mistakes get one plain sentence."""

import argparse
from typing import Any, NoReturn

from fdp.text import clean


class Parser(argparse.ArgumentParser):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.allow_abbrev = False  # one that works today would be broken by tomorrow's flag

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {clean(message)} ({self.advice()})\n")

    def advice(self) -> str:
        return "see --help"
