"""Seeded subsets that keep each class's share. The digits are sorted, so a slice would not."""

import numpy as np

from nnlib.network import Array


def subset(X: Array, y: Array, m: int, seed: int = 0) -> tuple[Array, Array]:
    """X, y for m of the examples."""
    if not 0 < m <= len(y):
        raise ValueError(f"m is {m}, but there are {len(y)} examples. Ask for 1 to {len(y)}.")
    chosen = _dealt(X, y, seed)[:m]
    return X[chosen], y[chosen]


def split(
    X: Array, y: Array, validation: float = 0.2, seed: int = 0
) -> tuple[Array, Array, Array, Array]:
    """X_train, y_train, X_val, y_val, with that fraction of the examples held out."""
    held_out = round(len(y) * validation)
    if not 0 < held_out < len(y):
        raise ValueError(
            f"Holding out {validation:.0%} of {len(y)} examples leaves one part empty. "
            "Give more examples, or a fraction nearer to a half."
        )
    train, val = np.split(_dealt(X, y, seed), [len(y) - held_out])
    return X[train], y[train], X[val], y[val]


def _dealt(X: Array, y: Array, seed: int) -> Array:
    """The examples' indices, shuffled so that every stretch holds each class in proportion."""
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} examples but y has {len(y)} labels. Give one for each.")
    rng = np.random.default_rng(seed)
    place = np.empty(len(y))
    for label in np.unique(y):
        members = np.flatnonzero(y == label)
        place[members] = (rng.permutation(len(members)) + 0.5) / len(members)
    return np.argsort(place, kind="stable")
