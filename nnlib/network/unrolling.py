"""Between a list of weight matrices and the single vector that an optimizer works on."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from nnlib.network.arrays import Array
from nnlib.network.backward_pass import backprop
from nnlib.network.costs import cost

Order = Literal["C", "F"]


def unroll(thetas: list[Array], order: Order = "C") -> Array:
    """All the weights in one vector: row by row, or column by column with order="F"."""
    return np.concatenate([theta.ravel(order) for theta in thetas])


def reroll(vector: Array, sizes: Sequence[int], order: Order = "C") -> list[Array]:
    """The weight matrices of a network with these layer sizes, cut from the vector."""
    thetas, start = [], 0
    for layer in range(len(sizes) - 1):
        rows, columns = sizes[layer + 1], sizes[layer] + 1
        end = start + rows * columns
        thetas.append(vector[start:end].reshape((rows, columns), order=order))
        start = end
    return thetas


def cost_and_gradient(
    vector: Array, sizes: Sequence[int], X: Array, Y: Array, lam: float, order: Order = "C"
) -> tuple[float, Array]:
    """J and its gradient, which is a vector in the same order as the weights."""
    thetas = reroll(vector, sizes, order)
    return cost(thetas, X, Y, lam), unroll(backprop(thetas, X, Y, lam), order)
