"""Opens a file of any kind as raw tables of text cells. The content tells the kind, never the name."""

import codecs
import gzip
import io
import sys
import zlib
from pathlib import Path
from typing import BinaryIO

from rinkside.errors import IngestError
from rinkside.ingest.open.binary import read_parquet, read_workbook
from rinkside.ingest.open.json import looks_like_json, read_json
from rinkside.ingest.open.limits import check_bytes
from rinkside.ingest.open.raw import RawTable, opening
from rinkside.ingest.open.text import read_delimited, read_html

STANDARD_INPUT = "-"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_TABLES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"SQLite format")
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
    encoding = _encoding(name, data)
    start = opening(data[:_SAMPLE].decode(encoding, "ignore"))
    if not start and len(data) <= _SAMPLE:
        raise IngestError(f"{name} is empty. Save or export it again.")
    if looks_like_json(start):
        return read_json(name, data.decode(encoding, "replace"))
    if start.startswith("<") and b"<table" in data.lower().replace(b"\0", b""):
        return read_html(name, data.decode(encoding, "replace"))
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
    if data.startswith(_NOT_TABLES) or controls > 8 + len(sample) / 20:
        raise IngestError(f"{name} is not a table. Save it as CSV, TSV, Excel, JSON or Parquet.")
    return "utf-8-sig" if _is_utf8(data) else "cp1252"


def _is_utf8(data: bytes) -> bool:
    decoder, step = codecs.getincrementaldecoder("utf-8")(), 1 << 20
    try:
        for start in range(0, len(data), step):
            decoder.decode(data[start : start + step])
    except UnicodeDecodeError:
        return False
    return True
