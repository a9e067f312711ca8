"""Lesson 03: the sigmoid's slope, the deltas, and one example's gradient."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Exercise, Function, Mistake, Probe, Steps
from nnlib.exercises.lessons.forward_propagation import (
    HUGE_Z,
    SINGLE_NUMBERS,
    WHOLE_NUMBERS,
    Z_PROBES,
)
from nnlib.exercises.lessons.networks import (
    ANY_NETWORK,
    ELEMENTWISE,
    Network,
    network_probes,
    network_workload,
    numbers,
)
from nnlib.exercises.results import parts, same
from nnlib.exercises.symptoms import TWO_MATRICES, answers, bias_clash, crashes
from nnlib.exercises.trials import Trial
from nnlib.network import (
    Array,
    deltas,
    forward,
    hidden_delta,
    sigmoid,
    sigmoid_gradient,
    weight_gradient,
)

SIGMOID_GRADIENT = Exercise(
    sigmoid_gradient,
    lesson="03",
    contract="`z` is a number, or an array of floats or whole numbers. The result is g′(z), with "
    "the shape of `z`.",
    hints=[
        "The sigmoid's slope can be written with its own value: g′(z) = g(z)(1 − g(z)). As a test, "
        "g′(0) should be 0.25.",
        "The argument is z, not an activation. So first compute `a = sigmoid(z)`, and then "
        "multiply a by 1 − a. Python needs the `*` that mathematics leaves out.",
    ],
    probes=[
        *Z_PROBES,
        replace(
            HUGE_Z,
            remark="It breaks down when z is as far out as ±1000, where the slope is 0. The form "
            "g(z)(1 − g(z)) does not.",
        ),
    ],
    elementwise=True,
    workload=ELEMENTWISE,
    mistakes=[
        Mistake(
            "z(1 − z)",
            "It computes z(1 − z). That formula is for the activation a = g(z), so apply the "
            "sigmoid first.",
            instead=lambda z: z * (1 - z),
        ),
        Mistake(
            "call for a product",
            "It reads g(z)(1 − g(z)) as a call, with 1 − g(z) as the argument. It is a product: "
            "write the `*`.",
            crashes(lambda crash, _: "object is not callable" in crash.error),
            instead=[lambda z: sigmoid(1 - sigmoid(z)), lambda z: sigmoid(z * (1 - sigmoid(z)))],
        ),
        Mistake(
            "tanh's derivative",
            "It has the form 1 − a², which is the derivative of tanh. The sigmoid's is a(1 − a).",
            instead=[lambda z: 1 - np.tanh(z) ** 2, lambda z: 1 - sigmoid(z) ** 2],
        ),
        Mistake(
            "g(1 − z)",
            "The second factor is g(1 − z). It should be 1 − g(z).",
            instead=lambda z: sigmoid(z) * sigmoid(1 - z),
        ),
        Mistake(
            "one sigmoid missing",
            "One of the two factors uses z itself. Both need g(z).",
            instead=[lambda z: sigmoid(z) * (1 - z), lambda z: z * (1 - sigmoid(z))],
        ),
        Mistake(
            "one factor",
            "It gives only one of the two factors, g(z) and 1 − g(z). The slope is their product.",
            instead=[sigmoid, lambda z: 1 - sigmoid(z)],
        ),
        Mistake(
            "plus for minus",
            "It computes g(z)(1 + g(z)). The second factor is 1 − g(z).",
            instead=lambda z: sigmoid(z) * (1 + sigmoid(z)),
        ),
        Mistake(
            "sigmoid twice",
            "It applies the sigmoid twice, and so gives g′(g(z)). Apply it once.",
            instead=lambda z: sigmoid_gradient(sigmoid(z)),
        ),
        SINGLE_NUMBERS,
        WHOLE_NUMBERS,
    ],
)


def _layer_probes(arguments: Callable[[Array, Array, Array], tuple[Any, ...]]) -> list[Probe]:
    probes = []
    for units, following in [(2, 1), (2, 4), (1, 3), (4, 2), (3, 6), (6, 4)]:
        rng = np.random.default_rng([units, following])
        theta, next_delta = numbers((following, units + 1), rng), numbers(following, rng)
        a = rng.choice([0.1, 0.2, 0.3, 0.45, 0.6, 0.75, 0.85], units, replace=False)
        trait = f"when the next layer has {'one unit' if following == 1 else 'several units'}"
        quantities = {"len(a)": units, "len(next_delta)": following}
        sizes, telling = (units, following), units > 1 < following
        probes.append(Probe(arguments(theta, next_delta, a), [trait], quantities, sizes, telling))
    return probes


BACKWARD_STEPS: dict[str, Function] = {
    "weights": lambda theta: theta[:, 1:],
    "slope": lambda a: a * (1 - a),
}

BACKWARD_MISTAKES = [
    Mistake(
        "g′(a)",
        "The hidden δ uses g′(a) where g′(z) belongs, so the sigmoid is applied twice. With the "
        "activation in hand, g′(z) is simply a(1 − a).",
        slope=sigmoid_gradient,
    ),
    Mistake(
        "g′ left out",
        "The hidden δ lacks the factor g′(z). After the sum over the next layer, multiply by "
        "a(1 − a).",
        slope=np.ones_like,
    ),
    Mistake(
        "half of g′",
        "The hidden δ is multiplied by only one of a and 1 − a. g′(z) is their product.",
        slope=[lambda a: a, lambda a: 1 - a],
    ),
    Mistake(
        "tanh's derivative",
        "The hidden δ uses 1 − a², the derivative of tanh. The sigmoid's is a(1 − a).",
        slope=lambda a: 1 - a**2,
    ),
    Mistake(
        "g′ summed",
        "The hidden δ is multiplied by one number, the dot product of a and 1 − a. Each unit has "
        "its own slope: multiply element by element, with `*`.",
        slope=lambda a: np.sum(a * (1 - a), axis=-1, keepdims=True),
    ),
    Mistake(
        "last column dropped",
        "Going backward, it drops the last column of Θ, or the last entry of Θᵀδ. The bias is the "
        "first: keep `theta[:, 1:]`.",
        weights=lambda theta: theta[:, :-1],
    ),
]


def _one_entry_more(trial: Trial) -> bool:
    pairs = list(zip(parts(trial.got), parts(trial.expected)))
    wider = [a.shape == (*b.shape[:-1], b.shape[-1] + 1) for a, b in pairs]
    return len(pairs) == len(parts(trial.got)) and all(wider[:-1] or wider)


def _output_or_backward(wrong: list[Trial]) -> str:
    """Which of the two rules is broken, judging each hidden δ by the learner's own next one."""
    output = backward = True
    for trial in wrong:
        (thetas, activations, _), got = trial.probe.arguments, parts(trial.got)
        output &= same(got[-1], parts(trial.expected)[-1], trial.probe)
        for theta, A, (delta, following) in zip(thetas[1:], activations[1:], pairwise(got)):
            backward &= same(delta, following @ theta[:, 1:] * A * (1 - A), trial.probe)
    if output:
        return "The output layer's δ is right, so the fault is in the step back from it."
    rest = " The hidden δs follow from it as they should." * backward
    return f"The output layer's δ is wrong: it should be a⁽ᴸ⁾ − y.{rest}"


