"""Lesson 01: the targets, the data term and the penalty."""

from typing import Any

import numpy as np

from nnlib.exercises.exercise import Exercise, Mistake, Probe, Steps
from nnlib.exercises.lessons.networks import EXAMPLE_MISTAKES, network_probes
from nnlib.exercises.results import flat
from nnlib.exercises.symptoms import TWO_MATRICES, answers, crashes, only_fails
from nnlib.exercises.trials import Trial
from nnlib.network import Array, cross_entropy, one_hot, penalty


def _labels(y: list[int], K: int) -> Probe:
    traits = [
        "when every class occurs in y" if len(set(y)) == K else "when a class is absent from y",
        "for 10 classes" if K == 10 else "for other numbers of classes",
    ]
    return Probe((np.array(y), K), traits, {"m": len(y), "K": K}, telling=len(y) > 1)


def _counts_labels_present(trials: list[Trial]) -> list[Trial]:
    absent = [t for t in trials if len(set(t.probe.arguments[0])) < t.probe.arguments[1]]
    return absent * all(t.well_formed == (t not in absent) for t in trials)


ONE_HOT = Exercise(
    one_hot,
    lesson="01",
    contract="`y` is a 1-D array of labels from 0 to `num_classes` − 1. The result has shape "
    "(m, `num_classes`), for any m and any number of classes, even if some class is absent from "
    "`y`.",
    hints=[
        "Write out the answer for `y = [2, 0]` and three classes by hand. How many entries are not "
        "zero, and where are they?",
        "Start from `np.zeros((m, num_classes))`, where m is `len(y)`. Row t needs a single 1, in "
        "column `y[t]`. A loop over t is a perfectly good answer.",
        "To do without the loop: `Y[rows, columns] = 1` sets many entries at once, when `rows` and "
        "`columns` are arrays of positions. The rows here are `np.arange(m)`.",
    ],
    probes=[
        _labels([1, 2, 0, 2], 3),
        _labels([1], 3),
        _labels([1, 0, 0, 1, 1], 2),
        _labels([2, 0, 1], 5),
        _labels([3, 1, 3, 4, 1, 0], 5),
        _labels([3, 1, 4, 0, 5, 9, 2, 6, 8, 7, 3], 10),
        _labels([7, 2, 2, 5], 10),
        _labels([11, 0, 10, 4, 4], 12),
    ],
    recipe=lambda do, y, K: (
        do.mark(y) * (do.column(y, do.width(y, K))[:, None] == np.arange(do.width(y, K)))
    ),
    steps={"width": lambda y, K: K, "column": lambda y, K: y, "mark": lambda y: 1},
    mistakes=[
        Mistake(
            "columns from the labels",
            "It takes the number of columns from the labels that happen to be in `y`. A class can "
            "be absent from a batch and still needs its column: use `num_classes`.",
            _counts_labels_present,
            width=[lambda y, K: y.max() + 1, lambda y, K: len(set(y))],
        ),
        Mistake(
            "ten classes",
            "It always makes 10 columns. Make `num_classes` of them.",
            width=lambda y, K: 10,
        ),
        Mistake(
            "labels from 1",
            "Each 1 lands one column too far left, as if the labels started at 1. Here they start "
            "at 0, so label k belongs in column k.",
            column=[lambda y, K: (y - 1) % K, lambda y, K: y - 1],
        ),
        Mistake(
            "one column right",
            "Each 1 lands one column too far right. Label k belongs in column k.",
            column=[lambda y, K: (y + 1) % K, lambda y, K: y + 1],
        ),
        Mistake(
            "class numbers",
            "It writes the class number where the 1 belongs. The column already tells the class; "
            "the entry is just 1.",
            mark=[lambda y: y[:, None], lambda y: y[:, None] + 1],
        ),
        Mistake(
            "whole columns",
            "Every row gets a 1 for every label in `y`, as it does with `Y[:, y] = 1`, or when "
            "all the rows are one list. Each label must be paired with a row of its own.",
            then=lambda Y, y, K: np.tile(Y.max(axis=0), (len(y), 1)),
        ),
        Mistake(
            "ones and zeros swapped",
            "The ones and zeros have changed places. A row is all zeros but for the label's "
            "column.",
            then=lambda Y, y, K: 1 - Y,
        ),
    ],
)


