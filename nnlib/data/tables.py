"""A wide table of numbers from a CSV file, as programs and spreadsheets write it."""

import csv
import math
import re
from contextlib import suppress
from io import BufferedIOBase
from itertools import pairwise

import numpy as np

from nnlib.data.opening import check_count, lines
from nnlib.network import Array

_STARTS_WITH_NUMBERS = re.compile(r"-?\d[\d.]*([eE][-+]?\d*)?($|, *-?\d)")


class Table:
    """The rows stay text until `numbers` is asked for some columns, so the rest may hold words."""

    def __init__(self, file: BufferedIOBase) -> None:
        self._header = ""
        self._rows: dict[int, str] = {}  # by line number
        for line_number, line in enumerate(lines(file), start=1):
            check_count(line_number // 3)  # blank lines are not digits, but must end too
            row = _comma_separated(line)
            if _is_note(row) or row == self._header:
                continue
            if not self._rows and _is_header(row):
                self._header = row
            else:
                self._rows[line_number] = row
                check_count(len(self._rows))
        self._check_rows()

    def columns(self) -> dict[int, str | None]:
        """The columns between the empty margins, with their names if a header fits the rows."""
        rows = list(self._rows.values())
        filled = [c for row in (rows[0], rows[-1]) for c, cell in enumerate(row.split(",")) if cell]
        names = self._header.split(",")
        fits = max(filled) < len(names) <= rows[0].count(",") + 2
        span = range(min(filled), max(filled) + 1)
        return {column: names[column].strip("# ") if fits else None for column in span}

    def numbers(self, columns: list[int]) -> Array:
        """These columns, in this order, as finite floats."""
        with suppress(ValueError):
            rows = self._rows.values()
            values = np.loadtxt(rows, delimiter=",", comments=None, usecols=columns, ndmin=2)
            if np.isfinite(values).all():
                return values
        raise ValueError(self._first_fault(columns))

    def _check_rows(self) -> None:
        if not self._rows:
            raise ValueError(
                "it has no rows of numbers. Give a CSV file with one digit a row, a pair of IDX "
                "files or exercise 4's .mat file."
            )
        widths = {line_number: row.count(",") + 1 for line_number, row in self._rows.items()}
        first = min(widths)
        for line_number, width in widths.items():
            if width != widths[first]:
                raise ValueError(
                    f"line {line_number} has {width} values, but line {first} has {widths[first]}. "
                    "If the file is truncated, download it again; if not, mend the wrong line."
                )

    def _first_fault(self, columns: list[int]) -> str:
        """Where the numbers go wrong, in the file's own line numbers, which numpy does not know."""
        for line_number, row in self._rows.items():
            cells = row.split(",")
            for column in columns:
                if not math.isfinite(_number(cells[column])):
                    return (
                        f"value {column + 1} on line {line_number} is {cells[column][:20]!r}, "
                        "which is not a number. Put a number there, or delete the line."
                    )
        return "it holds a number in an unusual form. Save it with plain numbers, such as 0.25."


def _comma_separated(line: str) -> str:
    """The line with commas between its cells, decimal points, and no quotes."""
    line = line.strip(" \n").replace("−", "-")
    marks = [mark for mark in ";\t|," if mark in line] or [" "]
    # A cell of text may hold one of the marks too, but not by the hundred.
    separator = next((mark for mark in marks[:-1] if line.count(mark) > 100), marks[-1])
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        return ",".join(cell.replace(",", ".") for cell in cells)
    if separator == " ":
        return ",".join(line.split())
    return line if separator == "," else line.replace(",", ".").replace(separator, ",")


def _is_note(row: str) -> bool:
    """An empty row, a title or a remark: too short for a digit, and not the start of one."""
    row = row.strip(", ")
    return len(row) < 400 and not _STARTS_WITH_NUMBERS.match(row)


def _is_header(row: str) -> bool:
    """Column names: words (pixel0, 1x1), or numbers that count the columns, as pandas writes."""
    cells = row.split(",")
    numbers = [number for number in map(_number, cells) if not math.isnan(number)]
    counting = sum(after == before + 1 for before, after in pairwise(numbers))
    words = {cell for cell in cells if math.isnan(_number(cell))}
    return len(words) > len(cells) / 2 or (counting > len(cells) / 2 and max(numbers) > 255)


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan
