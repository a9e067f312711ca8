"""Telling a table's labels from its pixels, and from a column of row numbers."""

import numpy as np

from nnlib.data.digits import MNIST_SIDE, SIDE
from nnlib.network import Array

PIXEL_COUNTS = (SIDE**2, MNIST_SIDE**2)
MAX_LABEL = 99
_LABEL_NAMES = {"label", "labels", "class", "digit", "target", "y"}
_INDEX_NAMES = {"unnamed: 0", "index", "id", "imageid", "row"}


def split_off_labels(header: list[str], table: Array) -> tuple[Array, Array]:
    """The pixels and the labels of a table with one digit a row."""
    names = [name.lower() for name in header]
    while table.shape[1] not in PIXEL_COUNTS and _starts_with_index(names, table):
        table = table[:, 1:]
        names = names[-table.shape[1] :]
    width = table.shape[1]
    if width in PIXEL_COUNTS:
        raise ValueError(
            f"it has {width} pixels a row but no labels, like Kaggle's test.csv. Give a labeled "
            "file, such as Kaggle's train.csv, or add a first column named label."
        )
    if width - 1 not in PIXEL_COUNTS:
        raise ValueError(
            f"its rows have {width} values. Give each digit one row, with a label and 784 or 400 "
            "pixels, and delete any other columns."
        )
    named = [column for column, name in enumerate(names) if name in _LABEL_NAMES]
    column = named[0] if len(named) == 1 and len(names) == width else _labeled_end(table)
    return np.delete(table, column, axis=1), table[:, column]


def are_labels(values: Array) -> Array:
    """Which of the values could be a label."""
    return np.isin(values, range(MAX_LABEL + 1))


def _starts_with_index(names: list[str], table: Array) -> bool:
    m, width = table.shape
    if width == 1 or (names and names[0] in _LABEL_NAMES and len(names) == width):
        return False
    if names and (len(names) == width - 1 or names[0] in _INDEX_NAMES):  # pandas leaves it unnamed
        return True
    could_be_labels = m <= 10 and width - 1 in PIXEL_COUNTS  # one of each digit, in order
    return m > 1 and not could_be_labels and bool(np.all(np.diff(table[:, 0]) == 1))


def _labeled_end(table: Array) -> int:
    """0 or -1. One end holds the labels; the other is a corner pixel, which is mostly blank."""
    filled = np.mean(table[:, [0, -1]] != 0, axis=0)
    ends = [end for end in (0, -1) if filled[end] > max(0.02, filled.max() / 3)]
    if len(ends) == 2:
        ends = [end for end in ends if are_labels(table[:, end]).all()]
    if len(ends) == 2:
        ends = [end for end in ends if table[:, end].max() > table[:, 1:-1].max()]
    if len(ends) != 1:
        raise ValueError(
            "it is ambiguous whether the first or the last column holds the labels. Add a header "
            "line that names every column, and call that one label."
        )
    return ends[0]
