"""Every exercise: its solution, what its text must state, and a probe.

Every exercise also demands that its function leave its arguments as they were.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nnlib import network as n
from nnlib.data.centering import center_of_mass
from nnlib.driving.steering import decode_steering, steering_target


@dataclass(frozen=True)
class Exercise:
    solution: Callable[..., Any]
    probe: tuple[Any, ...]
    contract: str


rng = np.random.default_rng(0)
sizes = (3, 5, 4, 2)
thetas = n.random_init(sizes, 1, rng)
X, y = rng.normal(size=(6, 3)), np.array([0, 1, 1, 0, 1, 0])
Y, A, v = n.one_hot(y, 2), n.forward(thetas, X), n.unroll(thetas)
ANY = " Any number of layers, units and examples."

EXERCISES = {
    e.solution.__name__: e
    for e in [
        Exercise(n.one_hot, (y, 4), "(m, num_classes), even if a class is absent from y."),
        Exercise(n.cross_entropy, (A[-1], Y), "One number, for any m and K; 0 < H < 1."),
        Exercise(n.penalty, (thetas, 3.0, 6), "One number; biases spared; any number of Θs."),
        Exercise(n.sigmoid, (X,), "A number or any array; never NaN, even at z = ±1000."),
        Exercise(n.forward, (thetas, X), "[X, …, H], without bias units." + ANY),
        Exercise(n.predict, (thetas, X), "(m,); with one output unit, 1 where h ≥ 0.5." + ANY),
        Exercise(n.sigmoid_gradient, (X,), "A number or any array."),
        Exercise(n.hidden_delta, (thetas[1], A[2][0], A[1][0]), "1-D; a has no bias unit."),
        Exercise(n.weight_gradient, (A[2][0], A[1][0]), "Θ's shape; a has no bias unit."),
        Exercise(n.deltas, (thetas, A, Y), "[δ⁽²⁾ … δ⁽ᴸ⁾], each (m, s_l), no 1/m." + ANY),
        Exercise(n.backprop_loop, (thetas, X, Y, 3.0), "[D⁽¹⁾ …], biases unpenalized." + ANY),
        Exercise(n.backprop, (thetas, X, Y, 3.0), "[D⁽¹⁾ …], biases unpenalized." + ANY),
        Exercise(n.unroll, (thetas,), "1-D, Θ⁽¹⁾ first; by rows or by columns. Any depth."),
        Exercise(n.reroll, (v, sizes), "Undoes unroll. Any depth."),
        Exercise(n.cost_and_gradient, (v, sizes, X, Y, 3.0), "J, and a 1-D gradient." + ANY),
        Exercise(n.numerical_gradient, (lambda v: np.sum(v**3), v, 0.1), "Two-sided; any ε."),
        Exercise(n.relative_difference, (X[0], X[1]), "One number; 0 for two zero vectors."),
        Exercise(n.random_init, (sizes, 0.3, rng), "Uniform in [−ε, ε], biases too; from rng."),
        Exercise(n.gradient_descent, (lambda v: (v @ v, 2 * v), v, 0.1, 3), "0 or more steps."),
        Exercise(n.accuracy, (y, y[::-1]), "A fraction, 0 to 1."),
        Exercise(center_of_mass, (A[1],), "row, column, from 0; any shape; gray levels count."),
        Exercise(steering_target, (0.3, 30), "exp(−d²/8); any num_units; the top is not rounded."),
        Exercise(decode_steering, (A[1].ravel(),), "Up to 4 units each side; any length."),
    ]
}
