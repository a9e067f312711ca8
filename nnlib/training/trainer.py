"""`train`, and the `Trainer` under it for those who train many networks on the same examples."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from nnlib.network import Array, reroll, targets, unroll
from nnlib.training.checks import checked_count, checked_examples, checked_hidden, checked_lam
from nnlib.training.curvature import Curvature
from nnlib.training.lbfgs import descend
from nnlib.training.objective import Objective
from nnlib.training.reporting import progress_line
from nnlib.training.runs import Run
from nnlib.training.scales import origin_and_units, shifted, typical
from nnlib.training.starts import starting_weights
from nnlib.training.threads import one_blas_thread


def train(
    X: ArrayLike,
    y: ArrayLike,
    hidden: int | Sequence[int] = (25,),
    lam: float = 1.0,
    iterations: int = 50,
    seed: int | np.random.Generator = 0,
) -> Run:
    """A network with these hidden layers, trained to tell the labels y from the rows of X.

    It has max(y) + 1 classes, and one output unit if those are two. The run's `.thetas` are its
    weights, and `.costs` holds J at the start and after each iteration. It ends early if J can
    fall no further.
    """
    X, y = checked_examples(X, y)
    Y = targets(y, y.max() + 1)
    if not isinstance(seed, np.random.Generator):
        seed = checked_count(seed, "seed", 0)
    with one_blas_thread(), progress_line(iterations) as show:
        thetas = starting_weights([X.shape[1], *checked_hidden(hidden), Y.shape[1]], seed, X)
        return Trainer(X, Y).fit(thetas, lam, iterations, show)


class Trainer:
    """Trains networks on the examples X and targets Y in [0, 1], from several threads if need be.

    It works in float32, on a copy of X whose columns are moved to touch 0: a large offset would
    use up their precision.
    """

    @one_blas_thread()
    def __init__(self, X: Array, Y: Array) -> None:
        if Y.ndim != 2 or len(Y) != len(X):
            raise ValueError(f"Y has shape {Y.shape}. Give it a row for each of {len(X)} examples.")
        (self._m, self._num_inputs), self._num_outputs = X.shape, Y.shape[1]
        examples = typical(X)
        self._origin, units = origin_and_units(examples)
        self._objective = Objective(X, Y, self._origin)
        self._curvature = Curvature(examples, self._origin, units)

    @one_blas_thread()
    def fit(
        self,
        thetas: list[Array],
        lam: float,
        iterations: int,
        callback: Callable[[Run], bool | None] | None = None,
    ) -> Run:
        """Train from these weights. `callback` sees every iteration, and returns True to stop."""
        lam, iterations = checked_lam(lam), checked_count(iterations, "iterations", 0)
        sizes = self._sizes(thetas)
        steps = descend(
            lambda vector: self._objective(vector, sizes, lam),
            lambda vector: self._curvature.division(reroll(vector, sizes), lam / self._m),
            unroll(shifted(thetas, self._origin)).astype(np.float32),
        )
        costs: list[float] = []
        for iteration, (vector, J) in enumerate(steps):
            costs = [*costs, J]  # a new list, as the callback may keep the runs that it sees
            run = Run(costs, vector, sizes, self._origin)
            if (iteration > 0 and callback and callback(run)) or iteration == iterations:
                break
        return run

    def _sizes(self, thetas: list[Array]) -> list[int]:
        sizes = [self._num_inputs, *map(len, thetas[:-1]), self._num_outputs]
        given = [theta.shape for theta in thetas]
        needed = [(after, before + 1) for before, after in pairwise(sizes)]
        if given != needed:
            raise ValueError(f"The weights have shapes {given}, but X and Y need {needed}.")
        return sizes
