"""Opens a file of any kind as raw tables of text cells. The content tells the kind, never the name."""

import codecs
import gzip
import io
import re
import sys
import zlib
from pathlib import Path
from typing import BinaryIO

from rinkside.errors import IngestError
from rinkside.ingest.open.binary import read_parquet, read_workbook
from rinkside.ingest.open.calendars import looks_like_calendar, read_calendar
from rinkside.ingest.open.json import looks_like_json, read_json
from rinkside.ingest.open.limits import check_bytes
from rinkside.ingest.open.raw import RawTable, not_read, opening
from rinkside.ingest.open.text import read_delimited, read_html

STANDARD_INPUT = "-"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNPACK = "Unpack it, and give the file inside."
_EXPORT = "Export its table as CSV."
_FIND = "Look for the same games as a table: CSV, Excel, JSON, Parquet or a calendar."
# How a file begins -> what it is, and what can be done.
_NOT_READ = {
    rb"%PDF": ("a PDF document", _FIND),
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP": ("a picture", _FIND),
    rb"\{\\rtf": ("a rich-text document", _FIND),
    rb"SQLite format|........DUCK[^ -~]": ("a database", _EXPORT),
    rb"RD[ABX][23]\n|[AX]\n\0\0\0": ("an R data file", _EXPORT),
    rb"ARROW1|FEA1": ("an Arrow or Feather file", _EXPORT),
    rb"\x80[\x02-\x05]": ("a Python pickle", _EXPORT),
    rb"BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|.{257}ustar": ("an archive", _UNPACK),
    rb"version https://git-lfs": ("a Git LFS pointer", "Get the file itself with `git lfs pull`."),
}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 4096


def name_of(path: Path | str) -> str:
    return "standard input" if str(path) == STANDARD_INPUT else Path(path).name or str(path)


def open_file(path: Path | str) -> list[RawTable]:
    name, data = name_of(path), _read(path)
    if data.startswith(b"\x1f\x8b"):
        data = _unzipped(name, data)
    if data.startswith(b"PAR1"):
        return [read_parquet(name, data)]
    if data.startswith(_WORKBOOKS):
        return read_workbook(name, data)
    for signature, (what, remedy) in _NOT_READ.items():
        if re.match(signature, data, re.DOTALL):
            raise not_read(name, what, remedy)
    encoding = _encoding(name, data)
    start = opening(data[:_SAMPLE].decode(encoding, "ignore"))
    if not start and len(data) <= _SAMPLE:
        raise IngestError(f"{name} is empty. Save or export it again.")
    if looks_like_json(start):
        return read_json(name, data.decode(encoding, "replace"))
    if start.startswith("<") and b"<table" in data.lower().replace(b"\0", b""):
        return read_html(name, data.decode(encoding, "replace"))
    if looks_like_calendar(start):
        return [read_calendar(name, data.decode(encoding, "replace"))]
    if markup := re.match(r"<(?:(!doctype html|html)|\?xml|\w+[^<>]*>\s*<\w)", start, re.IGNORECASE):
        raise not_read(name, "a web page with no table in it" if markup[1] else "an XML document", _FIND)
    return [read_delimited(name, data, encoding)]


def _read(path: Path | str) -> bytes:
    name = name_of(path)
    try:
        if str(path) == STANDARD_INPUT:
            data = _read_within_limit(name, sys.stdin.buffer)
        elif Path(path).is_dir():
            raise IngestError(f"{path} is a folder. Name the files in it.")
        else:
            check_bytes(name, Path(path).stat().st_size)
            with Path(path).open("rb") as file:
                data = _read_within_limit(name, file)
    except FileNotFoundError:
        raise IngestError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise IngestError(f"Cannot read {path}: {error.strerror}. Check that it is yours to open.") from None
    return data


def _read_within_limit(name: str, file: BinaryIO | gzip.GzipFile) -> bytes:
    data = io.BytesIO()
    while chunk := file.read(1 << 20):
        data.write(chunk)
        check_bytes(name, data.tell())
    return data.getvalue()


def _unzipped(name: str, data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            data = _read_within_limit(name, file)
    except (OSError, EOFError, zlib.error):
        raise IngestError(f"{name} is a damaged gzip file. Get it again.") from None
    return data


def _encoding(name: str, data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4 and min(even, odd) < len(sample) / 50:
        return "utf-16-be" if even > odd else "utf-16-le"
    controls = sum(byte < 9 or 13 < byte < 26 for byte in sample)
    if controls > 8 + len(sample) / 20:
        raise IngestError(f"{name} is not a table. Save it as CSV, TSV, Excel, JSON or Parquet.")
    return "utf-8-sig" if _is_utf8(data) else "cp1251" if _is_cyrillic(sample) else "cp1252"


def _is_cyrillic(sample: bytes) -> bool:
    """Whether the letters outside ASCII make up whole words, which accented Latin letters never do."""
    runs = [len(run) for run in re.findall(rb"[\xc0-\xff]+", sample)]
    return 2 * sum(length for length in runs if length > 3) > sum(runs)


def _is_utf8(data: bytes) -> bool:
    decoder, step = codecs.getincrementaldecoder("utf-8")(), 1 << 20
    try:
        for start in range(0, len(data), step):
            decoder.decode(data[start : start + step])
    except UnicodeDecodeError:
        return False
    return True
