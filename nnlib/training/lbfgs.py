"""L-BFGS that refines a given estimate of the curvature, which scipy's cannot be handed."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from nnlib.network import Array
from nnlib.training.curvature import Division

CostAndGradient = Callable[[Array], tuple[float, Array]]
History = deque[tuple[Array, Array, float]]  # a step, the gradient's change, and their product

MEMORY = 10
REFRESH = 8  # iterations between estimates of the curvature; the first steps change it faster


def descend(
    objective: CostAndGradient, division_at: Callable[[Array], Division], vector: Array
) -> Iterator[tuple[Array, float]]:
    """The vector and its J ≥ 0, at the start and after each step, until J can fall no further."""
    J, gradient = objective(vector)
    yield vector, J
    history: History = deque(maxlen=MEMORY)
    gain = 1.0  # corrects the estimate's overall size
    for iteration in count():
        if iteration in (1, 2, 4) or iteration % REFRESH == 0:
            divide = division_at(vector)
        direction = _direction(gradient, history, divide, gain)
        slope = float(gradient @ direction)
        if found := _line_search(objective, vector, J, direction, slope):
            length, J, new_gradient = found
            step, change = length * direction, new_gradient - gradient
            vector, gradient = vector + step, new_gradient
            yield vector, J
            # The curvature along the step. The gain moves part of the way to making them agree.
            expected, measured = -slope * length**2, float(step @ change)
            gain *= (expected / min(max(measured, expected / 4), expected * 4)) ** (1 / 3)
            if measured > 0:
                history.append((step, change, measured))
        elif history:  # it may be what misled us
            history.clear()
            gain = 1.0
        else:
            return


def _direction(gradient: Array, history: History, divide: Division, gain: float) -> Array:
    """The two-loop recursion: −gradient / curvature, corrected by what recent steps met."""
    direction, shares = -gradient, []
    for step, change, product in reversed(history):
        shares.append(float(step @ direction) / product)
        direction -= shares[-1] * change
    direction = gain * divide(direction)
    for step, change, product in history:
        direction += (shares.pop() - float(change @ direction) / product) * step
    return direction


def _line_search(
    objective: CostAndGradient, vector: Array, J: float, direction: Array, slope: float
) -> tuple[float, float, Array] | None:
    """A length of step that lowers J, with J and the gradient there; None if rounding hides it."""
    # J stops at 0, so a step that promises more than half of it is going too far.
    length = 1.0 if -slope <= J / 2 else J / 2 / -slope
    while -slope * length > J * float(np.finfo(vector.dtype).eps):
        new_J, gradient = objective(vector + length * direction)
        if new_J < J + 1e-4 * slope * length:
            return length, new_J, gradient
        length /= 3
    return None
