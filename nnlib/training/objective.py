"""J and its gradient from a single pass: nnlib.cost and nnlib.backprop, arranged for speed.

Here an example is a column, and row 0 of a layer's activations is its bias unit. Every operation
then runs along long rows, most of them in place.
"""

from collections.abc import Sequence

import numpy as np

from nnlib.network import Array, cross_entropy_from_z, penalty, reroll


class Objective:
    """J for the examples X − origin and their targets Y, in float32."""

    def __init__(self, X: Array, Y: Array, origin: Array) -> None:
        self.inputs = _layer(X.shape[1], len(X))
        np.subtract(X.T, origin[:, None], out=self.inputs[1:])
        self.targets = Y.T.astype(np.float32, order="C")

    def __call__(self, vector: Array, sizes: Sequence[int], lam: float) -> tuple[float, Array]:
        """What nnlib.cost_and_gradient returns."""
        m = self.inputs.shape[1]
        thetas = reroll(vector, sizes)
        activations = [self.inputs]
        for theta in thetas[:-1]:
            A = _layer(len(theta), m)
            _sigmoid_in_place(np.matmul(theta, activations[-1], out=A[1:]))
            activations.append(A)
        Z = thetas[-1] @ activations[-1]
        J = cross_entropy_from_z(Z.T, self.targets.T) + penalty(thetas, lam, m)

        delta = _sigmoid_in_place(Z)
        delta -= self.targets
        gradient = lam * vector
        for theta, A, D in reversed(list(zip(thetas, activations, reroll(gradient, sizes)))):
            D[:, 0] = 0  # the penalty spares the biases
            D += (A @ delta.T).T  # δAᵀ, the way round that BLAS does faster
            if A is not self.inputs:
                delta = theta[:, 1:].T @ delta
                delta *= A[1:]
                delta *= np.subtract(1, A[1:], out=A[1:])
        return J, gradient / m


def _layer(units: int, m: int) -> Array:
    """Room for a layer's activations, below its bias unit."""
    A = np.empty((1 + units, m), np.float32)
    A[0] = 1
    return A


def _sigmoid_in_place(Z: Array) -> Array:
    """g(z) = (1 + tanh(z/2)) / 2. Unlike exp, tanh leaves no denormal numbers, which are slow."""
    Z *= 0.5
    np.tanh(Z, out=Z)
    Z *= 0.5
    Z += 0.5
    return Z
