"""Telling a table's labels from its pixels, and both from any other columns."""

import re
from collections import defaultdict

import numpy as np

from nnlib.data.digits import MNIST_SIDE, SIDE
from nnlib.data.tables import Table
from nnlib.network import Array

PIXEL_COUNTS = (SIDE**2, MNIST_SIDE**2)
MAX_LABEL = 99
_LABEL_NAMES = ["label", "labels", "digit", "class", "target", "y"]
_INDEX_NAMES = ["", "unnamed: 0", "index", "id", "imageid"]  # pandas and R leave it unnamed


def split_off_labels(table: Table) -> tuple[Array, Array]:
    """The pixels and the labels of a table with one digit a row."""
    names = {column: name and name.lower() for column, name in table.columns().items()}
    columns = [column for column in names if names[column] not in _INDEX_NAMES]
    label = [column for name in _LABEL_NAMES for column in columns if names[column] == name][:1]
    pixels = _numbered_pixels(names)
    others = [column for column in columns if column not in pixels + label]
    values = table.numbers(label + (pixels or others) if label else others + pixels)
    if not label and _starts_with_row_numbers(values):
        values = values[:, 1:]
    _check_width(values.shape[1])
    if label or _labeled_end(values) == 0:
        return values[:, 1:], values[:, 0]
    return values[:, :-1], values[:, -1]


def are_labels(values: Array) -> Array:
    """Which of the values could be a label."""
    return np.isin(values, range(MAX_LABEL + 1))


def _numbered_pixels(names: dict[int, str | None]) -> list[int]:
    """The columns named like pixel0, pixel1, … or 1x1, 1x2, …, in the order of those numbers."""
    families = defaultdict(list)
    for column, name in names.items():
        if match := re.fullmatch(r"(\D*)(\d+)(?:x(\d+))?", name or ""):
            families[match[1]].append((int(match[2]), int(match[3] or 0), column))
    pixels = next((family for family in families.values() if len(family) in PIXEL_COUNTS), [])
    return [column for *_, column in sorted(pixels)]


def _starts_with_row_numbers(values: Array) -> bool:
    m, width = values.shape
    could_be_labels = m <= 10 and width - 1 in PIXEL_COUNTS  # one of each digit, in order
    counts_up = m > 1 and width > 1 and bool(np.all(np.diff(values[:, 0]) == 1))
    return counts_up and not could_be_labels


def _check_width(width: int) -> None:
    if width in PIXEL_COUNTS:
        raise ValueError(
            f"its rows have {width} values: pixels but no labels, like Kaggle's test.csv. Give a "
            "labeled file, such as Kaggle's train.csv, or add a first column named label."
        )
    if width - 1 not in PIXEL_COUNTS:
        raise ValueError(
            f"its rows have {width} values. Give each digit one row, with a label and 784 or 400 "
            "pixels, and delete any other columns."
        )


def _labeled_end(values: Array) -> int:
    """0 or -1. One end holds the labels; the other is a corner pixel, which is mostly blank."""
    filled = np.mean(values[:, [0, -1]] != 0, axis=0)
    ends = [end for end in (0, -1) if filled[end] > max(0.02, filled.max() / 3)]
    if len(ends) == 2:
        ends = [end for end in ends if are_labels(values[:, end]).all()]
    if len(ends) == 2:
        ends = [end for end in ends if values[:, end].max() > values[:, 1:-1].max()]
    if len(ends) != 1:
        raise ValueError(
            "it is ambiguous whether the first or the last column holds the labels. Add a header "
            "line that names every column, and call that one label."
        )
    return ends[0]
