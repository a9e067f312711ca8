"""Training: L-BFGS on J."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from nnlib.network import Array, cost_and_gradient, random_init, reroll, targets, unroll
from nnlib.training.checks import checked_count, checked_examples, checked_hidden, checked_lam


@dataclass
class Run:
    """The weights that training reached, and J at the start and after each iteration."""

    thetas: list[Array]
    costs: list[float]


def train(
    X: ArrayLike,
    y: ArrayLike,
    hidden: int | Sequence[int] = (25,),
    lam: float = 1.0,
    iterations: int = 50,
    seed: int = 0,
) -> Run:
    """A network with these hidden layers, trained to tell the labels y from the rows of X."""
    X, y = checked_examples(X, y)
    Y = targets(y, y.max() + 1)
    thetas = starting_weights([X.shape[1], *checked_hidden(hidden), Y.shape[1]], seed)
    return Trainer(X, Y).fit(thetas, checked_lam(lam), checked_count(iterations, "iterations", 0))


def starting_weights(sizes: Sequence[int], seed: int) -> list[Array]:
    """Random weights, each layer's within ±√(6 / (units in + units out))."""
    rng = np.random.default_rng(seed)
    return [random_init(pair, (6 / sum(pair)) ** 0.5, rng)[0] for pair in zip(sizes, sizes[1:])]


class Trainer:
    """Trains any number of networks on the examples X and their targets Y."""

    def __init__(self, X: Array, Y: Array) -> None:
        self.X, self.Y = X.astype(np.float32), Y.astype(np.float32)

    def fit(
        self,
        thetas: list[Array],
        lam: float,
        iterations: int,
        callback: Callable[[Run], bool | None] | None = None,
    ) -> Run:
        """Train from these weights. `callback` sees every iteration, and returns True to stop."""
        sizes = [self.X.shape[1], *map(len, thetas)]

        def objective(vector: Array) -> tuple[float, Array]:
            J, gradient = cost_and_gradient(vector.astype(np.float32), sizes, self.X, self.Y, lam)
            return J, gradient.astype(float)

        def record(intermediate_result: "scipy.optimize.OptimizeResult") -> None:
            nonlocal run
            found = intermediate_result
            run = Run(reroll(found.x.copy(), sizes), [*run.costs, float(found.fun)])
            if callback and callback(run):
                raise StopIteration

        run = Run(thetas, [objective(unroll(thetas))[0]])
        options = {"maxiter": iterations, "ftol": 0, "gtol": 0}
        scipy.optimize.minimize(
            objective, unroll(thetas), jac=True, method="L-BFGS-B", callback=record, options=options
        )
        return run
