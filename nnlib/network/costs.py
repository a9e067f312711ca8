"""The cost J: how wrong the outputs are, plus a penalty on large weights."""

import numpy as np

from nnlib.network.arrays import Array
from nnlib.network.forward_pass import forward


def one_hot(y: Array, num_classes: int) -> Array:
    """One row for each label: 1 in the label's column, 0 elsewhere."""
    Y = np.zeros((len(y), num_classes))
    Y[np.arange(len(y)), y] = 1
    return Y


def targets(y: Array, num_classes: int) -> Array:
    """The Y that a network trains on: one column for two classes, one-hot rows for more."""
    return y.reshape(-1, 1).astype(float) if num_classes <= 2 else one_hot(y, num_classes)


def cross_entropy(H: Array, Y: Array) -> float:
    """The data term of J: log loss, summed over the outputs and averaged over the examples."""
    losses = -(Y * np.log(H) + (1 - Y) * np.log(1 - H))
    return float(losses.sum() / len(H))


def cross_entropy_from_z(Z: Array, Y: Array) -> float:
    """cross_entropy(sigmoid(Z), Y), finite even where the sigmoid rounds to 0 or 1."""
    losses = np.maximum(Z, 0) - Y * Z + np.log1p(np.exp(-np.abs(Z)))
    return float(losses.sum() / len(Z))


def penalty(thetas: list[Array], lam: float, m: int) -> float:
    """The regularization term of J. Column 0 holds the biases, which are spared."""
    squares = sum(np.sum(theta[:, 1:] ** 2) for theta in thetas)
    return float(lam / (2 * m) * squares)


def cost(thetas: list[Array], X: Array, Y: Array, lam: float) -> float:
    """J for the examples X and their targets Y."""
    *hidden, last = thetas
    Z = forward(hidden, X)[-1] @ last[:, 1:].T + last[:, 0]
    if Z.shape != Y.shape:  # numpy would broadcast these into a wrong number
        raise ValueError(
            f"Y has shape {Y.shape}, but the outputs have shape {Z.shape}. Give Y one row for each "
            "example and one column for each output unit: nnlib.targets(y, num_classes) does."
        )
    return cross_entropy_from_z(Z, Y) + penalty(thetas, lam, len(X))
