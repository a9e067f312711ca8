"""Lesson 04: the gradient of J, with a loop over the examples and without."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from nnlib.exercises.crashes import Crash
from nnlib.exercises.exercise import Exercise, Mistake, Probe, Steps
from nnlib.exercises.lessons.forward_propagation import (
    BIAS_MISTAKES,
    FORWARD_STEPS,
    NO_HIDDEN_SIGMOID,
    NO_OUTPUT_SIGMOID,
    forward_recipe,
)
from nnlib.exercises.lessons.hidden_deltas import (
    BACKWARD_MISTAKES,
    BIAS_COLUMN_MISSING,
    BIAS_UNIT_MISTAKES,
    DELTAS_STEPS,
    OUTPUT_DELTA_MISTAKES,
    deltas_recipe,
)
from nnlib.exercises.lessons.networks import (
    ANY_NETWORK,
    EXAMPLE_MISTAKES,
    network_probes,
    network_workload,
)
from nnlib.exercises.symptoms import TWO_MATRICES, bias_clash, crashes
from nnlib.exercises.trials import Trial
from nnlib.network import Array, backprop, backprop_loop, unroll


def _recipe(do: Steps, thetas: list[Array], X: Array, Y: Array, lam: float) -> list[Array]:
    m, activations, gradients = len(X), forward_recipe(do, thetas, X), []
    for theta, A, delta in zip(thetas, activations, deltas_recipe(do, thetas, activations, Y)):
        Delta = (delta.T * do.shares(m)) @ do.with_bias(A) + do.start(theta)
        shrinking = do.strength(lam, m) * do.penalized(theta)[:, -Delta.shape[1] :]
        gradients.append(do.average(Delta, m) + shrinking)
    return gradients


def _bias_column_set(theta: Array, value: float) -> Array:
    return np.concatenate([np.full((len(theta), 1), value), theta[:, 1:]], axis=1)


def _meets_transposed_theta(crash: Crash, probe: Probe) -> bool:
    pairs = [
        {(rows, columns + bias), shape}
        for columns, rows in pairwise(probe.sizes)
        for bias in (0, 1)
        for shape in [(columns + bias, rows), (columns + 1, rows - 1 + bias)]
    ]
    return "broadcast" in crash.error and set(crash.shapes) in pairs


def _cost_comes_first(trials: list[Trial]) -> list[Trial]:
    pairs = (trial.returned for trial in trials)
    return trials * all(isinstance(p, tuple) and len(p) == 2 and np.isscalar(p[0]) for p in pairs)


BACKPROP = Exercise(
    backprop,
    lesson="04",
    contract="The result is the list [D⁽¹⁾ … D⁽ᴸ⁻¹⁾], each shaped like its Θ: the average gradient "
    f"over the examples, plus (λ/m)Θ in every column but the bias's, for any λ ≥ 0. {ANY_NETWORK}",
    hints=[
        "`forward` and `deltas` already take all the examples at once. What is left of the loop is "
        "the sum of δ times a over the examples, and a sum of products is a matrix product.",
        "For one layer, δ is (m, units out) and A is (m, units in). The sum runs over m, so "
        "`delta.T @ A` is the total for the weights. For the biases, whose activation is 1, it is "
        "`delta.sum(axis=0)`.",
        "`zip(thetas, activations, deltas(…))` lines up each Θ with the layer before it and the δ "
        "after it. Divide both totals by m, add `lam / m * theta[:, 1:]` to the weights' part, and "
        "join the two with `np.column_stack`.",
    ],
    probes=network_probes(lambda net: (net.thetas, net.X, net.Y, net.lam), uses="λmK"),
    parts=["D⁽¹⁾", "D⁽²⁾", "D⁽³⁾", "D⁽⁴⁾"],
    weight_shaped=True,
    terms={
        "the part that comes from the data": lambda thetas, X, Y, lam: backprop(thetas, X, Y, 0),
        "the penalty's part, (λ/m)Θ,": lambda thetas, X, Y, lam: [
            lam / len(X) * _bias_column_set(theta, 0) for theta in thetas
        ],
    },
    workload=network_workload(lambda net: (net.thetas, net.X, net.Y, net.lam)),
    style="vectorized",
    recipe=_recipe,
    steps={
        **FORWARD_STEPS,
        **DELTAS_STEPS,
        "start": lambda theta: 0,
        "shares": np.ones,
        "with_bias": lambda A: np.concatenate([np.ones((len(A), 1)), A], axis=1),
        "average": lambda Delta, m: Delta / m,
        "strength": lambda lam, m: lam / m,
        "penalized": lambda theta: _bias_column_set(theta, 0),
    },
    mistakes=[
        *EXAMPLE_MISTAKES,
        Mistake(
            "Δ not started at zero",
            "Δ does not start at zero: the result also holds Θ itself, or ones, divided by m. "
            "Start from `np.zeros_like(theta)`.",
            start=[np.positive, np.ones_like],
        ),
        Mistake(
            "no 1/m",
            "The examples' gradients are summed but not averaged. Divide Δ by m.",
            average=lambda Delta, m: Delta,
        ),
        Mistake(
            "1/m twice",
            "The examples' gradients are divided by m twice. The δs are not divided, and Δ is "
            "divided once.",
            average=lambda Delta, m: Delta / m**2,
        ),
        Mistake(
            "no penalty",
            "The penalty's gradient is missing. Add (λ/m)Θ to every column but the bias's.",
            strength=lambda lam, m: 0,
        ),
        Mistake(
            "penalty m times too large",
            "The penalty's gradient is λΘ, m times too large. It is (λ/m)Θ, added once: either the "
            "1/m is missing, or it is added for every example, inside the loop.",
            strength=lambda lam, m: lam,
        ),
        Mistake(
            "penalty divided twice",
            "The penalty's gradient is divided by m twice. Add (λ/m)Θ after dividing Δ by m, not "
            "before.",
            strength=lambda lam, m: lam / m**2,
        ),
        Mistake(
            "penalty halved",
            "The penalty's gradient is half what it should be. Differentiating Θ² brings down a 2 "
            "that cancels the one in λ / (2m), which leaves (λ/m)Θ.",
            strength=lambda lam, m: lam / (2 * m),
        ),
        Mistake(
            "penalty subtracted",
            "The penalty's gradient is subtracted. The penalty adds to J, so (λ/m)Θ adds to D.",
            strength=lambda lam, m: -lam / m,
        ),
        Mistake(
            "biases regularized",
            "With λ > 0 you also penalize the bias column, column 0 of each Θ. Add (λ/m)Θ to "
            "`[:, 1:]` only.",
            penalized=lambda theta: theta,
        ),
        Mistake(
            "ones in the penalty",
            "With λ > 0, every bias's gradient is λ/m too large, as if the penalty's bias column "
            "were filled with ones. Fill it with zeros.",
            penalized=lambda theta: _bias_column_set(theta, 1),
        ),
        Mistake(
            "first row spared",
            "The penalty spares the first row of each Θ. The biases are the first column: the "
            "weights are `[:, 1:]`.",
            penalized=lambda theta: theta * (np.arange(len(theta)) > 0)[:, None],
        ),
        Mistake(
            "penalty squared",
            "It adds the squared weights. The gradient of the penalty is (λ/m)Θ, with no square.",
            penalized=lambda theta: _bias_column_set(theta**2, 0),
        ),
        Mistake(
            "unrolled",
            "It returns one long vector, as exercise 4 does. Here the result is the list of "
            "matrices; unrolling comes in the next lesson.",
            then=[lambda D, *_: unroll(D), lambda D, *_: unroll(D, "F")],
        ),
        Mistake(
            "cost returned too",
            "It returns a pair that starts with a number, as exercise 4 does with J. Here the "
            "result is the list of gradients alone.",
            _cost_comes_first,
        ),
        Mistake(
            "a step taken",
            "It returns Θ − D, the weights after a step downhill. Return the gradients themselves.",
            then=lambda gradients, thetas, *_: list(map(np.subtract, thetas, gradients)),
        ),
        Mistake(
            "transposed",
            "A gradient comes out transposed. Like its Θ, it needs a row for each δ and a column "
            "for each activation, so δ comes first in the product.",
            crashes(_meets_transposed_theta),
            then=lambda gradients, *_: [D.T for D in gradients],
        ),
        Mistake(
            "bias unit mismatch",
            "Two sizes differ by exactly one, the bias unit. Θ, Δ and D have a column for it; the "
            "activations and the δs do not, and neither does `theta[:, 1:]`.",
            crashes(
                lambda c, probe: bias_clash(c, probe) and not _meets_transposed_theta(c, probe)
            ),
        ),
        *BIAS_UNIT_MISTAKES,
        BIAS_COLUMN_MISSING,
        *OUTPUT_DELTA_MISTAKES,
        *BACKWARD_MISTAKES,
        *BIAS_MISTAKES,
        NO_HIDDEN_SIGMOID,
        NO_OUTPUT_SIGMOID,
        TWO_MATRICES,
    ],
)

BACKPROP_LOOP = replace(
    BACKPROP,
    solution=backprop_loop,
    style="loop",
    hints=[
        "There are three stages: before the loop, make a Δ of zeros for each Θ; in the loop, add "
        "one example's gradient to each Δ; after the loop, turn each Δ into D.",
        "`forward` and `deltas` expect examples as rows, and `X[t : t + 1]` is example t as a "
        "matrix of one row. What they return has one row too, so `[0]` gives the 1-D vectors that "
        "`weight_gradient` takes.",
        "Δ number i grows by `weight_gradient` of δ number i and activations number i. After the "
        "loop, divide by m, and only then add `lam / m * theta[:, 1:]` to `D[:, 1:]`.",
    ],
)

EXERCISES = [BACKPROP_LOOP, BACKPROP]
