"""Gradient checking: a slow, independent estimate to hold backprop against."""

from collections.abc import Callable

import numpy as np

from nnlib.network.arrays import Array


def numerical_gradient(J: Callable[[Array], float], vector: Array, epsilon: float) -> Array:
    """The two-sided estimate of the slope of J along each element of the vector."""
    slopes = np.zeros_like(1.0 * vector)  # floats, even if the vector holds whole numbers
    for i in range(len(vector)):
        nudge = np.zeros_like(slopes)
        nudge[i] = epsilon
        slopes[i] = (J(vector + nudge) - J(vector - nudge)) / (2 * epsilon)
    return slopes


def relative_difference(a: Array, b: Array) -> float:
    """‖a − b‖ / (‖a‖ + ‖b‖): 0 for equal vectors, 1 for opposite ones."""
    size = np.linalg.norm(a) + np.linalg.norm(b)
    return float(np.linalg.norm(a - b) / size) if size else 0.0
