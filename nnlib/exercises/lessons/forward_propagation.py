"""Lesson 02: the sigmoid, the forward pass and the predicted labels."""

from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from nnlib.exercises.crashes import Crash
from nnlib.exercises.exercise import Exercise, Function, Mistake, Probe, Steps
from nnlib.exercises.lessons.networks import (
    ANY_NETWORK,
    ELEMENTWISE,
    Network,
    network_probes,
    network_workload,
    numbers,
)
from nnlib.exercises.results import close, flat, parts, same
from nnlib.exercises.symptoms import TWO_MATRICES, bias_clash, crashes
from nnlib.exercises.trials import Trial
from nnlib.network import Array, forward, predict, sigmoid

Z_PROBES = [
    Probe((1.5,), ["for a single number"]),
    Probe((-0.7,), ["for a single number"]),
    Probe((0,), ["for a single number"], telling=False),
    Probe((np.array([-2.0, -0.5, 0.0, 0.3, 3.0]),), ["for a 1-D array"]),
    Probe((np.array([[-1.2, 0.4, 2.5], [9.0, -8.0, 0.1]]),), ["for a 2-D array"]),
    Probe((np.array([[-1.2], [0.4]]),), ["for a 2-D array"]),
    Probe((np.array([-3, 0, 2]),), ["for an array of whole numbers"]),
]
HUGE_Z = Probe((np.array([-1000.0, -12.0, 12.0, 1000.0]),), ["when z is far from 0"], telling=False)

WHOLE_NUMBERS = Mistake(
    "stored as whole numbers",
    "When z holds whole numbers, the result is cut down to whole numbers too. `np.zeros_like(z)` "
    "and `z.copy()` take on z's type: ask for `dtype=float`.",
    then=[
        lambda result, z: np.trunc(result) if np.asarray(z).dtype.kind == "i" else result,
        lambda result, z: np.trunc(result) if np.ndim(z) and z.dtype.kind == "i" else result,
    ],
)
SINGLE_NUMBERS = Mistake(
    "math.exp",
    "It uses a function that takes only a single number, as `math.exp` does, so an array stops it. "
    "`np.exp` works on every element.",
    crashes(lambda crash, _: "converted to Python scalars" in crash.error),
)


def _nan_far_out(trials: list[Trial]) -> list[Trial]:
    def only_nan(trial: Trial) -> bool:
        got, expected = flat(trial.got), flat(trial.expected)
        return bool((np.isnan(got) | close(got, expected, trial.probe)).all())

    return [t for t in trials if t.probe is HUGE_Z and t.well_formed and only_nan(t)]


SIGMOID = Exercise(
    sigmoid,
    lesson="02",
    contract="`z` is a number, or an array of floats or whole numbers. The result has the shape of "
    "`z` and is never NaN, even where z is ±1000.",
    hints=[
        "g(z) is 1 divided by the whole of 1 + e⁻ᶻ. As a test, g(0) should be 0.5.",
        "`np.exp` takes a number or an array, and so does the arithmetic around it. You need no "
        "loop and no `if`: one line will do, with brackets around the denominator.",
    ],
    probes=[*Z_PROBES, HUGE_Z],
    elementwise=True,
    workload=ELEMENTWISE,
    recipe=lambda do, z: do.fraction(do.power(do.exponent(1.0 * z))),
    steps={"exponent": np.negative, "power": np.exp, "fraction": lambda e: 1 / (1 + e)},
    bare_cases=[
        Probe((0.0,), ["z = 0"]),
        Probe((2.0,), ["z = 2"]),
        Probe((-2.0,), ["z = −2"]),
    ],
    mistakes=[
        Mistake(
            "denominator not bracketed",
            "It computes 1 / 1 and then adds the exponential. Put brackets around the whole "
            "denominator.",
            fraction=lambda e: 1 + e,
        ),
        Mistake(
            "minus dropped",
            "It gives g(−z), which falls where the sigmoid rises. The exponent in 1 / (1 + e⁻ᶻ) "
            "needs its minus sign.",
            exponent=np.positive,
        ),
        Mistake(
            "minus in the denominator",
            "The denominator is 1 − e⁻ᶻ. It should be 1 + e⁻ᶻ.",
            fraction=lambda e: 1 / (1 - e),
        ),
        Mistake(
            "no 1 in the denominator",
            "It gives eᶻ, which is 1 / e⁻ᶻ. The denominator is 1 + e⁻ᶻ.",
            fraction=lambda e: 1 / e,
        ),
        Mistake(
            "wrong base",
            "The base of the power is not e. Use `np.exp`.",
            power=[np.exp2, lambda x: np.power(10, x)],
        ),
        Mistake(
            "tanh",
            "This is tanh, which runs from −1 to 1. The sigmoid runs from 0 to 1.",
            instead=np.tanh,
        ),
        Mistake(
            "NaN for large z",
            "It gives NaN when z is far from 0: an exponential overflows to infinity, and inf / "
            "inf has no value. In the form 1 / (1 + e⁻ᶻ), an overflow does no harm.",
            _nan_far_out,
        ),
        SINGLE_NUMBERS,
        WHOLE_NUMBERS,
    ],
)


