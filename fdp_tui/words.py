"""Every text that a player reads comes from here. A language is one file in `locales/`."""

import locale
import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from fdp.errors import FdpError
from fdp.text import clean

_FOLDER = Path(__file__).with_name("locales")
_FALLBACK = "en"
LANGUAGES = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))

_spoken = _FALLBACK


def speak(language: str) -> None:
    global _spoken
    _spoken = language


def spoken() -> str:
    return _spoken


def nearest_language(tag: str) -> str | None:
    """The language for a tag such as `pt_PT.UTF-8`, if there is one."""
    wanted = tag.strip().partition(".")[0].replace("_", "-").lower()
    exact = [each for each in LANGUAGES if each.lower() == wanted]
    near = [each for each in LANGUAGES if each.partition("-")[0] == wanted.partition("-")[0]]
    return next(iter(exact + near), None)


def system_language() -> str:
    tags = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    tag = next(filter(None, tags), None)
    if tag is None:  # Windows has none of those, and says "Portuguese_Brazil"
        with suppress(ValueError):
            tag = locale.normalize(locale.getlocale()[0] or "")
    wanted = [*os.environ.get("LANGUAGE", "").split(":"), tag or ""]
    return next(filter(None, map(nearest_language, wanted)), _FALLBACK)


@cache
def catalogue(language: str) -> dict[str, str]:
    """Every text of a language, by its dotted key."""

    def flat(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
        for key, value in table.items():
            if isinstance(value, dict):
                yield from flat(value, f"{prefix}{key}.")
            else:
                yield prefix + key, value

    return dict(flat(tomllib.loads((_FOLDER / f"{language}.toml").read_text("utf-8")), ""))


@cache
def glossary(language: str, game: str) -> dict[str, str]:
    """The words in which a game's players differ: FDP's *mão* is 4dinha's *vaza*."""
    prefix = f"glossary.{game}."
    texts = catalogue(language).items()
    return {key.removeprefix(prefix): text for key, text in texts if key.startswith(prefix)}


def t(key: str, /, game: str = "fdp", **values: object) -> str:
    """The text for `key`. One with the forms `one` and `other` chooses by the value `n`."""
    texts = catalogue(_spoken)
    text = texts.get(key) or texts[f"{key}.{'one' if values.get('n') == 1 else 'other'}"]
    return text.format_map(glossary(_spoken, game) | values) if "{" in text else text


def known(key: str) -> bool:
    """Whether there is a text for a key made from what a server sent."""
    return key in catalogue(_spoken)


def listed(items: Sequence[str]) -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return t("word.and", first=", ".join(items[:-1]), last=items[-1])


def explain(error: FdpError, subject: object = None) -> str:
    """One sentence for an error. `subject` is the address or the file that it is about."""
    key = f"error.{error.code}"
    subject = clean(str(subject or t("word.the_server")))
    return t(key if known(key) else "error.other", subject=subject, detail=clean(error.detail))
