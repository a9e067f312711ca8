"""Where the examples lie and how widely they spread, so that unscaled data trains as well."""

import numpy as np

from nnlib.network import Array


def typical(X: Array) -> Array:
    """The examples without any wild ones, such as a row with 99999 for a missing value."""
    lengths = np.sqrt(np.einsum("ij,ij->i", X, X, dtype=float))
    tame = lengths <= 100 * max(np.sort(lengths)[len(X) * 9 // 10], 1)
    return X if tame.all() else X[tame]


def origin_and_units(X: Array) -> tuple[Array, Array]:
    """What brings each column within ±2: 0 and 1 for one that spans 0 and is at most 2 wide."""
    low, high = X.min(axis=0).astype(float), X.max(axis=0).astype(float)
    return np.clip(0, low, high), np.maximum((high - low) / 2, 1)


def shifted(thetas: list[Array], origin: Array) -> list[Array]:
    """The weights that do with X − origin what these do with X. Only biases change, so not J."""
    biases, weights = thetas[0][:, 0], thetas[0][:, 1:]
    return [np.column_stack([biases + weights @ origin, weights]), *thetas[1:]]
