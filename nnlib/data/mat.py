"""Named matrices from a .mat file, in MATLAB's binary format or Octave's text format."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from typing import Any

import numpy as np
import scipy

from nnlib.data.opening import check_size, lines, peek
from nnlib.network import Array

_SAVE_AGAIN = "Load it in MATLAB or Octave and save it again with save('-v7', 'new.mat')."
_OCTAVE_TEXT = re.compile(rb"# (Created by Octave|name: )")
_UNREADABLE = {
    b"MATLAB 7.3": "a MATLAB 7.3 (HDF5) file",
    b"\x89HDF": "an HDF5 file, as MATLAB 7.3 writes",
    b"Octave-1-": "in Octave's own binary format",
}


def is_mat(start: bytes) -> bool:
    """Whether a file that starts with these bytes was saved by MATLAB or Octave."""
    return start.startswith((b"MATLAB 5.0", *_UNREADABLE)) or bool(_OCTAVE_TEXT.search(start))


def read_matrices(file: BufferedIOBase, names: str) -> dict[str, Array]:
    """The variables whose names match the pattern `names`, as matrices of finite floats."""
    start = peek(file)
    for signature, kind in _UNREADABLE.items():
        if start.startswith(signature):
            raise ValueError(f"it is {kind}, which cannot be read here. {_SAVE_AGAIN}")
    read = _octave_variables if _OCTAVE_TEXT.search(start) else _matlab_variables
    return {name: _as_matrix(name, value) for name, value in read(file, names).items()}


def _as_matrix(name: str, value: object) -> Array:
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "fiu" or value.ndim != 2:
        raise ValueError(f"{name} is not a plain matrix of real numbers. Save it as one.")
    if not value.size or not np.isfinite(value).all():
        raise ValueError(f"{name} is empty or holds NaN or Inf. Compute it and save it again.")
    return np.asarray(value, float)


def _matlab_variables(file: BufferedIOBase, names: str) -> dict[str, Any]:
    with _reporting_damage():
        shapes = {n: shape for n, shape, _ in scipy.io.whosmat(file) if re.fullmatch(names, n)}
    check_size(8 * sum(map(math.prod, shapes.values())))
    with _reporting_damage():
        variables = scipy.io.loadmat(file, variable_names=list(shapes))
    return {name: variables[name] for name in shapes}


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # scipy reports damage with a dozen kinds of exception
        raise ValueError(
            "it is truncated, damaged or not a .mat file. Download it again, or save it from "
            "MATLAB or Octave with save('-v7', 'new.mat')."
        ) from error


def _octave_variables(file: BufferedIOBase, names: str) -> dict[str, Any]:
    blocks = re.split(r"# name: (\w+)\s+", "".join(lines(file)))
    return {
        name: _octave_matrix(name, block)
        for name, block in zip(blocks[1::2], blocks[2::2])
        if re.fullmatch(names, name)
    }


def _octave_matrix(name: str, block: str) -> Array:
    header = re.match(r"# type: .*(?:scalar|matrix\s+# rows: (\d+)\s+# columns: (\d+))", block)
    if not header:
        raise ValueError(f"{name} is not a plain matrix of real numbers. {_SAVE_AGAIN}")
    rows, columns = map(int, header.groups(default="1"))
    numbers = block[header.end() : block.rfind("\n")]  # a line with no end may be cut short
    try:
        return np.array(numbers.split(), float).reshape(rows, columns)
    except ValueError:
        raise ValueError(
            f"{name} is truncated or damaged: it should hold {rows}×{columns} numbers. "
            "Download or save the file again."
        ) from None
