"""A wide table of numbers from a CSV file, as programs and spreadsheets write it."""

import csv
import math
from io import BufferedIOBase
from itertools import pairwise

import numpy as np

from nnlib.data.opening import check_count, lines
from nnlib.network import Array


def read_table(file: BufferedIOBase) -> tuple[list[str], Array]:
    """The names of the columns, if there are any, and the numbers below them."""
    header = ""
    rows: dict[int, str] = {}
    for line_number, line in enumerate(lines(file), start=1):
        check_count(line_number // 2)  # some programs leave every second line empty
        row = _comma_separated(line)
        if _is_note(row) or row == header:
            continue
        if not rows and _is_header(row):
            header = row
        else:
            rows[line_number] = row
            check_count(len(rows))
    if not rows:
        raise ValueError(
            "it has no rows of numbers. Give a CSV file with one digit a row, a pair of IDX files "
            "or exercise 4's .mat file."
        )
    return [name.strip() for name in header.split(",") if header], _numbers(rows)


def _comma_separated(line: str) -> str:
    """The line with plain commas and decimal points, and no empty cells at its ends."""
    line = line.strip()
    separator = next((mark for mark in ";\t|," if mark in line), " ")
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        line = ",".join(cell.replace(",", ".") for cell in cells)
    elif separator == " ":
        line = ",".join(line.split())
    elif separator != ",":
        line = line.replace(",", ".").replace(separator, ",")
    return line.strip(", ")


def _is_note(row: str) -> bool:
    """An empty row, a title or a remark: too short for a digit, and not starting with a number."""
    return len(row) < 400 and math.isnan(_number(row.partition(",")[0]))


def _is_header(row: str) -> bool:
    """Column names: words (pixel0, 1x1), or numbers that count the columns, as pandas writes."""
    cells = row.split(",")
    numbers = [number for number in map(_number, cells) if not math.isnan(number)]
    counting = sum(after == before + 1 for before, after in pairwise(numbers))
    words = {cell for cell in cells if math.isnan(_number(cell))}
    return len(words) > len(cells) / 2 or (counting > len(cells) / 2 and max(numbers) > 255)


def _numbers(rows: dict[int, str]) -> Array:
    try:
        table = np.loadtxt(rows.values(), delimiter=",", comments=None, ndmin=2)
    except ValueError:
        raise ValueError(_first_fault(rows)) from None
    if not np.isfinite(table).all():
        raise ValueError(_first_fault(rows))
    return table


def _first_fault(rows: dict[int, str]) -> str:
    """Where the table goes wrong, in the file's own line numbers, which numpy does not know."""
    first = next(iter(rows))
    width = rows[first].count(",") + 1
    for line_number, row in rows.items():
        cells = row.split(",")
        if len(cells) != width:
            return (
                f"line {line_number} has {len(cells)} values, but line {first} has {width}. If the "
                "file is truncated, download it again; if not, mend or delete the wrong line."
            )
        if strays := [cell for cell in set(cells) if not math.isfinite(_number(cell))]:
            column = min(map(cells.index, strays))
            return (
                f"value {column + 1} on line {line_number} is {cells[column][:20]!r}, which is not "
                "a number. Put a number there, or delete the line."
            )
    return "it holds a number in an unusual form. Save it with plain numbers, such as 0.25."


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan
