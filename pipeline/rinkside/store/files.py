"""File handling that survives a kill, a full disk and a second command, on every platform."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rinkside.errors import OptionError, RinksideError, WorkspaceError

FORMAT_VERSION = 1
# Two levels down, so that a glob over the workspace's replays never sees work in progress.
PRIVATE = ".rinkside"
_ABANDONED_AFTER = 7 * 24 * 3600


def lock_wait() -> float:
    """Seconds to wait for another command before giving up."""
    setting = os.environ.get("RINKSIDE_LOCK_WAIT") or "20"
    try:
        return float(setting)
    except ValueError:
        raise OptionError(f'RINKSIDE_LOCK_WAIT is "{setting}". Set it to a number of seconds.') from None


@contextmanager
def storage_errors(place: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WorkspaceError(
            f"Cannot use {place}: {os.strerror(error.errno) if error.errno else error}. Nothing was changed. "
            "Check the path, its permissions and the disk's free space."
        ) from None


@contextmanager
def staging_folder(root: Path) -> Iterator[Path]:
    """A scratch folder on the workspace's disk. Whatever is still there at the end is removed."""
    area = root / PRIVATE / "staging"
    area.mkdir(parents=True, exist_ok=True)
    for leftover in area.iterdir():
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(leftover)
    folder = area / os.urandom(8).hex()
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def flush_folder(folder: Path) -> None:
    """Put the files on the disk itself, so that a rename never outruns their contents."""
    for path in folder.rglob("*"):
        if path.is_file():
            with path.open("rb+") as file:
                os.fsync(file.fileno())


def write_whole(path: Path, content: bytes) -> None:
    """Write a file whole or not at all."""
    with storage_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def read_user_text(path: Path, error_type: type[RinksideError]) -> str:
    """A small settings file, in any encoding that a text editor saves."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise error_type(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    encodings = ["utf-16"] if content[:2] in (b"\xff\xfe", b"\xfe\xff") else ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        with suppress(UnicodeError):
            return content.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    raise error_type(f"{path} is not a text file. Save it as UTF-8.")
