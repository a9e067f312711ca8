"""J and its gradient from a single pass: nnlib.cost and nnlib.backprop, with no work done twice."""

from collections.abc import Sequence

import numpy as np

from nnlib.network import Array, cross_entropy_from_z, deltas, penalty, reroll


def objective(
    vector: Array, sizes: Sequence[int], X: Array, Y: Array, lam: float
) -> tuple[float, Array]:
    """What nnlib.cost_and_gradient returns, in about half the time."""
    m = len(X)
    thetas = reroll(vector, sizes)
    activations = [X]
    for theta in thetas:
        Z = activations[-1] @ theta[:, 1:].T
        Z += np.ascontiguousarray(theta[:, 0])
        if theta is thetas[-1]:
            J = cross_entropy_from_z(Z, Y) + penalty(thetas, lam, m)
        activations.append(_sigmoid_in_place(Z))

    gradient = lam * vector
    ones = np.ones(m, X.dtype)
    for D, A, delta in zip(reroll(gradient, sizes), activations, deltas(thetas, activations, Y)):
        D[:, 0] = ones @ delta
        D[:, 1:] += delta.T @ A
    return J, gradient / m


def _sigmoid_in_place(Z: Array) -> Array:
    """g(z) = (1 + tanh(z/2)) / 2. Unlike exp, tanh leaves no denormal numbers, which are slow."""
    Z *= 0.5
    np.tanh(Z, out=Z)
    Z *= 0.5
    Z += 0.5
    return Z