def forward_recipe(do: Steps, thetas: list[Array], X: Array) -> list[Array]:
    activations, passed_on = [X], X
    for layer, theta in enumerate(thetas, 1):
        Z = do.weighted_sum(passed_on, theta)
        activations.append((do.output if layer == len(thetas) else do.hidden)(Z))
        passed_on = do.pass_on(Z, activations[-1])
    return activations


FORWARD_STEPS: dict[str, Function] = {
    "weighted_sum": lambda A, theta: A @ theta[:, 1:].T + theta[:, 0],
    "hidden": sigmoid,
    "output": sigmoid,
    "pass_on": lambda Z, A: A,
}

# Whatever runs a forward pass of its own can make these too.
BIAS_MISTAKES = [
    Mistake(
        "ones added last",
        "The forward pass takes the last column of each Θ for the biases. They are in column 0, so "
        "the column of ones goes in front.",
        weighted_sum=lambda A, theta: A @ theta[:, :-1].T + theta[:, -1],
    ),
    Mistake(
        "bias ignored",
        "The forward pass ignores the biases, column 0 of each Θ. Add them to z, or put a column "
        "of ones (not zeros) in front of the activations.",
        weighted_sum=lambda A, theta: A @ theta[:, 1:].T,
    ),
]
NO_HIDDEN_SIGMOID = Mistake(
    "no hidden sigmoid",
    "The hidden layers pass on z itself, without the sigmoid. Every layer applies g.",
    hidden=np.positive,
)
NO_OUTPUT_SIGMOID = Mistake(
    "no output sigmoid",
    "The output layer gives z itself, without the sigmoid. The last layer applies g too.",
    output=np.positive,
)


def _times_theta(crash: Crash, probe: Probe) -> bool:
    """An elementwise product with some Θ or its transpose, bias column or no."""
    layers = pairwise(probe.sizes)
    weights = [sorted((rows, columns + bias)) for columns, rows in layers for bias in (0, 1)]
    elementwise = crash.operator == "*" or "multiply(" in crash.line
    return elementwise and any(sorted(shape) in weights for shape in crash.shapes)


SHAPE_MISTAKES = [
    Mistake(
        "* for @",
        "It multiplies by Θ with `*`, which works element by element. A layer's weighted sums are "
        "a matrix product: use `@`.",
        crashes(_times_theta),
    ),
    Mistake(
        "bias unit mismatch",
        "Two sizes differ by exactly one, the bias unit. Θ has a column for the bias and the "
        "activations do not: at every layer, either put a column of ones in front of them, or "
        "multiply by `theta[:, 1:]` and add `theta[:, 0]`, but not both.",
        crashes(lambda crash, probe: bias_clash(crash, probe) and not _times_theta(crash, probe)),
    ),
    TWO_MATRICES,
]


def _bias_added_last(A: Array, theta: Array) -> Array:
    return sigmoid(A @ theta[:, 1:].T) + theta[:, 0]


def _with_ones(A: Array) -> Array:
    return np.insert(A, 0, 1, axis=1)


def _first_wrong_layer(wrong: list[Trial]) -> str:
    """Whether its activation function, its biases or its weighted sums are at fault."""
    trial = max(wrong, key=lambda trial: trial.probe.telling)
    got, right = parts(trial.got), parts(trial.expected)
    layer = next(i for i, pair in enumerate(zip(got, right)) if not same(*pair, trial.probe))
    if not layer:
        return "The first item of the list is not `X` as it was given."
    A, order = got[layer], right[layer].argsort(axis=None)
    lead = f"The first layer to go wrong is {trial.exercise.parts[layer]}."
    if A.size > 15 and np.ptp(A) and (np.diff(A.ravel()[order]) > -1e-12).all():
        return f"{lead} Its values rise with the right z, but they are not g(z)."
    if A.min() < 0 or A.max() > 1:
        return f"{lead} It has values outside 0 to 1, which no sigmoid gives."
    shift = np.log(A / (1 - A) * (1 - right[layer]) / right[layer])  # in z
    if len(A) > 1 and np.ptp(shift, axis=0).max() < 1e-4:
        return f"{lead} Each unit's z is off by the same amount in every example, like a bias."
    return f"{lead} Each of its rows sums to 1, as with a softmax." * np.allclose(A.sum(axis=1), 1)


