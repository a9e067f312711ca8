"""What `train` accepts, and the cause and cure of what it does not."""

from collections.abc import Iterable
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from nnlib.network import Array

MAX_CLASSES = 1000
MAX_UNITS = 10_000
MAX_MAGNITUDE = 1e15  # its square still fits in a float32


def checked_examples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X as an (m, n) array of floats and y as m integers, or a ValueError that says why not."""
    X, y = _numbers(X, "X"), _numbers(y, "y")
    if X.shape[:1] == (0,):
        raise ValueError("X has no examples. Give it at least one row.")
    if X.ndim != 2 or X.size == 0:
        raise ValueError(
            f"X has shape {X.shape}, but it needs one row for each example and one column for each "
            "input. X.reshape(len(X), -1) turns images, or single numbers, into rows."
        )
    if y.ndim == 0 or y.shape[1:] not in [(), (1,)]:
        raise ValueError(
            f"y has shape {y.shape}, but it needs one label for each example, shape ({len(X)},). "
            "y.argmax(axis=1) turns one-hot rows into labels, and y.ravel() flattens a single row."
        )
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} examples but y has {len(y)} labels. Give one for each.")
    _check_inputs(X)
    _check_labels(y.ravel())
    return X, y.ravel().astype(int)


def checked_hidden(hidden: int | Iterable[int]) -> list[int]:
    """The size of each hidden layer; a lone number means one layer."""
    layers = [checked_count(units, "hidden", 1) for units in np.array(hidden, object).ravel()]
    if sum(layers) > MAX_UNITS:
        raise ValueError(f"hidden asks for {sum(layers):,} units. Use at most {MAX_UNITS:,}.")
    return layers


def checked_count(value: object, name: str, least: int) -> int:
    """The value as an int, if it is a whole number no smaller than `least`."""
    if not (
        isinstance(value, int | float | np.integer | np.floating)
        and value >= least
        and value % 1 == 0
    ):
        raise ValueError(f"{name} takes whole numbers from {least} up, not {value!r}.")
    return int(value)


def checked_lam(lam: object) -> float:
    """λ as a float."""
    if not (isinstance(lam, Real) and 0 <= float(lam) <= MAX_MAGNITUDE):
        raise ValueError(
            f"lam (λ) is {lam!r}, but it cannot be negative and must be a number up to "
            f"{MAX_MAGNITUDE:g}. Use 0 for no regularization."
        )
    return float(lam)


def _numbers(values: ArrayLike, name: str) -> Array:
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise TypeError("they are complex")
        return array if array.dtype == np.float32 else array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            f"{name} must hold real numbers only, in rows of equal length ({error})."
        ) from None


def _check_inputs(X: Array) -> None:
    if X.min() >= -MAX_MAGNITUDE and X.max() <= MAX_MAGNITUDE:  # a NaN fails this too
        return
    row, column = np.argwhere(~(np.abs(X) <= MAX_MAGNITUDE))[0]
    if np.isfinite(X[row, column]):
        raise ValueError(
            f"X[{row}, {column}] is {X[row, column]:g}, too large to train on. "
            f"Scale that column to within ±{MAX_MAGNITUDE:g}."
        )
    raise ValueError(
        f"X[{row}, {column}] is {'NaN' if np.isnan(X[row, column]) else 'infinite'}. "
        "Drop the examples that are not finite, or fill in their values."
    )


def _check_labels(y: Array) -> None:
    wrong = np.flatnonzero(~np.isfinite(y) | (y < 0) | (y != np.floor(y)))
    if wrong.size:
        problem = f"y[{wrong[0]}] is {y[wrong[0]]:g}, but labels must be whole numbers from 0"
    elif y.max() >= MAX_CLASSES:
        problem = f"y holds the label {y.max():,.0f}, but there can be only {MAX_CLASSES:,} classes"
    else:
        return
    raise ValueError(
        f"{problem.replace('nan', 'NaN')}. To number the classes 0, 1, 2 …, "
        "use np.unique(y, return_inverse=True)[1]."
    )
