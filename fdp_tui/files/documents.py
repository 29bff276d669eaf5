"""Reading and writing the client's files: versioned, atomic, and never lost when damaged."""

import json
import os
import re
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from fdp.errors import FdpError
from fdp.text import decode_file

S = TypeVar("S", bound=msgspec.Struct)

VERSION = 1
_MAX_BYTES = 1 << 20


class FileError(FdpError):
    """Its code is `file_missing`, `file_unreadable`, `file_unwritable`, `file_damaged`,
    `file_newer` or `file_exists`. Its detail is the path, with the line or the key at fault."""

    def __init__(self, code: str, path: Path, place: str = "") -> None:
        super().__init__(code, f"{path}{place}")
        self.path = path


def home_folder() -> Path:
    if chosen := os.environ.get("FDP_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("fdp-tui", appauthor=False)


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise FileError("file_missing", path) from None
    except (OSError, ValueError):
        raise FileError("file_unreadable", path) from None


def write_text(path: Path, text: str) -> None:
    """Replaces the file in one step, with one that only its owner may read."""
    draft = path.parent / f".{path.name}.{os.getpid()}"
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        try:
            with open(handle, "w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(handle)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError):
        raise FileError("file_unwritable", path) from None


def typed_path(text: str) -> Path:
    """A path as it is typed, or pasted from a file manager."""
    return Path(os.path.expanduser(text.strip().strip("'\""))).absolute()


class Document(Generic[S]):
    """One file that holds one struct."""

    def __init__(self, path: Path, format_name: str, kind: type[S]) -> None:
        self.path, self._format, self._kind = path, format_name, kind

    def read(self) -> S:
        text = decode_file(read_bytes(self.path, _MAX_BYTES))
        try:
            fields = json.loads(text)
            if fields.get("format", self._format) != self._format:
                raise FileError("file_damaged", self.path)
            if fields.get("version", VERSION) > VERSION:
                raise FileError("file_newer", self.path)
            return msgspec.convert(fields, self._kind)
        except json.JSONDecodeError as error:
            raise FileError("file_damaged", self.path, f":{error.lineno}") from None
        except msgspec.ValidationError as error:
            key = re.search(r"`(?:\$\.)?([^`]+)`$", str(error))
            raise FileError("file_damaged", self.path, f" ({key[1]})" if key else "") from None
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise FileError("file_damaged", self.path) from None

    def write(self, value: S) -> None:
        """Saves `value`. A file that could not be read is kept beside it."""
        try:
            self.read()
        except FileError as error:
            if error.code in ("file_damaged", "file_newer"):
                self.set_aside()
        fields = {"format": self._format, "version": VERSION, **msgspec.to_builtins(value)}
        write_text(self.path, json.dumps(fields, indent=2, ensure_ascii=False) + "\n")

    def set_aside(self) -> None:
        names = (self.path.with_name(f"{self.path.name}.kept-{number}") for number in count(1))
        try:
            self.path.rename(next(name for name in names if not name.exists()))
        except OSError:
            raise FileError("file_unwritable", self.path) from None