FORWARD = Exercise(
    forward,
    lesson="02",
    contract="The result is a list of every layer's activations, `X` first and H last, each of "
    f"shape (m, units) and without bias units. {ANY_NETWORK}",
    hints=[
        "Start the list with `X`. Each Θ in turn makes the next item from the last one so far.",
        "Follow the shapes. The activations are (m, n) and Θ is (units, n + 1). Set the bias "
        "column aside and transpose the rest, and the matrix product is (m, units).",
        "For one layer, `Z = A @ theta[:, 1:].T + theta[:, 0]`: numpy adds the biases to every "
        "row. Append `sigmoid(Z)`, and return the list after the loop.",
    ],
    probes=network_probes(lambda net: (net.thetas, net.X), uses="mK"),
    parts=["a⁽¹⁾", "a⁽²⁾", "a⁽³⁾", "a⁽⁴⁾", "a⁽⁵⁾"],
    workload=network_workload(lambda net: (net.thetas, net.X)),
    recipe=forward_recipe,
    clue=_first_wrong_layer,
    steps=FORWARD_STEPS,
    bare_cases=[
        Probe(([np.array([[0.0, 2.0]])], np.array([[0.5]])), ["one weight and no bias"]),
        Probe(([np.array([[1.0, 2.0, -3.0]])], np.array([[0.5, 0.2]])), ["one unit with a bias"]),
    ],
    mistakes=[
        *BIAS_MISTAKES,
        NO_HIDDEN_SIGMOID,
        NO_OUTPUT_SIGMOID,
        Mistake(
            "no sigmoid",
            "No layer applies the sigmoid: each passes on z itself. The activations are g(z).",
            hidden=np.positive,
            output=np.positive,
        ),
        Mistake(
            "sigmoid twice",
            "Each layer applies the sigmoid twice. The activations are g(z), once.",
            hidden=lambda Z: sigmoid(sigmoid(Z)),
            output=lambda Z: sigmoid(sigmoid(Z)),
        ),
        Mistake(
            "tanh",
            "The hidden layers apply tanh. In this network every layer applies the sigmoid.",
            hidden=np.tanh,
        ),
        Mistake(
            "z passed on",
            "It stores each layer's activations, but feeds z to the next layer. Feed it g(z).",
            pass_on=lambda Z, A: Z,
        ),
        Mistake(
            "bias subtracted",
            "It subtracts the biases. They are added to the weighted sum.",
            weighted_sum=lambda A, theta: A @ theta[:, 1:].T - theta[:, 0],
        ),
        Mistake(
            "bias outside the sigmoid",
            "It adds the biases after the sigmoid. They are part of z, so they go inside it.",
            instead=lambda thetas, X: list(accumulate(thetas, _bias_added_last, initial=X)),
        ),
        Mistake(
            "X left out",
            "The list lacks the input layer. Its first item is `X` itself.",
            then=lambda activations, *_: activations[1:],
        ),
        Mistake(
            "only H",
            "It returns only the last layer. Backpropagation will need them all: return the list.",
            then=[
                lambda activations, *_: activations[-1],
                lambda activations, *_: activations[-1:],
            ],
        ),
        Mistake(
            "first layer only",
            "It stops after the first Θ. Is the `return` inside the loop?",
            then=lambda activations, *_: activations[:2],
        ),
        Mistake(
            "bias units kept",
            "The activations in the list include the column of ones. Add it for the product, but "
            "store each layer without it.",
            then=[
                lambda A, *_: [*map(_with_ones, A[:-1]), A[-1]],
                lambda A, *_: [A[0], *map(_with_ones, A[1:-1]), A[-1]],
                lambda A, *_: [*map(_with_ones, A)],
            ],
        ),
        *SHAPE_MISTAKES,
    ],
)


