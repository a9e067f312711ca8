"""Results as learners return them, read as plain arrays and compared."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Probe
from nnlib.network import Array

Result = Array | list[Array] | None  # None for anything that is not numbers

LARGEST = 20_000  # numbers in one array; far more than any probe calls for


def plain(value: Any, like: Any) -> Any:
    """A right result, in the containers and the kind of number that `like` has."""
    if isinstance(like, list):
        return [plain(part, like[0]) for part in value]
    if isinstance(like, tuple):
        return tuple(map(plain, value, like))
    array, dtype = _array(value, like), np.asarray(like).dtype
    if array.dtype.kind != dtype.kind:
        array = array.astype(dtype)
    return array if array.ndim else array.item()


def read(value: Any, like: Any) -> Result:
    """A copy of any result in floats, forgiving only what `plain` can mend."""
    try:
        if isinstance(like, list | tuple) and _has_parts(value, like):
            return [_floats(part, like[min(i, len(like) - 1)]) for i, part in enumerate(value)]
        return _floats(value, like[0] if isinstance(like, list | tuple) else like)
    except (TypeError, ValueError, OverflowError):
        return None


def _has_parts(value: Any, like: Sequence[Any]) -> bool:
    if isinstance(value, np.ndarray):
        if isinstance(like, tuple):
            return value.shape[:1] == (len(like),)
        return value.ndim > 0 and (value.dtype == object or value.ndim == np.ndim(like[0]) + 1)
    return isinstance(value, Sequence)


def _array(value: Any, like: Any) -> Array:
    if _bottomless(value):  # numpy would use up all the memory on it
        raise ValueError("a list that holds itself")
    array = np.asarray(value)
    if np.ndim(like) == 0 and array.size == 1:
        return array.reshape(())
    if np.ndim(like) == 1 and isinstance(value, np.matrix) and 1 in array.shape:
        return array.ravel()  # an np.matrix cannot be 1-D
    return array


def _bottomless(value: Any, depth: int = 0) -> bool:
    nested = isinstance(value, list | tuple)
    return nested and (depth > 8 or any(_bottomless(item, depth + 1) for item in value[:100]))


def _floats(value: Any, like: Any) -> Array:
    array = _array(value, like)
    if array.size > LARGEST:
        raise ValueError("too large to be worth comparing")
    if array.dtype.kind not in "biufO" or (
        array.dtype == object and None in array.ravel().tolist()
    ):
        raise TypeError("not real numbers")
    return array.astype(float)


def parts(result: Result) -> list[Array]:
    return result if isinstance(result, list) else [] if result is None else [result]


def flat(result: Result) -> Array:
    return np.concatenate([part.ravel() for part in parts(result)] or [np.empty(0)])


def shapes(result: Result) -> Any:
    if isinstance(result, list):
        return [part.shape for part in result]
    return None if result is None else result.shape


def same_form(a: Result, b: Result) -> bool:
    return a is not None and b is not None and shapes(a) == shapes(b)


def close(a: Array, b: Array, probe: Probe) -> Array:
    """Where two arrays agree, within the probe's tolerance; NaN agrees with NaN."""
    with np.errstate(all="ignore"):
        near = (np.abs(a - b) <= probe.atol + probe.rtol * np.abs(b)) & np.isfinite(b)
    return near | (a == b) | ((a != a) & (b != b))


def same(a: Result, b: Result, probe: Probe) -> bool:
    return same_form(a, b) and bool(close(flat(a), flat(b), probe).all())