HARD_TARGETS, SOFT_TARGETS = "for targets of 0 and 1", "when a target lies between 0 and 1"


def _outputs(m: int, K: int) -> Probe:
    rng = np.random.default_rng([m, K])
    H = rng.integers(10, 90, (m, K)) / 100
    Y = np.eye(max(K, 2))[np.arange(m) % max(K, 2)][:, :K]
    traits = [
        "for one example" if m == 1 else "for more than one example",
        "with one output unit" if K == 1 else "with several output units",
        HARD_TARGETS,
    ]
    return Probe((H, Y), traits, {"m": m, "K": K}, telling=m > 1 < K, rtol=1e-4)


def _every_pair(Y: Any, H: Any) -> list[Any]:
    """The losses, with each matrix product that can take the place of the elementwise one."""
    return [-(a @ np.log(b) + (1 - a) @ np.log(1 - b)) for a, b in ((Y.T, H), (Y, H.T))]


def _broadcast_transpose(trials: list[Trial]) -> list[Trial]:
    """A vector meets its transpose and runs on; a matrix meets its transpose and crashes."""
    clashes = [
        t.crash and "broadcast" in t.crash.error and t.crash.shapes[1:] == [t.crash.shapes[0][::-1]]
        for t in trials
        if t.probe.telling
    ]
    return trials * all(clashes)


def _cross_entropy_recipe(do: Steps, H: Array, Y: Array) -> float:
    rows = do.sign(do.losses(do, *do.roles(H, Y))).sum(axis=1)
    return float(do.shares(len(rows)) @ rows / do.divisor(*H.shape))