BIAS_DELTA_KEPT = Mistake(
    "bias's δ kept",
    "It has one entry too many, the bias unit's. Θᵀδ has such an entry, but nothing feeds a bias "
    "unit, so it gets no δ: go back through `theta[:, 1:]`, and use the activations as they are.",
    lambda trials: crashes(bias_clash)(trials) + answers(_one_entry_more)(trials),
)

HIDDEN_DELTA = Exercise(
    hidden_delta,
    lesson="03",
    contract="`theta` holds the weights that leave the layer, bias column included. `next_delta`, "
    "`a` and the result are 1-D, of any length from 1 up, and have no entry for a bias unit.",
    hints=[
        "Unit j affects the cost through every unit i of the next layer, by way of the weight Θᵢⱼ. "
        "So collect the next layer's δs, each times the weight that leads to it.",
        "That sum runs down a column of Θ, so it is a product with Θ's transpose. Leave out the "
        "bias column first: `theta[:, 1:].T @ next_delta` has one entry for each entry of `a`.",
        "That is how the cost changes with the unit's activation. δ is how it changes with z, so "
        "multiply, element by element, by g′(z) = a(1 − a).",
    ],
    probes=_layer_probes(lambda theta, next_delta, a: (theta, next_delta, a)),
    recipe=lambda do, theta, next_delta, a: (next_delta @ do.weights(theta)) * do.slope(a),
    steps=BACKWARD_STEPS,
    mistakes=[*BACKWARD_MISTAKES, BIAS_DELTA_KEPT],
)

BIAS_UNIT_MISTAKES = [
    Mistake(
        "bias gradient last",
        "The biases' gradient is in the last column. It belongs in column 0, so the bias unit's 1 "
        "goes in front of the activations.",
        with_bias=lambda a: np.insert(a, a.shape[-1], 1, axis=-1),
    ),
    Mistake(
        "bias gradient zero",
        "The biases get no gradient from the data. The bias unit's activation is 1, so column 0 "
        "comes from δ itself.",
        with_bias=lambda a: np.insert(a, 0, 0, axis=-1),
    ),
]
BIAS_COLUMN_MISSING = Mistake(
    "bias column missing",
    "The gradient lacks the bias column, so it is one column narrower than Θ. Put the bias unit's "
    "1 in front of the activations.",
    with_bias=lambda a: a,
)

