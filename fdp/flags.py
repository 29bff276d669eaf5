"""Command lines whose mistakes get one plain sentence."""

import argparse
from typing import Any, NoReturn

from fdp.text import clean


class Parser(argparse.ArgumentParser):
    def __init__(self, *args: Any, **options: Any) -> None:
        # An abbreviation that works today would be broken by tomorrow's flag.
        super().__init__(*args, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {clean(message)} (see --help)\n")