CROSS_ENTROPY = Exercise(
    cross_entropy,
    lesson="01",
    contract="`H` and `Y` have shape (m, K), for any m and K from 1 up, and H is strictly between "
    "0 and 1. A target can be anything from 0 to 1. The result is one number: the log loss, summed "
    "over the outputs and averaged over the examples.",
    hints=[
        "Begin with one output of one example. It costs −log h if y is 1, and −log(1 − h) if y is "
        "0. Multiplying the first by y and the second by 1 − y lets one formula cover both.",
        "numpy applies that formula to every entry at once, if you use `*` and `np.log` on `H` and "
        "`Y` as they are. No transpose or matrix product is needed: the losses have shape (m, K).",
        "Add up all m · K losses, then divide by m alone, which is `len(H)`. The result is never "
        "negative, so check your sign.",
    ],
    probes=[
        *(_outputs(m, K) for m, K in [(1, 1), (1, 3), (4, 1), (2, 3), (5, 2), (7, 4)]),
        # Loose enough for logs padded by a tiny constant, but not for outputs clipped at 0.001.
        Probe(
            (np.array([[1e-5, 1 - 1e-5]]), np.array([[1.0, 0.0]])),
            ["when an output is very near 0 or 1", HARD_TARGETS],
            {"m": 1, "K": 2},
            telling=False,
            rtol=0.07,
        ),
        Probe(
            (
                np.array([[0.3, 0.6], [0.8, 0.1], [0.4, 0.7]]),
                np.array([[0.2, 0.9], [0.6, 0], [1, 0.4]]),
            ),
            ["for more than one example", "with several output units", SOFT_TARGETS],
            {"m": 3, "K": 2},
            telling=False,
            rtol=1e-4,
        ),
    ],
    terms={
        "the term y log h": lambda H, Y: -np.sum(Y * np.log(H)) / len(H),
        "the term (1 − y) log(1 − h)": lambda H, Y: -np.sum((1 - Y) * np.log(1 - H)) / len(H),
    },
    recipe=_cross_entropy_recipe,
    steps={
        "shares": np.ones,
        "roles": lambda H, Y: (H, Y),
        "losses": lambda do, H, Y: -(Y * do.log(H) + do.second(do, H, Y)),
        "log": np.log,
        "second": lambda do, H, Y: (1 - Y) * do.log(1 - H),
        "sign": np.positive,
        "divisor": lambda m, K: m,
    },
    bare_cases=[
        Probe((np.array([[0.2]]), np.array([[1.0]])), ["one output, h = 0.2, with target 1"]),
        Probe((np.array([[0.2]]), np.array([[0.0]])), ["one output, h = 0.2, with target 0"]),
    ],
    mistakes=[
        Mistake(
            "matrix product",
            "It takes a whole matrix product of Y and log H, which pairs each target with outputs "
            "that are not its own. Multiply element by element, with `*`.",
            crashes(lambda crash, _: "matmul" in crash.error or "not aligned" in crash.error),
            losses=[lambda do, H, Y: _every_pair(Y, H)[0], lambda do, H, Y: _every_pair(Y, H)[1]],
        ),
        Mistake(
            "stray transpose",
            "One of `H` and `Y` is transposed before they are multiplied element by element. They "
            "already have the same shape, so remove the `.T`.",
            _broadcast_transpose,
        ),
        Mistake(
            "sign",
            "The sign is wrong. Logs of numbers below 1 are negative, so the cost needs a minus in "
            "front of the whole sum.",
            sign=np.negative,
        ),
        Mistake(
            "second sign",
            "The term (1 − y) log(1 − h) has the wrong sign. The minus applies to both terms: "
            "check your brackets.",
            second=lambda do, H, Y: -(1 - Y) * do.log(1 - H),
        ),
        Mistake(
            "log h twice",
            "It uses log h in both terms. Where y is 0, the cost is −log(1 − h).",
            second=lambda do, H, Y: (1 - Y) * do.log(H),
        ),
        Mistake(
            "one minus log",
            "It computes 1 − log h where log(1 − h) belongs. Check the brackets in the second "
            "term.",
            second=lambda do, H, Y: (1 - Y) * (1 - do.log(H)),
        ),
        Mistake(
            "second term missing",
            "It counts only the outputs whose target is 1. The others cost something too: add the "
            "term (1 − y) log(1 − h).",
            second=lambda do, H, Y: 0,
        ),
        Mistake(
            "terms swapped",
            "It pairs y with log(1 − h) and 1 − y with log h. It should be the other way round.",
            roles=lambda H, Y: (1 - H, Y),
        ),
        Mistake(
            "base of the log",
            "The logarithm has the wrong base. The cost uses the natural one, `np.log`.",
            log=[np.log10, np.log2],
        ),
        Mistake(
            "no 1/m",
            "It gives the total over the examples, m times too much. Divide by m.",
            divisor=lambda m, K: 1,
        ),
        Mistake(
            "mean over m·K",
            "It divides by m · K, as `np.mean` of the whole matrix does. Sum over the K outputs, "
            "and average only over the m examples.",
            divisor=lambda m, K: m * K,
        ),
        Mistake(
            "divided by K",
            "It divides by K, the number of outputs. Divide by m, the number of rows.",
            divisor=lambda m, K: K,
        ),
        Mistake(
            "not summed",
            "It returns an array of losses, not one number. Sum over both the outputs and the "
            "examples: `np.sum` with no `axis` does, and Python's own `sum` does not.",
            answers(lambda trial: flat(trial.got).size > 1),
        ),
        Mistake(
            "targets of 0 or 1 only",
            "It relies on every target being 0 or 1, but a target can lie in between. Multiply the "
            "two logs by y and by 1 − y, and add them, in place of choosing one.",
            only_fails(SOFT_TARGETS),
        ),
        *EXAMPLE_MISTAKES,
        Mistake(
            "squared error",
            "It computes a squared error. This cost is the log loss.",
            losses=[lambda do, H, Y: (H - Y) ** 2, lambda do, H, Y: (H - Y) ** 2 / 2],
        ),
    ],
)

