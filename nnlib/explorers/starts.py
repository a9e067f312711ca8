"""Three ways to start a network, trained side by side: zeros, one constant, random weights."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

import numpy as np

from nnlib import network
from nnlib.data.digits import load_digits
from nnlib.data.splits import subset
from nnlib.explorers import controls
from nnlib.explorers.explorer import Explorer
from nnlib.figures.symmetry import Snapshot, StartsPicture
from nnlib.network import Array, accuracy, cost_and_gradient, forward, predict, reroll, unroll
from nnlib.training.checks import checked_count

SIZES = (400, 12, 5)
EPSILONS = [1e-12, 1e-9, 1e-6, 1e-4, 0.001, 0.01, 0.03, 0.12, 0.3, 1, 3, 10]
# Float64 and few steps: given longer, rounding alone breaks the tie on some processors.
ALPHA, STEPS, TOLERANCE = 1, 100, 1e-6
STEPS_A_FRAME = 25


@cache
def examples() -> tuple[Array, Array, Array]:
    """X, y and Y for 300 of the digits 0 to 4."""
    X, y = load_digits()
    X, y = subset(X[y < SIZES[-1]], y[y < SIZES[-1]], 300)
    return X, y, network.one_hot(y, SIZES[-1])


def distinct_units(theta: Array) -> int:
    """How many of the rows differ from every row above them."""
    alike = abs(theta[:, None] - theta).max(axis=2) < TOLERANCE
    return int((~np.tril(alike, -1).any(axis=1)).sum())


class Descent:
    """Gradient descent from one start, taken only as far as it is asked about."""

    def __init__(self, thetas: list[Array]) -> None:
        self.vectors = [unroll(thetas)]
        self.costs: list[float] = []

    def after(self, steps: int) -> Snapshot:
        X, y, Y = examples()
        while len(self.costs) <= steps:
            J, gradient = cost_and_gradient(self.vectors[-1], SIZES, X, Y, 0)
            self.costs.append(J)
            self.vectors.append(self.vectors[-1] - ALPHA * gradient)
        first, last = reroll(self.vectors[steps], SIZES)
        A = forward([first], X)[-1]
        score = accuracy(predict([last], A), y)
        return Snapshot(first, A, self.costs[: steps + 1], distinct_units(first), score)


class Starts(Explorer):
    """A 400-12-5 network on the digits 0 to 4, from zeros, from ε, and from random weights."""

    picture: StartsPicture

    def __init__(
        self,
        random_init: Callable[..., list[Array]] = network.random_init,
        epsilon: float = 0.12,
        steps: int = STEPS,
        seed: int = 0,
    ) -> None:
        self.random_init = random_init
        self.epsilon = controls.ladder("ε", epsilon, EPSILONS, width=300)
        self.steps = controls.slider("steps", checked_count(steps, "steps", 0), 0, STEPS, width=300)
        self.seed = controls.slider("seed", checked_count(seed, "seed", 0), 0, 9, width=200)
        self.setting: tuple[float, int] | None = None
        self.descents = [Descent(_filled(0))]
        super().__init__(StartsPicture(STEPS), [self.epsilon, self.steps, self.seed])

    def update(self) -> None:
        epsilon, seed, steps = self.epsilon.value, self.seed.value, self.steps.value
        if self.setting != (epsilon, seed):
            drawn = self.random_init(SIZES, epsilon, np.random.default_rng(seed))
            self.descents[1:] = Descent(_filled(epsilon)), Descent(drawn)
            self.setting = epsilon, seed
        for step in [*range(len(self.descents[-1].costs), steps, STEPS_A_FRAME), steps]:
            snapshots = [descent.after(step) for descent in self.descents]
            self.picture.draw(snapshots)
            zeros, constant, random = (f"{each.costs[-1]:.2f}" for each in snapshots)
            self.show(
                f"After {step} steps of gradient descent, J is {zeros} from zeros, {constant} from "
                f"the constant {epsilon:g}, and {random} from random weights.\n"
                "A square is one unit’s weights, on its own scale (blue +, orange −). "
                "Units that agree to within 10⁻⁶ count as one."
            )


def _filled(value: float) -> list[Array]:
    return [np.full((after, before + 1), float(value)) for before, after in pairwise(SIZES)]
