"""Where the weights start, and the simplest way downhill from there."""

from collections.abc import Callable, Sequence

import numpy as np

from nnlib.network.arrays import Array


def random_init(sizes: Sequence[int], epsilon: float, rng: np.random.Generator) -> list[Array]:
    """Weight matrices for these layer sizes, every entry uniform in [−ε, ε]."""
    shapes = [(sizes[i + 1], sizes[i] + 1) for i in range(len(sizes) - 1)]
    return [rng.uniform(-epsilon, epsilon, shape) for shape in shapes]


def gradient_descent(
    objective: Callable[[Array], tuple[float, Array]], vector: Array, alpha: float, steps: int
) -> Array:
    """The vector after that many steps, each α times the gradient, downhill."""
    for _ in range(steps):
        _J, gradient = objective(vector)
        vector = vector - alpha * gradient
    return vector
