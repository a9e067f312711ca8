"""Opening a user's data file: gzip is undone, and what is too large is refused."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase, TextIOWrapper
from pathlib import Path
from typing import BinaryIO, cast

MAX_BYTES = 2 * 10**9  # all 70,000 MNIST digits in np.savetxt's long format take 1.4 GB
MAX_DIGITS = 300_000
MAX_LINE = 10**6


@contextmanager
def opened(path: Path) -> Iterator[BufferedIOBase]:
    """The file as a stream of bytes. A ValueError raised while it is open gains the file's name."""
    with path.open("rb") as file:
        try:
            check_size(path.stat().st_size)
            start = peek(file)
            if not start:
                raise ValueError("it is empty. Download or save it again.")
            if start.startswith(b"PK\3\4"):
                raise ValueError(
                    "it is a ZIP archive. Unpack it and give the file inside; or, if it is a "
                    "workbook or an .npz, save the table as CSV."
                )
            yield gzip.GzipFile(fileobj=file) if start.startswith(b"\x1f\x8b") else file
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(
                f"Cannot read {path}: this gzip file is truncated or damaged. Download it again."
            ) from error
        except ValueError as error:
            raise ValueError(f"Cannot read {path}: {error}") from None


def peek(file: BufferedIOBase) -> bytes:
    """The first bytes of a file, which tell its format. The file is left at its start."""
    start = file.read(512)
    file.seek(0)
    return start


def lines(file: BufferedIOBase) -> Iterator[str]:
    """The lines of a text file, within the limits however far it unpacks."""
    size = 0
    with TextIOWrapper(cast(BinaryIO, file), "utf-8-sig", errors="replace") as text:
        while line := text.readline(MAX_LINE):
            if "\0" in line or len(line) == MAX_LINE:
                raise ValueError(
                    "it is not UTF-8 text in lines of under a million characters. Save a table as "
                    '"CSV UTF-8", one digit a row. For a picture, use read_picture.'
                )
            size += len(line)
            check_size(size)
            yield line


def check_size(num_bytes: int) -> None:
    if num_bytes > MAX_BYTES:
        raise ValueError(
            f"it holds more than the limit of {MAX_BYTES / 10**9:g} GB. Save a part of it."
        )


def check_count(num_digits: int) -> None:
    if num_digits > MAX_DIGITS:
        raise ValueError(
            f"it holds more than the limit of {MAX_DIGITS:,} digits. Save a part of it."
        )
