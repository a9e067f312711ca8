"""Forward propagation: from inputs to activations to labels."""

import numpy as np

from nnlib.network.arrays import Array


def sigmoid(z: Array | float) -> Array:
    """g(z), element by element."""
    with np.errstate(over="ignore"):  # exp may give inf, and 1 / inf is 0
        return 1 / (1 + np.exp(-1.0 * z))


def forward(thetas: list[Array], X: Array) -> list[Array]:
    """The activations of every layer, X first and H last, without bias units."""
    activations = [X]
    for theta in thetas:
        Z = activations[-1] @ theta[:, 1:].T + theta[:, 0]
        activations.append(sigmoid(Z))
    return activations


def predict(thetas: list[Array], X: Array) -> Array:
    """The label of each example: its most active output unit, or h ≥ 0.5 if there is only one."""
    H = forward(thetas, X)[-1]
    if H.shape[1] == 1:
        return (H[:, 0] >= 0.5).astype(int)
    return H.argmax(axis=1)


def accuracy(predicted: Array, y: Array) -> float:
    """The fraction of the predicted labels that are right."""
    return float(np.mean(predicted == y))
