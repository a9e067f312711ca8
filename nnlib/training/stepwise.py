"""Plain gradient descent, one step at a time, with a record of how it went."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nnlib.network import Array, accuracy, cost, penalty, predict, targets

Backprop = Callable[[list[Array], Array, Array, float], list[Array]]
LARGEST_WEIGHT = 1e6  # a run that passes this has diverged


class Step(NamedTuple):
    """The settings of a step, and where it led. The costs leave out the penalty."""

    alpha: float
    lam: float
    training_cost: float
    validation_cost: float
    uphill: bool = False


class StepwiseDescent:
    """Trains on the first half of the examples and validates on the rest.

    α and λ are given anew for each step. `history[0]` is the start.
    """

    def __init__(self, backprop: Backprop, thetas: list[Array], X: Array, y: Array) -> None:
        self.backprop, self.thetas, self.m = backprop, thetas, len(X) // 2
        self.X, self.X_val = np.split(X, [self.m])
        self.y, self.y_val = np.split(y, [self.m])
        self.Y, self.Y_val = np.split(targets(y, len(thetas[-1])), [self.m])
        self.history = [Step(0, 0, *self._costs())]
        self.diverged = False

    @property
    def steps(self) -> int:
        return len(self.history) - 1

    def gradients(self, lam: float) -> list[Array]:
        return self.backprop(self.thetas, self.X, self.Y, lam)

    def J(self, lam: float) -> float:
        return self.history[-1].training_cost + penalty(self.thetas, lam, self.m)

    def accuracies(self) -> tuple[float, float]:
        return (
            accuracy(predict(self.thetas, self.X), self.y),
            accuracy(predict(self.thetas, self.X_val), self.y_val),
        )

    def step(self, alpha: float, lam: float) -> None:
        """Move against the gradient, unless that would diverge. A gentler step can follow."""
        thetas = [theta - alpha * D for theta, D in zip(self.thetas, self.gradients(lam))]
        self.diverged = not all(np.abs(theta).max() <= LARGEST_WEIGHT for theta in thetas)
        if self.diverged:
            return
        before, self.thetas = self.J(lam), thetas
        training, validation = self._costs()
        uphill = training + penalty(thetas, lam, self.m) > before + 1e-9  # not mere rounding
        self.history.append(Step(alpha, lam, training, validation, uphill))

    def _costs(self) -> tuple[float, float]:
        return cost(self.thetas, self.X, self.Y, 0), cost(self.thetas, self.X_val, self.Y_val, 0)