def _undecided(net: Network) -> tuple[list[Array], Array]:
    """Weights and examples for which every label occurs, so that a mistake changes some."""
    rng = np.random.default_rng(len(net.X))
    X = net.X if len(net.X) == 1 else 2 * numbers((4 * len(net.X), net.sizes[0]), rng)
    thetas = [2 * theta for theta in net.thetas]
    for layer, theta in enumerate(thetas if len(X) > 1 else []):
        mean_z = forward(thetas[:layer], X)[-1].mean(axis=0) @ theta[:, 1:].T
        theta[:, 0] = np.round(theta[:, 0] / 6 - mean_z, 2) + 0.003  # and no ties
    return thetas, X


_LABEL_PROBES = network_probes(_undecided, uses="mK")
_TIE = Probe(
    ([np.zeros((2, 2)), np.zeros((1, 3))], np.array([[0.5], [1.0], [2.0]])),
    ["with one output unit", "with one hidden layer", "when h is exactly 0.5"],
    {"m": 3, "K": 1, "L": 3},
    sizes=(1, 2, 1),
    telling=False,
)


def _predict_recipe(do: Steps, thetas: list[Array], X: Array) -> Array:
    H = forward_recipe(do, thetas, X)[-1]
    return do.binary(do, H) if H.shape[1] == 1 else do.choose(H)


PREDICT = Exercise(
    predict,
    lesson="02",
    contract="The result has shape (m,): for each example, the position of its most active output "
    f"unit, from 0. With one output unit it is 1 where h ≥ 0.5, and otherwise 0. {ANY_NETWORK}",
    hints=[
        "`forward` does the hard part. The last item of its list is H, with a row for each "
        "example.",
        "You want the position of each row's largest value, not the value itself. Look at "
        "`np.argmax`, and decide which `axis` gives m answers.",
        "With a single column, `argmax` is always 0. So treat `H.shape[1] == 1` separately: "
        "compare `H[:, 0]` with 0.5, and turn the result into whole numbers with `.astype(int)`.",
    ],
    probes=[
        *(replace(p, quantities={**p.quantities, "m": len(p.arguments[1])}) for p in _LABEL_PROBES),
        _TIE,
    ],
    workload=network_workload(lambda net: (net.thetas, net.X)),
    recipe=_predict_recipe,
    steps={
        **FORWARD_STEPS,
        "choose": lambda H: H.argmax(axis=1),
        "binary": lambda do, H: H[:, 0] >= 0.5,
    },
    mistakes=[
        Mistake(
            "max for argmax",
            "It returns each example's largest output. The label is that output's position: use "
            "`argmax`, not `max`.",
            choose=lambda H: H.max(axis=1),
        ),
        Mistake(
            "wrong axis",
            "It picks the best example for each output unit. To pick the best unit for each "
            "example, use `axis=1`.",
            choose=lambda H: H.argmax(axis=0),
        ),
        Mistake(
            "no axis",
            "It returns one position in the whole of H, as `argmax` does without an axis. Each row "
            "needs its own: use `axis=1`.",
            choose=lambda H: H.argmax(),
        ),
        Mistake(
            "labels off by one",
            "The labels are off by one. They start at 0 here, so the position of the most active "
            "unit is already the label.",
            choose=[lambda H: H.argmax(axis=1) + 1, lambda H: H.argmax(axis=1) - 1],
        ),
        Mistake(
            "threshold before argmax",
            "It compares the outputs with 0.5 before choosing among them, which forgets which was "
            "largest. With several outputs, take the `argmax` of H itself.",
            choose=lambda H: (H >= 0.5).argmax(axis=1),
        ),
        Mistake(
            "argmin",
            "It picks the least active output unit. Use `argmax`.",
            choose=lambda H: H.argmin(axis=1),
        ),
        Mistake(
            "one output not handled",
            "With one output unit it treats h as it treats several outputs, but the `argmax` of a "
            "single column is always 0. That case needs its own rule: 1 where h ≥ 0.5.",
            binary=lambda do, H: do.choose(H),
        ),
        Mistake(
            "> for ≥",
            "When h is exactly 0.5 it predicts 0, as `>` and `np.round` do. The rule is h ≥ 0.5.",
            binary=lambda do, H: H[:, 0] > 0.5,
        ),
        Mistake(
            "binary labels swapped",
            "With one output unit, the labels 0 and 1 are swapped. It is 1 where h ≥ 0.5.",
            binary=[lambda do, H: H[:, 0] < 0.5, lambda do, H: H[:, 0] <= 0.5],
        ),
        *BIAS_MISTAKES,
        NO_HIDDEN_SIGMOID,
        *SHAPE_MISTAKES,
    ],
)

EXERCISES = [SIGMOID, FORWARD, PREDICT]