WEIGHT_GRADIENT = Exercise(
    weight_gradient,
    lesson="03",
    contract="`next_delta` and `a` are 1-D, of any length from 1 up, and `a` has no bias unit. The "
    "result has the shape of Θ: (len(next_delta), len(a) + 1), with the biases in column 0.",
    hints=[
        "The weight Θᵢⱼ runs from unit j to unit i. Its gradient is the δ at the end it goes to, "
        "times the activation at the end it comes from.",
        "A bias is a weight from a unit whose activation is always 1. Put that 1 in front of `a`, "
        "for instance with `np.insert(a, 0, 1)`.",
        "You need every δ times every activation, with one row for each δ. That table of products "
        "is `np.outer`.",
    ],
    probes=_layer_probes(lambda theta, next_delta, a: (next_delta, a)),
    weight_shaped=True,
    recipe=lambda do, next_delta, a: np.outer(next_delta, do.with_bias(a)),
    steps={"with_bias": lambda a: np.insert(a, 0, 1)},
    mistakes=[
        *BIAS_UNIT_MISTAKES,
        BIAS_COLUMN_MISSING,
        Mistake(
            "bias unit second",
            "The bias unit's 1 is inserted at position 1. `np.insert` takes the position first and "
            "then the value, and the position is 0.",
            with_bias=[lambda a: np.insert(a, 1, 1), lambda a: np.insert(a, 1, 0)],
        ),
        Mistake(
            "transposed",
            "The result is transposed. Like Θ, it needs one row for each δ, so δ comes first in "
            "the outer product.",
            then=lambda gradient, *_: gradient.T,
        ),
    ],
)


def deltas_recipe(
    do: Steps, thetas: list[Array], activations: list[Array], Y: Array
) -> list[Array]:
    found = [do.output_delta(activations[-1], Y)]
    for theta, A in zip(thetas[:0:-1], activations[-2:0:-1]):
        found.insert(0, (found[0] @ do.weights(theta)) * do.slope(A))
    return found


DELTAS_STEPS = {**BACKWARD_STEPS, "output_delta": lambda H, Y: H - Y}

OUTPUT_DELTA_MISTAKES = [
    Mistake(
        "extra g′ at the output",
        "The output layer's δ has an extra factor g′. With the log loss that factor cancels, and "
        "δ⁽ᴸ⁾ is just a⁽ᴸ⁾ − y.",
        output_delta=[
            lambda H, Y: (H - Y) * H * (1 - H),
            lambda H, Y: (H - Y) * sigmoid_gradient(H),
        ],
    ),
    Mistake(
        "y − a",
        "The sign is flipped, as it is when the output's δ is y − a. That δ is a⁽ᴸ⁾ − y.",
        output_delta=lambda H, Y: Y - H,
    ),
]


def _deltas_arguments(net: Network) -> tuple[Any, ...]:
    return net.thetas, forward(net.thetas, net.X), net.Y


def _input_delta_too(trial: Trial) -> bool:
    got, expected = parts(trial.got), parts(trial.expected)
    return [a.shape for a in got] == [b.shape for b in [trial.probe.arguments[1][0], *expected]]


DELTAS = Exercise(
    deltas,
    lesson="03",
    contract="The result is the list [δ⁽²⁾ … δ⁽ᴸ⁾], in that order. Each has shape (m, units), with "
    f"no entry for a bias unit, and is not divided by m. {ANY_NETWORK}",
    hints=[
        "Start where the answer is known: the output layer's δ is `activations[-1] - Y`. Each "
        "earlier δ comes from the one after it, and the input layer has none.",
        "Python counts from 0, so `thetas[i]` leaves the layer whose activations are "
        "`activations[i]`. Let i run from `len(thetas) - 1` down to 1.",
        "With examples as rows, Θᵀδ becomes `delta @ thetas[i][:, 1:]`, with no transpose. "
        "Multiply by a(1 − a), and put the result at the front of your list with `insert(0, …)`.",
    ],
    probes=network_probes(_deltas_arguments, uses="mK"),
    parts=["δ⁽²⁾", "δ⁽³⁾", "δ⁽⁴⁾", "δ⁽⁵⁾"],
    workload=network_workload(
        _deltas_arguments, lambda thetas, _, Y: len(Y) * sum(map(np.size, thetas[1:]))
    ),
    recipe=deltas_recipe,
    clue=_output_or_backward,
    steps=DELTAS_STEPS,
    mistakes=[
        *OUTPUT_DELTA_MISTAKES,
        *BACKWARD_MISTAKES,
        Mistake(
            "list reversed",
            "The list is reversed. You compute the δs from the output backward, but return them in "
            "the order of the layers: δ⁽²⁾ first and δ⁽ᴸ⁾ last.",
            then=lambda found, *_: found[::-1],
        ),
        Mistake(
            "divided by m",
            "The δs are divided by m. Each row belongs to one example; the average comes later.",
            then=lambda found, *_: [delta / len(delta) for delta in found],
        ),
        Mistake(
            "δ for the inputs",
            "The list starts with a δ for the input layer. The inputs are given and have none: "
            "stop the loop one layer sooner.",
            answers(_input_delta_too),
        ),
        BIAS_DELTA_KEPT,
        TWO_MATRICES,
    ],
)

EXERCISES = [SIGMOID_GRADIENT, HIDDEN_DELTA, WEIGHT_GRADIENT, DELTAS]