PENALTY = Exercise(
    penalty,
    lesson="01",
    contract="The result is one number: λ / (2m) times the sum of the squared weights of every Θ "
    "in the list, however many there are, leaving out the biases in column 0.",
    hints=[
        "Which entries of a Θ are biases? The penalty is about all the others.",
        "`theta[:, 1:]` is every row of Θ, from column 1 on. Square it and sum it, and you have "
        "one layer's share.",
        "Add up the shares in a loop over `thetas`. Then multiply once by `lam / (2 * m)`; the "
        "brackets matter.",
    ],
    probes=network_probes(lambda net: (net.thetas, net.lam, len(net.X)), uses="λm"),
    terms={
        "the first Θ's share": lambda thetas, lam, m: penalty(thetas[:1], lam, m),
        "the last Θ's share": lambda thetas, lam, m: penalty(thetas[-1:], lam, m),
    },
    recipe=lambda do, thetas, lam, m: (
        do.factor(lam, m) * sum(do.size(do.weights(theta)) for theta in do.layers(thetas))
    ),
    steps={
        "layers": lambda thetas: thetas,
        "weights": lambda theta: theta[:, 1:],
        "size": lambda weights: np.sum(weights**2),
        "factor": lambda lam, m: lam / (2 * m),
    },
    bare_cases=[
        Probe(([np.array([[0.0, -3.0]])], 1.0, 1), ["a lone weight of −3, with λ = m = 1"]),
        Probe(([np.array([[0.0, -3.0, 2.0]])], 1.0, 1), ["two weights, −3 and 2, with λ = m = 1"]),
    ],
    mistakes=[
        Mistake(
            "biases included",
            "It also penalizes the biases, column 0 of each Θ. Leave them out with `theta[:, 1:]`.",
            weights=lambda theta: theta,
        ),
        Mistake(
            "first row dropped",
            "It leaves out the first row of each Θ. The biases are the first column: keep all the "
            "rows, with `theta[:, 1:]`.",
            weights=[lambda theta: theta[1:], lambda theta: theta[1:, 1:]],
        ),
        Mistake(
            "last column dropped",
            "It leaves out the last column of each Θ. The biases are in the first, column 0.",
            weights=lambda theta: theta[:, :-1],
        ),
        Mistake(
            "two columns dropped",
            "It leaves out the first two columns of each Θ. Python counts from 0, so the weights "
            "start at column 1.",
            weights=lambda theta: theta[:, 2:],
        ),
        Mistake(
            "one column",
            "It penalizes a single column of each Θ. All the weights are `theta[:, 1:]`, with the "
            "colon after the 1.",
            weights=[lambda theta: theta[:, 0], lambda theta: theta[:, 1]],
        ),
        Mistake(
            "times m",
            "It multiplies by m where it should divide, as `lam / 2 * m` does: Python works from "
            "left to right. Write `lam / (2 * m)`.",
            factor=lambda lam, m: lam / 2 * m,
        ),
        Mistake(
            "no 1/m",
            "It is not divided by m. The factor in front is λ / (2m).",
            factor=lambda lam, m: lam / 2,
        ),
        Mistake(
            "no half",
            "It is twice too large: the factor in front is λ / (2m), not λ / m.",
            factor=lambda lam, m: lam / m,
        ),
        Mistake(
            "no λ",
            "λ is missing from the factor in front, which is λ / (2m).",
            factor=lambda lam, m: 1 / (2 * m),
        ),
        Mistake(
            "only the first Θ",
            "Only the first Θ is counted. Add up the squares of every Θ, and `return` after the "
            "loop, not inside it.",
            layers=lambda thetas: thetas[:1],
        ),
        Mistake(
            "only the last Θ",
            "Only the last Θ is counted. Add up the squares of every Θ: in a loop, that takes "
            "`+=`.",
            layers=lambda thetas: thetas[-1:],
        ),
        Mistake(
            "first Θ skipped",
            "The whole first Θ is left out. The `1:` belongs on each matrix's columns, not on the "
            "list.",
            layers=lambda thetas: thetas[1:],
        ),
        Mistake(
            "last Θ skipped",
            "The last Θ is left out. Check where your loop ends.",
            layers=lambda thetas: thetas[:-1],
        ),
        Mistake(TWO_MATRICES.name, TWO_MATRICES.says, TWO_MATRICES.symptom, layers=lambda t: t[:2]),
        Mistake(
            "not squared",
            "The weights are summed without being squared. A square is `** 2`.",
            size=[np.sum, lambda w: np.sum(2 * w), lambda w: np.abs(w).sum()],
        ),
        Mistake(
            "mean of the squares",
            "It takes the mean of each layer's squared weights. The penalty is their sum.",
            size=lambda weights: np.mean(weights**2),
        ),
        Mistake(
            "square of the sum",
            "It squares the sum of the weights. Square each weight first, then sum.",
            size=lambda weights: np.sum(weights) ** 2,
        ),
        Mistake(
            "norm not squared",
            "It takes each layer's norm, which is the root of the sum of squares. Leave out the "
            "root.",
            size=np.linalg.norm,
        ),
    ],
)

EXERCISES = [ONE_HOT, CROSS_ENTROPY, PENALTY]
